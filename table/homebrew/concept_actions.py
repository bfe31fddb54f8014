"""Saving a character as a concept of the campaign's own."""

from typing import Annotated, Literal

from pydantic import Field, ValidationError

from campaigns import homebrew
from campaigns.changes.perform import Action, Change
from characters.queries import member
from rules.common.inputs import Filled, Key, Line, Name
from rules.common.refusal import Refusal, from_validation
from rules.engine.building import concepts
from rules.engine.building.saving_concepts import draft_of
from rules.packs.schema.concepts import Concept, Emblem
from table.homebrew import drafts
from table.homebrew.shelf import Shelf


class SaveConcept(Action):
    """Saves a character as a concept. One of the campaign's own that has the same name is replaced."""

    type: Literal["save_concept"] = "save_concept"
    gm_only = True
    in_api = True
    character: Key
    name: Annotated[Name, Filled]
    line: Line = ""
    names: Annotated[Line, Field(description="With commas between.")] = ""
    emblem: Emblem = "star"

    def apply(self, change: Change) -> None:
        shelf, found = Shelf(change.seat), member(change.seat, self.character)
        own = (rule for (section, _), rule in shelf.stored.items() if section == "concepts")
        old = next((rule for rule in own if rule.name.casefold() == self.name.casefold()), None)
        fields = {
            **({"examples": old.examples} if old else {}),
            **draft_of(shelf.game, found.sheet).fields,
            **self.model_dump(include={"name", "line", "emblem"}),
            "id": old.id if old else drafts.new_id("concepts", self.name),
            "colour": found.subject.shade,
            "names": [name for name in self.names.split(",") if name.strip()],
        }
        try:
            concept = Concept.model_validate(fields)
        except ValidationError as error:
            fault = from_validation(error)
            raise Refusal(f"{found.name}'s {fault.field} won't fit a concept. {fault.message}", 422) from None
        rules = shelf.after({("concepts", concept.id): concept})
        if faults := shelf.faults(rules) or concepts.faults(shelf.game, rules, [concept]):
            raise Refusal(f"{found.name} can't be a concept: {faults[0].partition(': ')[2].rstrip('.')}.")
        homebrew.store(change, "concepts", concept)
        change.log(f"{change.seat.name} {'rewrote' if old else 'wrote'} the concept {self.name}.", kind="homebrew")
