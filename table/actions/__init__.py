from table.actions import journal, sessions

__all__ = ["journal", "sessions"]
