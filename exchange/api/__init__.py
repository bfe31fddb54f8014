"""The HTTP API. A new topic is a module with a `router`, and a line in site.py."""
