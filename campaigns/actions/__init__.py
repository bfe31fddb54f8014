from campaigns.actions import beats, claims, log, missions, people, safety, seats, threads, ties

__all__ = ["beats", "claims", "log", "missions", "people", "safety", "seats", "threads", "ties"]
