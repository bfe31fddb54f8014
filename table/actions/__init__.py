from table.actions import journal, running, sessions, settings

__all__ = ["journal", "running", "sessions", "settings"]
