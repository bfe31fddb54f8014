"""A campaign as an Obsidian vault."""
