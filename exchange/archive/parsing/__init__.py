"""From a file's bytes to records that are safe to store."""
