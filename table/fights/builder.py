"""The threat builder's form, and the way between it and a threat."""

from typing import Annotated, Any

from pydantic import Field, ValidationError

from campaigns.models import Profile
from rules.common.inputs import Count, Input, Key, Line, Name, Prose
from rules.common.refusal import from_validation
from rules.engine.dice import DamageDice
from rules.engine.gm.threats import build
from rules.packs.schema.threats import StockThreat, ThreatBuilder

_NUMBERS = ("hp", "armor", "damage", "piercing")


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def checked(fields: dict[str, Any]) -> StockThreat:
    try:
        return StockThreat.model_validate(fields)
    except ValidationError as error:
        raise from_validation(error) from None


class ThreatFields(Input):
    name: Name = ""
    plural: Name = ""
    look: Line = ""
    impulse: Line = ""
    moves: Prose = Field("", description="One a line.")
    attack: Name = ""
    text: Prose = ""
    harm_moves: Prose = Field("", description="One a line.")
    answers: Annotated[list[Key], Field(max_length=100)] = Field([], description="The ids of the builder's answers.")
    hp: Annotated[int, Field(ge=1, le=999)] | None = Field(None, description="In place of what the answers give.")
    armor: Count | None = None
    damage: DamageDice = ""
    piercing: Count | None = None
    tags: Line = Field("", description="Besides those of the answers, with commas between.")


class ThreatForm(ThreatFields):
    # Radio buttons need a name for each question, so their answers come apart from the others.
    picked: Annotated[dict[Key, Key], Field(max_length=100)] = {}

    @property
    def chosen(self) -> list[str]:
        return [answer for answer in (*self.picked.values(), *self.answers) if answer]

    @classmethod
    def of(cls, threat: StockThreat, builder: ThreatBuilder) -> "ThreatForm":
        """The form for a threat. A number that its answers don't give stands as the GM's own."""
        picked: dict[str, str] = {}
        ticked: list[str] = []
        for place, question in enumerate(builder.questions, 1):
            given = [answer.id for answer in question.answers if answer.id in threat.answers]
            if question.pick == "any":
                ticked += given
            elif given:
                picked[f"q{place}"] = given[0]
        built = build(builder, [*picked.values(), *ticked])
        return cls.model_construct(
            **threat.model_dump(include={"name", "plural", "look", "impulse", "attack", "text"}),
            **{name: getattr(threat, name) for name in _NUMBERS if getattr(threat, name) != getattr(built, name)},
            moves="\n".join(threat.moves),
            harm_moves="\n".join(threat.harm_moves),
            tags=", ".join(tag for tag in threat.tags if tag not in built.tags),
            picked=picked,
            answers=ticked,
        )

    def as_threat(self, threat_id: str, builder: ThreatBuilder, base: StockThreat | None) -> StockThreat:
        """The threat that the form describes. What the form has no box for stays as `base` has it."""
        built = build(builder, self.chosen)
        own = {name: value for name in _NUMBERS if (value := getattr(self, name)) not in (None, "")}
        was = build(builder, ThreatForm.of(base, builder).chosen).ratings if base else {}
        # A rating that was set by hand stands until its answer changes.
        now = dict.fromkeys(was, 0) | built.ratings
        rated = {area: rating for area, rating in now.items() if rating != was.get(area)}
        return checked(
            {
                **(base.as_data() if base else {}),
                **self.model_dump(include={"name", "plural", "look", "impulse", "attack", "text"}),
                **{name: getattr(built, name) for name in _NUMBERS},
                **own,
                "id": threat_id,
                "moves": _lines(self.moves),
                "harm_moves": _lines(self.harm_moves),
                "tags": list(dict.fromkeys([*built.tags, *Profile(tags=self.tags).tag_list])),
                "answers": self.chosen,
                "ratings": (base.ratings if base else {}) | rated,
            }
        )
