"""The part of a concept that only this game has: scores, a background, and a talent or +1 damage."""

from typing import Any

from rules.engine.character.edits import CharacterEdit
from rules.games.umf.creation import Build
from rules.games.umf.sheet import UmfSheet
from rules.games.umf.state import STARTING_SCORES, STATS
from rules.packs.schema.concepts import Concept


def start(edit: CharacterEdit[UmfSheet], concept: Concept) -> None:
    edge = {"talents": [concept.talent]} if concept.talent else {"edge": "damage"}
    fields = {"playbook": concept.playbook, "background": concept.background or "", "scores": concept.stats, **edge}
    Build.model_validate(fields).apply(edit)
    playbook = edit.refresh().playbook
    assert playbook
    edit.state.details.update({part: options[0] for part, options in playbook.living.items() if options})


def fields_of(sheet: UmfSheet) -> dict[str, Any]:
    """Scores that have been raised go back to the starting array, in the order that they now stand."""
    best_first = sorted(STATS, key=lambda stat: -sheet.score(stat))
    talent = sheet.state.lines.get("edge-1")
    return {
        "background": sheet.state.background or None,
        "stats": dict(zip(best_first, STARTING_SCORES, strict=True)),
        "talent": talent.text if talent else "",
    }
