"""The parts of a character that are words and belongings, and which of them are still to choose."""

from collections.abc import Iterator

from rules.common.words import capitalised
from rules.engine.character.sheet import Flag, Sheet
from rules.packs.schema.base import Item
from rules.packs.schema.mechanics import Detail
from rules.packs.schema.pack import Bundle, KitChoice


def _in_a_sentence(words: str) -> str:
    """A name in small letters, but for words such as NYPD that have capitals of their own."""
    return " ".join(word.lower() if word == word.capitalize() or word.istitle() else word for word in words.split(" "))


def look_parts(sheet: Sheet) -> list[str]:
    """The usual headings of a look, and any others that the playbook has."""
    return list(dict.fromkeys([*sheet.manifest.looks.parts, *(sheet.playbook.looks if sheet.playbook else ())]))


def look(sheet: Sheet) -> str:
    looks = sheet.manifest.looks
    said = {part: _in_a_sentence(sheet.state.details.get(part, "")) for part in look_parts(sheet)}
    whole = ", ".join(
        looks.parts.get(part, looks.other).replace("{part}", part.replace("-", " ")).replace("{word}", word)
        for part, word in said.items()
        if word and word.lower() not in looks.unsaid
    )
    return capitalised(whole)


def options_for(sheet: Sheet, detail: Detail) -> dict[str, str]:
    """A detail's options, each with what it means: the playbook's, or else the game's."""
    if playbook := sheet.playbook:
        # Incomes are older than `details`, and keep a field of their own.
        own = dict.fromkeys(playbook.incomes, "") if detail.id == "income" else {}
        return playbook.details.get(detail.id, own) or detail.options
    return detail.options


def gear_picked(sheet: Sheet) -> int:
    options = {item.id for item in sheet.playbook.gear} if sheet.playbook else set()
    return sum(gear.source in options or not gear.source for gear in sheet.state.gear.values())


def _ticked(sheet: Sheet, choice: KitChoice) -> int:
    return sum(one.id in sheet.state.kit for one in choice.options)


def too_much_gear(sheet: Sheet) -> Iterator[Flag]:
    if (playbook := sheet.playbook) is None:
        return
    if not playbook.kit and (picked := gear_picked(sheet)) > playbook.gear_picks:
        yield Flag("gear", f"The playbook gives {playbook.gear_picks} picks of gear, not {picked}.")
    for choice in playbook.kit:
        if (picked := _ticked(sheet, choice)) > choice.count:
            yield Flag("gear", f"{choice.label}: choose {choice.count}, not {picked}.")


def _lacks_gear(sheet: Sheet) -> bool:
    playbook, state = sheet.playbook, sheet.state
    if playbook is None or state.level > 1:
        return False
    if not playbook.kit:
        return gear_picked(sheet) < playbook.gear_picks
    issued = {item.id for item in playbook.fixed_gear}
    # Someone who came with gear of their own, as from a file, has no need of the playbook's.
    if not state.kit and any(gear.source not in issued for gear in state.gear.values()):
        return False
    return any(_ticked(sheet, choice) < choice.count for choice in playbook.kit)


def _example_gear(sheet: Sheet) -> str:
    assert sheet.playbook
    had = {*sheet.state.kit, *(gear.source for gear in sheet.state.gear.values())}
    unfilled = (choice for choice in sheet.playbook.kit if _ticked(sheet, choice) < choice.count)
    offered: list[Item | Bundle] = [*sheet.playbook.gear, *(one for choice in unfilled for one in choice.options)]
    return next((one.name for one in offered if one.id not in had), "")


def gaps(sheet: Sheet) -> Iterator[Flag]:
    if look_parts(sheet) and not look(sheet):
        yield Flag("look", "A look", sheet.example_look)
    if _lacks_gear(sheet):
        yield Flag("gear", "Starting gear", _example_gear(sheet))
    for detail in (one for one in sheet.manifest.details if not sheet.state.details.get(one.id)):
        yield Flag(detail.step, detail.wanted or detail.label, next(iter(options_for(sheet, detail)), ""))
    for roster in sheet.manifest.sheet.lists:
        if roster.wanted and roster.step and not sheet.lines(roster.id):
            ideas = sheet.playbook.suggestions.get(roster.id, ()) if sheet.playbook else ()
            yield Flag(roster.step, roster.wanted, next(iter(ideas), "").replace("{name}", "…"))
