"""The part of a concept that the generic game adds: scores, a background, and a talent or +1 damage."""

from typing import Any

from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.games.generic.sheet import GenericSheet
from rules.packs.schema.concepts import Concept


def start(edit: CharacterEdit[GenericSheet], concept: Concept, build: type[SheetAction]) -> None:
    fields = {"playbook": concept.playbook, "background": concept.background or "", "scores": concept.stats}
    if concept.talent:
        fields["talents"] = [concept.talent]
    elif 1 in edit.sheet.manifest.levels.edges:
        fields["edge"] = "damage"
    build.model_validate(fields).apply(edit)
    playbook = edit.refresh().playbook
    assert playbook
    edit.state.details.update({part: options[0] for part, options in playbook.living.items() if options})


def fields_of(sheet: GenericSheet) -> dict[str, Any]:
    """Scores that have been raised go back to the starting array, in the order that they now stand."""
    best_first = sorted(sheet.stat_names, key=lambda stat: -sheet.score(stat))
    talent = sheet.state.lines.get("edge-1")
    return {
        "background": sheet.state.background or None,
        "stats": dict(zip(best_first, sheet.manifest.scores.start, strict=False)),
        "talent": talent.text if talent else "",
    }
