"""Which spells a character may choose, and which they have prepared.

Prepared spells are the answers to a choice that has a `budget`. Its first list names them: "cleric", "wizard".
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.character.edits import CharacterEdit
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import OwnSpell, ordered
from rules.packs.schema.effects import SpellChange
from rules.packs.schema.moves import Choice, Move
from rules.packs.schema.pack import Spell

Spells = dict[str, Spell | OwnSpell]


def listed(sheet: Sheet, lists: Sequence[str], max_level: int, *, animates_dead: bool = False) -> Spells:
    """The spells on these lists that a player may have, and the ones written in."""
    known = sheet.rules.spells.values()
    found: Spells = {s.id: s for s in known if s.list in lists and (animates_dead or not s.animates_dead)}
    found.update(ordered(sheet.state.own_spells))
    return {key: spell for key, spell in found.items() if spell.level <= max_level}


def named(sheet: Sheet, key: str) -> Spell | OwnSpell:
    return sheet.rules.spells.get(key) or sheet.state.own_spells.get(key) or OwnSpell(name=key)


def names(found: Mapping[str, Spell | OwnSpell]) -> dict[str, str]:
    """Each spell's name, with its list where two share a name."""
    times = Counter(spell.name for spell in found.values())
    return {
        key: f"{s.name}, {s.list if isinstance(s, Spell) else 'written in'}" if times[s.name] > 1 else s.name
        for key, s in found.items()
    }


def _changes(sheet: Sheet, choice: Choice) -> list[tuple[str, SpellChange]]:
    """What the sheet's moves change about single spells of this choice's list."""
    found = []
    # What is prepared hangs on these effects, so it can't also decide them.
    for one in sheet.effects(SpellChange, {"prepared_spells": 0}):
        if [one.effect.list] == choice.lists:
            keys = [one.effect.spell] if one.effect.spell else sheet.chosen(one.move, one.effect.chosen or "")
            found += [(key, one.effect) for key in keys]
    return found


def levels(sheet: Sheet, choice: Choice) -> dict[str, int]:
    """Every spell that could ever answer this choice, with the level that it has for this character."""
    changes = _changes(sheet, choice)
    found = {key: s.level for key, s in listed(sheet, choice.lists, 9, animates_dead=choice.animates_dead).items()}
    added = {key: named(sheet, key).level for key, change in changes if change.adds and choice.budget is not None}
    found |= added
    # Only a spell that is given as level 0 is had without being learned. One that is lowered to 0 isn't.
    unlearned = {key for key, level in found.items() if not level} | {key for key, one in changes if one.level == 0}
    for key, change in changes:
        if key in found:
            found[key] = max(0, found[key] - change.lower) if change.level is None else change.level
    if choice.among:
        book = [key for move in sheet.all_moves for key in sheet.chosen(move, choice.among)]
        found = {key: named(sheet, key).level for key in book} | found
        found = {key: level for key, level in found.items() if key in book or key in added or key in unlearned}
    return found


def on_offer(sheet: Sheet, move: Move, choice: Choice) -> dict[str, int]:
    """The spells to choose from now, lowest first, with their levels."""
    most, chosen = sheet.value(choice.max_level, move), sheet.chosen(move, choice.id)
    found = levels(sheet, choice)
    if any(isinstance(one, SpellChange) and one.chosen == choice.id and not one.adds for one in move.effects):
        # A spell that was borrowed for this list can be changed like any of its own.
        found = {key: named(sheet, key).level for key, change in _changes(sheet, choice) if change.adds} | found
    fitting = [(key, level) for key, level in found.items() if choice.min_level <= level <= most or key in chosen]
    return dict(sorted(fitting, key=lambda pair: pair[1]))


def preparing(sheet: Sheet) -> dict[str, tuple[Move, Choice]]:
    """By list: the move that prepares its spells, and the choice that holds them."""
    choices = ((move, choice) for move in sheet.all_moves for choice in move.choices)
    return {choice.lists[0]: (move, choice) for move, choice in choices if choice.budget is not None and choice.lists}


def prepared(sheet: Sheet, list_id: str) -> Counter[str]:
    """How many of each spell can still be cast. Those of level 0 are prepared unasked."""
    if list_id not in (found := preparing(sheet)):
        return Counter()
    move, choice = found[list_id]
    chosen = Counter(sheet.chosen(move, choice.id))
    chosen |= Counter(key for key, level in levels(sheet, choice).items() if not level)
    return chosen - Counter({key: sheet.state.forgotten.get(f"{list_id}:{key}", 0) for key in chosen})


def count_prepared(sheet: Sheet) -> int:
    """How many spells can still be cast that are above level 0 for this character."""
    found = 0
    for list_id, (_, choice) in preparing(sheet).items():
        own = levels(sheet, choice)
        found += sum(own.get(key, named(sheet, key).level) > 0 for key in prepared(sheet, list_id).elements())
    return found


def problem(sheet: Sheet, move: Move, choice: Choice) -> str:
    """The rule that the prepared spells break, if any."""
    known, chosen = levels(sheet, choice), sheet.chosen(move, choice.id)
    budget, most = sheet.value(choice.budget or 0, move), sheet.value(choice.max_level, move)
    for key in chosen:
        if key in sheet.rules.spells and key not in known:
            return f"{named(sheet, key).name} isn't among the spells to choose from"
        if known.get(key, 0) > most:
            return f"{named(sheet, key).name} is above level {most}"
    spent = sum(known.get(key, 0) for key in chosen)
    return f"These spells come to {spent} levels, and the limit is {budget}" if spent > budget else ""


def forget(edit: CharacterEdit[Any], list_id: str, key: str) -> None:
    place = f"{list_id}:{key}"
    edit.state.forgotten[place] = edit.state.forgotten.get(place, 0) + 1
    edit.say(f"lost {named(edit.sheet, key).name} until spells are next prepared")
