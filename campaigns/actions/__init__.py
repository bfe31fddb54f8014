from campaigns.actions import log, people, threads, ties

__all__ = ["log", "people", "threads", "ties"]
