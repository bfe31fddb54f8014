"""The actions that a sheet has in every game."""

from rules.engine.actions import counters, details, gear, moves

SHARED = (counters, details, gear, moves)
