"""Putting the numbers of a character from another game on a KULT sheet."""

from collections.abc import Iterator, Mapping

from rules.engine.building.conversion import Loss, Stat
from rules.engine.character.edits import CharacterEdit
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import ATTRIBUTES, HIGHEST, LOWEST

_LABELS = {"level": "Level", "hp": "HP", "max_hp": "Max HP", "armor": "Armor", "max_load": "Load"}


def adopt(edit: CharacterEdit[KultSheet], stats: Mapping[str, Stat], numbers: Mapping[str, int]) -> Iterator[Loss]:
    given = {key: stat.modifier or 0 for key, stat in stats.items()}
    edit.sheet.state.attributes = {key: max(LOWEST, min(given.get(key, 0), HIGHEST)) for key in ATTRIBUTES}
    for key, value in given.items():
        if not LOWEST <= value <= HIGHEST:
            yield Loss(f"{ATTRIBUTES[key]} {value:+}", f"Attributes run from {LOWEST} to +{HIGHEST}.")
    for name, value in numbers.items():
        yield Loss(f"{_LABELS[name]} {value}", "A KULT sheet has no place for it.")
