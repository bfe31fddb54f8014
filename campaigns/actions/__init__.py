from campaigns.actions import beats, claims, log, missions, notes, people, safety, seats, threads, ties

__all__ = ["beats", "claims", "log", "missions", "notes", "people", "safety", "seats", "threads", "ties"]
