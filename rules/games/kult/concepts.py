"""The part of a concept that only this game has: its attributes. Traits are left to the rulebook."""

from typing import Any

from rules.common.refusal import invalid
from rules.engine.character.edits import CharacterEdit
from rules.games.kult.creation import Build
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import ACTIVE, PASSIVE
from rules.packs.schema.concepts import Concept


def start(edit: CharacterEdit[KultSheet], concept: Concept) -> None:
    if concept.background or concept.talent:
        raise invalid("This game has no backgrounds or talents.", "concept")
    Build.model_validate({"archetype": concept.playbook, "attributes": concept.stats}).apply(edit)


def fields_of(sheet: KultSheet) -> dict[str, Any]:
    """Attributes that have been raised go back to the starting arrays, in the order that they now stand."""
    stats: dict[str, int] = {}
    for array in (PASSIVE, ACTIVE):
        stats.update(zip(sorted(array, key=lambda name: -sheet.attribute(name)), array.values(), strict=True))
    return {"stats": stats}
