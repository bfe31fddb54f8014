from campaigns.actions import log, threads

__all__ = ["log", "threads"]
