"""A GM's own game: starting a campaign from its file, and bringing in a new version."""
