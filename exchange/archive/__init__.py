"""A campaign or a character as one JSON file, and back."""
