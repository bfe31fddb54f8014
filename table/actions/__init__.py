from table.actions import journal, running, sessions

__all__ = ["journal", "running", "sessions"]
