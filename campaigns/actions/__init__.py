from campaigns.actions import beats, claims, log, missions, people, seats, threads, ties

__all__ = ["beats", "claims", "log", "missions", "people", "seats", "threads", "ties"]
