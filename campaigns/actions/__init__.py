from campaigns.actions import claims, log, people, seats, threads, ties

__all__ = ["claims", "log", "people", "seats", "threads", "ties"]
