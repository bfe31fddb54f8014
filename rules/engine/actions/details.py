"""Words on the sheet: looks, lists and spells."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.common.inputs import Filled, Key, Line, Name
from rules.common.refusal import Refusal, invalid
from rules.common.revising import Revising
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.state import MAX_ROWS, ListLine, OwnSpell, add, find
from rules.engine.operations.sheet_changes import end_spell_bonuses

TALENTS = "talents"


class Describe(SheetAction, Revising):
    """Sets the details that it names; a blank one is removed."""

    type: Literal["describe"] = "describe"
    details: Annotated[dict[Name, Line], Field(max_length=30)]

    def apply(self, edit: CharacterEdit[Any]) -> None:
        stored = edit.state.details
        typed = {key: self.revised(f"details.{key}", stored.get(key, ""), text) for key, text in self.details.items()}
        edit.state.details = {key: text for key, text in {**stored, **typed}.items() if text}
        if len(edit.state.details) > MAX_ROWS:
            raise Refusal(f"A sheet holds {MAX_ROWS} details at most.", 413)
        edit.tell("changed some details", quiet=True)


class PlayNow(SheetAction):
    type: Literal["play_now"] = "play_now"

    def apply(self, edit: CharacterEdit[Any]) -> None:
        edit.tell("is ready to play", quiet=edit.state.ready)
        edit.state.ready = True


class Retire(SheetAction):
    """Takes a character out of the party and keeps the sheet. Nothing stops them leaving early, or coming back."""

    type: Literal["retire"] = "retire"
    retired: bool = True

    def apply(self, edit: CharacterEdit[Any]) -> None:
        edit.state.retired = self.retired
        edit.tell("retired" if self.retired else "is back in play", kind="level")


class AddLine(SheetAction):
    type: Literal["add_line"] = "add_line"
    list: Key
    text: Annotated[Line, Filled]

    def apply(self, edit: CharacterEdit[Any]) -> None:
        if self.list != TALENTS and self.list not in edit.rules.lists:
            raise invalid(f"There is no list with the id “{self.list}”.", "list")
        add(edit.state.lines, ListLine(list=self.list, text=self.text))
        edit.tell(f"{'gained the talent' if self.list == TALENTS else 'noted'} “{self.text}”")


class EditLine(SheetAction, Revising):
    """Rewords a line of a list. A blank text removes it."""

    type: Literal["edit_line"] = "edit_line"
    key: Key
    text: Line = ""

    def apply(self, edit: CharacterEdit[Any]) -> None:
        line = find(edit.state.lines, self.key)
        edit.tell(f"{'reworded' if self.text else 'crossed off'} “{line.text}”", quiet=bool(self.text))
        if self.text:
            line.text = self.revised("text", line.text, self.text)
        else:
            del edit.state.lines[self.key]
            edit.report.removes = True


class WriteSpell(SheetAction):
    type: Literal["write_spell"] = "write_spell"
    name: Annotated[Name, Filled]
    level: int = Field(0, ge=0, le=9)
    ongoing: bool = False

    def apply(self, edit: CharacterEdit[Any]) -> None:
        add(
            edit.state.own_spells,
            OwnSpell(name=self.name, level=self.level, ongoing=self.ongoing, penalty=self.ongoing),
        )
        edit.tell(f"wrote in the spell {self.name}")


class DropSpell(SheetAction):
    """Ends an ongoing spell, or erases one that was written in."""

    type: Literal["drop_spell"] = "drop_spell"
    key: Key

    def apply(self, edit: CharacterEdit[Any]) -> None:
        ends = self.key in edit.state.casting
        spells = edit.state.casting if ends else edit.state.own_spells
        edit.tell(f"{'ended' if ends else 'erased'} {find(spells, self.key).name}")
        del spells[self.key]
        edit.report.removes = not ends
        if ends:
            end_spell_bonuses(edit, self.key)
