"""The numbers that a blank playbook has to spell out, since nothing works them out on paper."""

from itertools import groupby

from rules.games.umf.state import DEBILITIES, MAX_SCORE, STARTING_SCORES, modifier

__all__ = ["DEBILITIES", "MODIFIERS", "STARTING_SCORES"]

MODIFIERS = {bonus: list(scores) for bonus, scores in groupby(range(1, MAX_SCORE + 1), modifier)}
