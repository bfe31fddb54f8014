"""Making a character."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.game import BuildStep
from rules.engine.inputs import Key
from rules.engine.play import Play, SheetAction
from rules.engine.refusal import invalid
from rules.engine.schema.pack import Playbook
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import ACTIVE, ATTRIBUTES, BROKEN, COMPOSED, HIGHEST, LOWEST, PASSIVE, Attribute

STEPS = (
    BuildStep("playbook", "Archetype"),
    BuildStep("attributes", "Attributes"),
    BuildStep("look", "Name and look"),
    BuildStep("traits", "Traits", ("moves",)),
    BuildStep("secrets", "Secret and relations"),
    BuildStep("review", "Review"),
)

Attributes = dict[Attribute, Annotated[int, Field(ge=LOWEST, le=HIGHEST)]]


def archetype_named(play: Play[KultSheet], archetype: str) -> Playbook:
    found = play.rules.playbooks.get(archetype.lower())
    if found is None:
        raise invalid(f"There is no archetype called “{archetype}”.", "archetype")
    return found


class ChooseArchetype(SheetAction):
    type: Literal["playbook"] = "playbook"
    playbook: Key

    def apply(self, play: Play[KultSheet]) -> None:
        archetype = archetype_named(play, self.playbook)
        play.sheet.state.attributes = play.sheet.state.attributes or PASSIVE | ACTIVE
        play.state.playbook = archetype.id
        play.tell(f"is the {archetype.name}", quiet=not play.state.ready)


class SwapAttributes(SheetAction):
    type: Literal["swap_attributes"] = "swap_attributes"
    first: Attribute
    second: Attribute

    def apply(self, play: Play[KultSheet]) -> None:
        sheet = play.sheet
        sheet.state.attributes.update(
            {self.first: sheet.attribute(self.second), self.second: sheet.attribute(self.first)}
        )
        play.tell(f"swapped {ATTRIBUTES[self.first]} and {ATTRIBUTES[self.second]}", quiet=not play.state.ready)


class SetNumbers(SheetAction):
    type: Literal["numbers"] = "numbers"
    attributes: Attributes = {}
    max_stability: Annotated[int, Field(ge=BROKEN, le=COMPOSED)] | None = None

    def apply(self, play: Play[KultSheet]) -> None:
        state = play.sheet.state
        state.attributes.update(self.attributes.items())
        state.max_stability = self.max_stability or state.max_stability
        play.tell("changed numbers by hand", quiet=not state.ready)


class Build(SheetAction):
    """With no attributes, the starting arrays are laid out to be swapped. With some, the rest are 0."""

    archetype: Key
    attributes: Attributes = {}

    def apply(self, play: Play[KultSheet]) -> None:
        play.state.playbook = archetype_named(play, self.archetype).id
        start = dict.fromkeys(ATTRIBUTES, 0) if self.attributes else PASSIVE | ACTIVE
        play.sheet.state.attributes = start | {str(name): value for name, value in self.attributes.items()}
        play.tell("joined the party")


ACTIONS = (ChooseArchetype, SwapAttributes, SetNumbers)
