"""What a roll's formulas can ask about the roll itself: which toggles are on, and what weapon is in hand."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from rules.engine.character.sheet import Active, Sheet
from rules.engine.character.state import Gear
from rules.engine.formula import fact
from rules.packs.schema import effects
from rules.packs.schema.moves import Move

# A result's toggle is left out: it counts only once it has changed the result.
_TOGGLES = (effects.RollBonus, effects.ExtraDie, effects.BaseDice, effects.DamageBonus, effects.Rider)


def toggled(switched_on: Iterable[Active[Any]]) -> dict[str, int]:
    return {fact("toggled", one.effect.when): 1 for one in switched_on if one.effect.when}


def before_the_dice(sheet: Sheet, move: Move, switches: Collection[str]) -> dict[str, int]:
    on = (one for kind in _TOGGLES for one in sheet.all_effects(kind) if one.switch in switches)
    return {"in_roll": 1, **toggled(one for one in on if sheet.touches(one, move))}


def tagged(weapon: Gear | None) -> dict[str, int]:
    return {fact("tagged", tag.lower()): 1 for tag in weapon.tags} if weapon else {}


def notes(sheet: Sheet, move: Move, known: Mapping[str, int]) -> list[tuple[str, bool]]:
    """The notes on the move's card, and those that only this roll brings."""
    return list(dict.fromkeys([*sheet.notes(move), *_notes_of_roll(sheet, move, known)]))


def _notes_of_roll(sheet: Sheet, move: Move, known: Mapping[str, int]) -> list[tuple[str, bool]]:
    found = (one for one in sheet.effects(effects.Note, known) if sheet.touches(one, move))
    return [(sheet.fill(one.effect.text, one.move), one.effect.warning) for one in found]


def likeliest_weapon(sheet: Sheet, move: Move, weapons: Mapping[str, Gear], known: Mapping[str, int]) -> str:
    """The one that draws the fewest warnings, loaded if possible. A roll that is no attack prefers empty hands."""

    def drawbacks(key: str) -> tuple[int, bool]:
        weapon = weapons.get(key)
        warnings = sum(warning for _, warning in {*on_card, *_notes_of_roll(sheet, move, {**known, **tagged(weapon)})})
        return warnings, bool(weapon and weapon.max_ammo and not weapon.ammo)

    if not weapons:
        return ""
    attack, on_card = move.roll.attack if move.roll else None, sheet.notes(move)
    # An attack of any kind can do without a weapon sooner than fire an empty one.
    return min([*weapons, ""] if attack == "any" else weapons if attack else ["", *weapons], key=drawbacks)
