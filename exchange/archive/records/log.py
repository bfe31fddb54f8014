"""The log in a file: what each entry shows, and nothing that would let it be undone or re-totalled."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Literal, Self

from django.db.models import Model, Q, QuerySet
from django.template.loader import get_template
from pydantic import Field, ValidationError

from campaigns.models import Entry, Question, Seat
from campaigns.models.entry_data import ABOUT_KEYS
from exchange.archive.records.base import Id, Knowers, LongText, Number, Session, Shape, Text, Word, at_most
from exchange.archive.records.core import Dated, characters_shown
from rules.common.inputs import Key, Name
from rules.engine.rolls.results import Tray
from rules.packs.schema.base import Band

# These keys of an entry's data are copied as they are.
_PLAIN = (
    *("name", "for_another", "move", "picked", "damage", "downtime", "away", "answers", "left_out"),
    *("thing_type", "teller", "told_by", "to", "alone", "finder", "date"),
)


class PastDie(Shape):
    sides: Annotated[int, Field(ge=1, le=1000)]
    face: Annotated[int, Field(ge=0, le=1000)]
    kind: Literal["base", "advantage", "disadvantage", "signature", "assist", "extra"] = "base"
    kept: bool = True
    label: Text = "die"


class PastTerm(Shape):
    label: Text
    value: Number


class PastBlow(Shape):
    amount: Annotated[Number, Field(ge=0)]
    piercing: Number = 0
    ignores_armor: bool = False
    hits: Annotated[int, Field(ge=2, le=1000)] | None = None


class PastOutcome(Shape):
    text: Text = ""
    source: Text = ""
    chosen: list[Text] = at_most(200)


class PastThrow(Shape):
    notation: Text
    dice: list[PastDie] = at_most(200)
    total: Number


class PastRoll(Shape):
    move: Key
    name: Text
    stat: Key = ""
    stat_label: Text = ""
    stat_value: Number = 0
    dice: list[PastDie] = at_most(200)
    terms: list[PastTerm] = at_most(1000)
    total: Number
    band: Band
    own_dice: bool = False
    changed_by: list[Text] = at_most(200)
    outcomes: list[PastOutcome] = at_most(200)
    fallout: list[Text] = at_most(200)

    @classmethod
    def of(cls, tray: Tray) -> Self:
        stat = next((one for one in tray.stats if one.stat == tray.stat), None)
        outcomes = [
            {"text": one.text, "source": one.source, "chosen": [pick.text for pick in one.options if pick.times]}
            for one in tray.outcomes
        ]
        return cls.model_validate(
            {
                **tray.model_dump(include=set(cls.model_fields) - {"dice", "outcomes"}),
                **({"stat_label": stat.label, "stat_value": stat.value} if stat else {}),
                "dice": [die.model_dump(exclude={"key"}) for die in tray.dice],
                "outcomes": outcomes,
            }
        )

    def tray(self, damage: PastBlow | None) -> Tray:
        fields = self.model_dump(include=set(Tray.model_fields))
        fields["stats"] = [{"stat": self.stat, "label": self.stat_label, "value": self.stat_value}]
        for number, outcome in enumerate(fields["outcomes"]):
            chosen = enumerate(outcome.pop("chosen"))
            outcome["key"] = str(number)
            outcome["options"] = [{"key": f"{number}:{at}", "text": text, "times": 1} for at, text in chosen]
        if damage:
            terms = [{"label": "Damage", "value": damage.amount}]
            fields["damage"] = {"terms": terms, "piercing": damage.piercing, "ignores_armor": damage.ignores_armor}
            fields["damage"]["hits"] = damage.hits or 1
        return Tray.model_validate(fields)


class OpenQuestion(Shape):
    text: Text
    state: Literal["waiting", "aloud"] = Field("waiting", description="Aloud: its player may still write the answer.")


class EntryRecord(Dated):
    model = Entry
    renamed = {"subject": "person"}
    converted = ("data", "audience", "characters", "kind")
    exempt = {
        "seat": "Seats stay with their server.",
        "audience_seat": "Seats stay with their server. The archive adds the seat's character to `known_to`.",
        "quiet": "Only what the log lists is written. The X-card isn't listed.",
        "closed_by": "A card is a moment at the table, and is dealt only once.",
        "amends": "Only quiet entries amend another.",
        "dealt_to": "It only marks a button as used, while the fight lasts.",
        "changed": "It only tells open pages what to redraw.",
        "undo": "It holds whatever was changed, secrets included.",
    }
    order, place = ("seq",), "seq"

    session: Session = 0
    kind: Word = ""
    text: LongText
    detail: LongText = ""
    actor: Name = ""
    person: Id | None = None
    private: bool = False
    known_to: Knowers = Field(None, description="The characters whom a private entry is for.")
    undone: bool = False
    removal: bool = False

    name: Text | None = Field(None, description="The character's, at the time.")
    for_another: bool | None = None
    roll: PastRoll | None = None
    dice: PastThrow | None = None
    damage: PastBlow | None = None
    move: Key | None = None
    picked: Annotated[list[Text], Field(max_length=2000, fail_fast=True)] | None = None
    downtime: bool | None = None
    away: Annotated[list[Id], Field(max_length=100, fail_fast=True)] | None = None
    answers: Annotated[list[bool], Field(max_length=20, fail_fast=True)] | None = None
    left_out: Annotated[dict[Id, Annotated[int, Field(ge=0, le=999)]], Field(max_length=200)] | None = Field(
        None, description="The characters that a session's end passed over, each with the XP that it didn't get."
    )
    date: Key | None = Field(None, description="The date that was set for the next session.")
    thread: Id | None = None
    secret: Id | None = None
    relation: Id | None = None
    note: Id | None = None
    attacker: Id | None = None
    thing: Id | None = None
    thing_type: Word | None = None
    teller: Id | None = None
    finder: Id | None = None
    told_by: Name | None = None
    to: Annotated[list[Name], Field(max_length=200, fail_fast=True)] | None = None
    alone: bool | None = None
    attacking_group: Id | None = None
    found_at: Id | None = Field(None, description="Where a clue was found. For the GM alone.")
    questions: Annotated[list[OpenQuestion], Field(max_length=200, fail_fast=True)] | None = None

    @classmethod
    def rows(cls, seat: Seat) -> QuerySet[Any]:
        return super().rows(seat).filter(quiet=False).defer("undo", "changed")

    @classmethod
    def of(cls, row: Entry, seat: Seat) -> Self:
        data = {key: value for key, value in row.data.items() if key in (*_PLAIN, *ABOUT_KEYS)}
        # A roll too wild for the format's bounds goes as its sentence, so that an export never fails.
        with suppress(ValidationError):
            if blow := data.pop("damage", None):
                data["damage"] = PastBlow.model_validate(blow)
            if "tray" in row.data:
                data["roll"] = PastRoll.of(Tray.model_validate(row.data["tray"]))
            if thrown := row.data.get("public", {}).get("dice"):
                data["dice"] = PastThrow.model_validate(thrown)
        record = super().of(row, seat).model_copy(update={**data, "kind": row.kind, "private": row.audience != "all"})
        record.kind = record._drawn_as()
        record.known_to = characters_shown(seat, row.characters)
        record.found_at = row.data.get("place") if seat.is_gm else None
        if row.kind == "reveal" and not (seat.is_gm or seat.id == row.seat_id):
            record.to = None
        return record

    @classmethod
    def complete(cls, seat: Seat, pairs: list[tuple[Any, Any]]) -> None:
        asking = {row.id: one for row, one in pairs}
        still_open = Q(state=Question.State.WAITING, picked=True) | Q(state=Question.State.ALOUD)
        for question in Question.objects.visible_to(seat).filter(still_open, entry__in=asking).order_by("position"):
            one = asking[question.entry_id]
            one.questions = [*(one.questions or ()), OpenQuestion(text=question.text, state=question.state)]

    def more_rows(self, row: Entry) -> list[Model]:
        asked = enumerate(self.questions or ())
        return [Question(entry_id=row.id, text=one.text, state=one.state, position=at) for at, one in asked]

    def columns(self) -> dict[str, Any]:
        data = self.model_dump(include={*_PLAIN, *ABOUT_KEYS}, exclude_none=True)
        if not self.for_another:
            data.pop("for_another", None)
        if self.found_at:
            data["place"] = self.found_at
        if self.roll:
            tray = self.roll.tray(self.damage)
            data |= {"tray": tray.model_dump(mode="json", exclude_defaults=True), "choices": {}}
            data |= {"public": {"roll": tray.public()}, "name": self.name or ""}
        elif self.dice:
            data["public"] = {"dice": self.dice.model_dump(exclude={"dice": {"__all__": {"label"}}})}
        audience = "all" if not self.private else "private" if self.known_to else "gm"
        readers = {"audience": audience, "characters": self.known_to if audience == "private" else []}
        return {**super().columns(), "kind": self._drawn_as(), "data": data, **readers}

    def _drawn_as(self) -> str:
        """A kind that has a template of its own is kept only with the data that the template reads."""
        needs = {"roll": self.roll, "dice": None if self.roll else self.dice, "use": self.picked}
        return "" if self.kind in _kinds_with_templates() and needs.get(self.kind, True) is None else self.kind


@cache
def _kinds_with_templates() -> frozenset[str]:
    names: list[str] = get_template("log/kinds/plain.html").template.environment.list_templates()  # type: ignore[attr-defined]
    return frozenset(name.removeprefix("log/kinds/").removesuffix(".html") for name in names if "log/kinds/" in name)
