from table.actions import foes, journal, running, sessions, settings

__all__ = ["foes", "journal", "running", "sessions", "settings"]
