"""The form for a concept: how it is offered, and what it suggests. The character itself stays in the YAML box."""

from collections.abc import Iterator
from typing import ClassVar, get_args

from campaigns.models.colours import COLOURS
from rules.common.inputs import Key
from rules.common.refusal import invalid
from rules.packs.schema.concepts import Colour, Emblem
from table.homebrew.forms.fields import Lines, RuleForm, Setting, Words, said
from table.homebrew.forms.overlay import Data


def _tie(line: str) -> Data:
    name, _, text = (part.strip() for part in line.partition(":"))
    if not (name and text):
        raise invalid(f"Put a name and a colon before “{line}”.", "entanglements")
    return {"name": name, "text": text}


class ConceptForm(RuleForm):
    noun = "concept"
    plain = ("line", "emblem", "colour", "names", "playbook")
    emblems: ClassVar = get_args(Emblem)
    colour_options: ClassVar = [(colour, colour.capitalize()) for colour in COLOURS]

    line: Words = ""
    emblem: Emblem = "star"
    colour: Colour = "amber"
    names: Lines = []
    playbook: Key = ""
    dreads: Lines = []
    desires: Lines = []
    entanglements: Lines = []

    def own(self, setting: Setting) -> Data:
        ties = [_tie(line) for line in self.entanglements]
        return said(examples=said(dreads=self.dreads, desires=self.desires, entanglements=ties))

    def field_at(self, place: list[str]) -> str:
        return super().field_at(place[1:] if place[:1] == ["examples"] else place)

    @classmethod
    def guesses(cls, rule: Data) -> Iterator[Data]:
        examples = rule.get("examples", {})
        yield from ({name: examples.get(name, [])} for name in ("dreads", "desires"))
        yield {"entanglements": [f"{tie['name']}: {tie['text']}" for tie in examples.get("entanglements", ())]}
