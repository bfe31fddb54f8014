from table.actions import sessions

__all__ = ["sessions"]
