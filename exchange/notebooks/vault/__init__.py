"""Reading an Obsidian vault, or any Markdown notes."""
