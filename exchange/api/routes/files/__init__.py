"""Calls that take a file or give one."""
