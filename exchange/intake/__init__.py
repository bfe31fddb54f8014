"""Bring in your notes: the one way in for a file, from its upload to the importer that takes it."""
