"""Notes from other tools. A reader turns files into a `Notebook`, and never touches the database."""
