"""The actions that a sheet has in every game."""

from rules.engine.actions import counters, details, gear, moves
from rules.engine.character.edits import SheetAction


def by_type(*actions: type[SheetAction]) -> dict[str, type[SheetAction]]:
    return {action.model_fields["type"].default: action for action in actions}


SHARED = by_type(*counters.ACTIONS, *details.ACTIONS, *gear.ACTIONS, *moves.ACTIONS)
