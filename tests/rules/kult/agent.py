from campaigns.changes.perform import perform
from characters.sheet.actions import OnSheet
from rules.games.kult.traits import WriteTrait
from tests.support import cast

ATTRIBUTES = {"fortitude": 1, "willpower": 2, "reflexes": 0, "reason": 3, "intuition": 2, "perception": 1}
ATTRIBUTES |= {"coolness": 1, "violence": 0, "charisma": -1, "soul": -2}
AGENT = {"archetype": "agent", "attributes": ATTRIBUTES}


def write_trait(seat, character, name, kind="advantage", **fields):
    """Returns the id of the move that it becomes."""
    entry = perform(seat, OnSheet(character=character, action=WriteTrait(kind=kind, name=name, **fields)))
    seat.campaign.refresh_from_db()
    return next(key for key, held in cast.sheet_of(seat, entry.subject_id).moves.items() if held.move.name == name)
