"""Dice beyond the usual two: signature dice, those that others lend, and those that moves add."""

from dataclasses import dataclass

from rules.engine.character.sheet import Active, Sheet
from rules.engine.rolls.results import Die
from rules.packs.schema import effects

MAX_SIGNATURE_DICE = 2
MAX_OTHER_DICE = 6


@dataclass(frozen=True)
class Extra:
    """A die beyond the usual two, and the effect that adds it."""

    die: Die
    source: Active[effects.ExtraDie]


def signature_die(sheet: Sheet) -> Active[effects.ExtraDie] | None:
    """The die that a character rolls for nothing, and can lend."""
    return next((one for one in sheet.effects(effects.ExtraDie) if one.effect.signature and not one.effect.do), None)


def dice_to_lend(character_id: str, sheet: Sheet) -> dict[str, Active[effects.ExtraDie]]:
    """Each signature die that a character can lend, by its key in `assist`. The first one's key is the character's."""
    by_name: dict[str, Active[effects.ExtraDie]] = {}
    for one in sheet.effects(effects.ExtraDie):
        if one.effect.signature and not one.effect.do:
            by_name.setdefault(one.effect.name, one)
    return {f"{character_id}:{place}" if place else character_id: one for place, one in enumerate(by_name.values())}


def lender_of(key: str) -> str:
    return key.partition(":")[0]


def no_room_for(die: Die) -> str:
    return f"{die.label} can't be added: this roll has two signature dice already, and two is the most."


def times_had(sheet: Sheet, die: str) -> int:
    """How many of this die are rolled: two if its signature move is had twice, whichever trigger calls for it."""
    held = (sheet.moves.get(one.move.id) for one in sheet.all_effects(effects.ExtraDie) if one.effect.name == die)
    return max((one.times for one in held if one), default=1)
