"""What a file says of a character that only some games have a place for: a race, an alignment, bonds, coin, spells."""

import re
from collections.abc import Sequence
from typing import Any

from rules.common.inputs import LINE_LENGTH
from rules.common.words import capitalised
from rules.engine.actions.details import AddLine
from rules.engine.building import kit
from rules.engine.building.conversion import Extra
from rules.engine.character import spells
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import MAX_ROWS
from rules.engine.game import Game


def place(extras: Sequence[Extra], edit: CharacterEdit[Any], game: Game) -> list[Extra]:
    """Writes on the sheet those that it has a place for, and returns them."""
    placed = []
    # A race can bring spells, so it comes first.
    for extra in sorted(extras, key=lambda one: one.kind != "race"):
        if _place(extra, edit, game):
            placed.append(extra)
            edit.refresh()
    return placed


def _place(extra: Extra, edit: CharacterEdit[Any], game: Game) -> bool:
    sheet: Sheet = edit.sheet
    manifest, value = sheet.manifest, extra.value.casefold()
    match extra.kind:
        case "race" if manifest.words.background == "race" and sheet.playbook:
            race = next((one for one in sheet.playbook.backgrounds if one.name.casefold() == value), None)
            if race:
                game.actions["background"].model_validate({"background": race.id}).apply(edit)
            return race is not None
        case "alignment" if any(one.id == "alignment" for one in manifest.details):
            edit.state.details["alignment"] = capitalised(extra.value[:LINE_LENGTH])
            return True
        case "coin" if manifest.gear.coin and value.isdecimal():
            kit.add_coin(edit, int(value))
            return True
        case "damage":
            return bool(re.fullmatch(rf"1?d{sheet.damage_die}", value))
        case "bond" if len(extra.value) <= LINE_LENGTH and len(edit.state.lines) < MAX_ROWS:
            bonds = next((one.id for one in manifest.sheet.lists if sheet.rules.lists[one.id].name == "Bonds"), None)
            if bonds:
                AddLine(list=bonds, text=extra.value).apply(edit)
            return bonds is not None
        case "spell" | "prepared spell":
            return _place_spell(extra, edit)
    return False


def _place_spell(extra: Extra, edit: CharacterEdit[Any]) -> bool:
    sheet: Sheet = edit.sheet
    for list_id, (move, choice) in spells.preparing(sheet).items():
        named = (one for one in sheet.rules.spells.values() if one.name.casefold() == extra.value.casefold())
        if spell := next((one for one in named if one.list == list_id), None):
            books = [one for one in sheet.all_moves if any(other.id == choice.among for other in one.choices)]
            places = [f"{book.id}:{choice.among}" for book in books]
            places += [f"{move.id}:{choice.id}"] if extra.kind == "prepared spell" else []
            # A spell of level 0 is known and prepared unasked.
            if spell.level:
                for key in places:
                    if spell.id not in (chosen := edit.state.choices.get(key, [])):
                        edit.state.choices[key] = [*chosen, spell.id]
            return True
    return False
