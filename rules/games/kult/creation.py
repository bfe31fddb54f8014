"""Making a character."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.inputs import Key
from rules.common.refusal import invalid
from rules.common.words import without_the
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import ACTIVE, ATTRIBUTES, BROKEN, COMPOSED, HIGHEST, LOWEST, PASSIVE, Attribute
from rules.packs.schema.pack import Playbook

Attributes = dict[Attribute, Annotated[int, Field(ge=LOWEST, le=HIGHEST)]]


def archetype_named(edit: CharacterEdit[KultSheet], archetype: str) -> Playbook:
    found = edit.rules.playbooks.get(archetype.lower())
    if found is None:
        raise invalid(f"There is no archetype called “{archetype}”.", "archetype")
    return found


class ChooseArchetype(SheetAction):
    type: Literal["playbook"] = "playbook"
    playbook: Key

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        archetype = archetype_named(edit, self.playbook)
        edit.sheet.state.attributes = edit.sheet.state.attributes or PASSIVE | ACTIVE
        edit.state.playbook = archetype.id
        edit.tell(f"is the {without_the(archetype.name)}", quiet=not edit.state.ready)


class SwapAttributes(SheetAction):
    type: Literal["swap_attributes"] = "swap_attributes"
    first: Attribute
    second: Attribute

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        sheet = edit.sheet
        sheet.state.attributes.update(
            {self.first: sheet.attribute(self.second), self.second: sheet.attribute(self.first)}
        )
        edit.tell(f"swapped {ATTRIBUTES[self.first]} and {ATTRIBUTES[self.second]}", quiet=not edit.state.ready)


class SetNumbers(SheetAction):
    type: Literal["numbers"] = "numbers"
    types_numbers = True
    attributes: Attributes = {}
    max_stability: Annotated[int, Field(ge=BROKEN, le=COMPOSED)] | None = None

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        state = edit.sheet.state
        state.attributes.update(self.attributes.items())
        state.max_stability = self.max_stability or state.max_stability
        edit.tell("changed numbers by hand", quiet=not state.ready)


class Build(SheetAction):
    """A new character. With no attributes, the starting arrays are laid out to swap; with some, the rest are 0."""

    archetype: Key
    attributes: Attributes = {}

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        edit.state.playbook = archetype_named(edit, self.archetype).id
        start = dict.fromkeys(ATTRIBUTES, 0) if self.attributes else PASSIVE | ACTIVE
        edit.sheet.state.attributes = start | {str(name): value for name, value in self.attributes.items()}
        edit.tell("joined the party")
