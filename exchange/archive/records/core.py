"""The records of people, threads, clues, handouts, missions and notes, and what other records inherit."""

from base64 import b64decode, b64encode
from collections.abc import Collection
from typing import Annotated, Any, ClassVar, Literal, Self, cast

from django.db.models import Model, Prefetch, QuerySet
from django.utils import timezone
from pydantic import AfterValidator, Field, StringConstraints, model_validator

from campaigns import models
from campaigns.models import Seat
from campaigns.models.colours import Colour
from campaigns.notes.folders import Folder
from campaigns.people.fields import SINGLE_FIELDS, MergedBlock, with_fields
from characters.models import Character, SheetNote
from characters.queries import Member
from exchange.archive.records.base import MAX_TEXT, Id, Knowers, LongText, Record, Session, Text, Time, Word, plain_data
from exchange.archive.records.links import Linked
from rules.common.inputs import Count, Key, Line, Name, Prose
from rules.common.passages import is_passage

AUTHOR_LEFT_OUT = "Seats stay with their server. Only the archive says which character's player wrote it."
PICTURE_LEFT_OUT = "Only the archive has it. In JSON, `left_out` names it."


class Dated(Record):
    created: Time = Field(default_factory=timezone.now)


def characters_shown(seat: Seat, characters: Collection[str]) -> list[str] | None:
    """Those of these characters that a seat's file may name as knowing something, in the party's order."""
    if not characters:
        return None
    return [pk for pk in (seat.party if seat.is_gm else seat.character_ids) if pk in characters] or None


class Known(Record):
    """A record of a revealable row. Put it first among a record's bases."""

    converted: ClassVar[tuple[str, ...]] = ("knowers",)

    known_to: Knowers = Field(None, description="The characters who know it, if not everyone does.")

    @classmethod
    def of(cls, row: Any, seat: Seat) -> Self:
        record = super().of(row, seat)
        record.known_to = characters_shown(seat, row.chosen.characters)
        return record

    def columns(self) -> dict[str, Any]:
        columns = super().columns()
        column, value = cast(type[models.Revealable], self.model).PUBLIC
        return {**columns, "knowers": {} if columns[column] == value else dict.fromkeys(self.known_to or (), True)}


class PersonRecord(Known, Dated):
    model = models.Subject
    renamed = {"tagline": "look"}
    exempt = {
        "picture": PICTURE_LEFT_OUT,
        "seat": "Characters arrive unclaimed.",
        "lent_to": "Characters arrive unclaimed.",
        "portrait_version": "It follows the portrait.",
    }

    id: Id
    kind: Literal["character", "npc", "place", "faction"] = "npc"
    name: Name = ""
    look: Line = ""
    spare: bool = Field(False, description="Whether it is a ready character that nobody has taken.")
    colour: Colour | Literal[""] = ""
    revealed: bool = False


class CharacterRecord(Linked):
    model = Character
    renamed = {"subject": "person"}
    converted = ("state",)
    unique = ("person",)
    order = ("subject__created", "id")

    person: Id
    sheet: Annotated[dict[str, Any], plain_data(20_000)] = {}
    notes: Prose = ""
    private_notes: Prose = ""

    @classmethod
    def rows(cls, seat: Seat) -> QuerySet[Any]:
        notes = Prefetch("notes", SheetNote.objects.visible_to(seat))
        return super().rows(seat).select_related("subject").prefetch_related(notes)

    @classmethod
    def of(cls, row: Character, seat: Seat) -> Self:
        record, notes = super().of(row, seat), {note.private: note.text for note in row.notes.all()}
        record.sheet = Member(row, seat).state.model_dump(mode="json")
        record.notes, record.private_notes = notes.get(False, ""), notes.get(True, "")
        return record

    def columns(self) -> dict[str, Any]:
        return {**super().columns(), "id": self.person, "state": self.sheet}

    @classmethod
    def sources(cls, row: Character) -> list[Any]:
        return list(row.notes.all())

    def more_rows(self, row: Character) -> list[Model]:
        texts = {False: self.notes, True: self.private_notes}
        notes = [SheetNote(character_id=self.person, private=private, text=text) for private, text in texts.items()]
        return [*notes, *(link for note in notes for link in self.link_rows(note))]


@with_fields(
    {
        field.name: (LongText if field.is_long else field.type, field.default)
        for field in SINGLE_FIELDS
        if field.name != "block"
    }
)
class ProfileRecord(Linked):
    model = models.Profile
    renamed = {"subject": "person", "block": "stat_block"}
    unique = ("person",)
    order = ("subject__created", "subject_id")

    person: Id
    hp: Count | None = None
    hp_max: Count | None = None
    stat_block: MergedBlock = {}

    @model_validator(mode="after")
    def _both_or_neither(self) -> Self:
        if (self.hp is None) != (self.hp_max is None) or (self.hp or 0) > (self.hp_max or 0):
            raise ValueError("Give hp and an hp_max that is no lower, or neither.")
        return self


class PortraitRecord(Record):
    model = models.Portrait
    renamed = {"subject": "person"}
    converted = ("image",)
    unique = ("person",)
    order = ("subject__created", "subject_id")

    person: Id
    webp: Annotated[str, StringConstraints(max_length=2**20)] = Field(description="Base64; 512 pixels a side at most.")

    @classmethod
    def of(cls, row: models.Portrait, seat: Seat) -> Self:
        return super().of(row, seat).model_copy(update={"webp": b64encode(row.image).decode()})

    def columns(self) -> dict[str, Any]:
        return {**super().columns(), "image": b64decode(self.webp)}


class SecretRecord(Known):
    model = models.Secret
    renamed = {"subject": "person"}
    order, place = models.Secret.ORDER, "position"

    id: Id
    person: Id
    text: Text
    revealed: bool = False


class RelationRecord(Known, Dated):
    model = models.Relation

    id: Id
    source: Id
    text: Name
    target: Id
    secret: bool = True


class ThreadRecord(Dated):
    model = models.Thread
    exempt = {"author": AUTHOR_LEFT_OUT}
    gm_only = ("used_session", "used_at")

    id: Id
    kind: Literal["thread", "dread", "desire", "entanglement"] = "thread"
    text: Text
    secret: bool = False
    owner: Id | None = None
    about: Id | None = None
    known_as: Name = Field("", description="The name that the players had for whoever it is about.")
    used_session: Session | None = None
    used_at: Time | None = None
    used_up: Session | None = None

    @classmethod
    def rows(cls, seat: Seat) -> QuerySet[Any]:
        return super().rows(seat).select_related("about")

    @classmethod
    def of(cls, row: models.Thread, seat: Seat) -> Self:
        record = super().of(row, seat)
        if not seat.is_gm:
            record.known_as = row.known_as and row.about_name(seat)
        return record

    @model_validator(mode="after")
    def _used_when(self) -> Self:
        if self.used_at and self.used_session is None:
            raise ValueError("Give used_session with used_at.")
        return self


class TodoRecord(Dated):
    model = models.Todo
    renamed = {"subject": "person"}

    kind: Word
    text: Text
    person: Id | None = None
    done: bool = False


class MissionRecord(Dated, Linked):
    model = models.Mission

    id: Id
    kind: Literal["mission", "countdown", "frame"] = "mission"
    name: Name
    summary: Line = ""
    text: Text = ""
    source: Key = ""
    picked: Time | None = None
    finished: bool = False


class BeatRecord(Record):
    model = models.Beat
    order, place = ("mission__created", "mission_id", *models.Beat.ORDER), "position"
    exempt = {"thread": "A thread with a motif's very words marks it as copied too."}

    mission: Id
    kind: Literal["danger", "hook", "location_move", "scene", "question", "motif", "opener"]
    text: Text = ""
    done: Session | None = None


class RoleRecord(Record):
    model = models.Role
    renamed = {"subject": "person"}
    order = ("id",)

    mission: Id
    person: Id
    major: bool = False


class NoteRecord(Known, Dated, Linked):
    model = models.Note
    exempt = {"author": AUTHOR_LEFT_OUT}
    converted = ("knowers", "editors")
    unique = ("session",)

    id: Id
    title: Name = ""
    text: Text = ""
    folder: Folder = ""
    shared: bool = False
    editable: bool = Field(True, description="Whether every player who may read it may edit it.")
    editors: Knowers = Field(None, description="If not, the characters who may.")
    session: Session | None = None

    @classmethod
    def of(cls, row: Any, seat: Seat) -> Self:
        record = super().of(row, seat)
        record.editors = characters_shown(seat, row.editors)
        return record

    def columns(self) -> dict[str, Any]:
        return {**super().columns(), "editors": dict.fromkeys(self.editors or (), True)}


def _one_passage(text: str) -> str:
    if not is_passage(text):
        raise ValueError("A passage is one > [!secret] callout.")
    return text


class PassageRecord(Known, Linked):
    model = models.Passage
    exempt = {"author": AUTHOR_LEFT_OUT}
    order = ("note__created", "note_id", *models.Passage.ORDER)
    place = "position"

    id: Id
    note: Id
    text: Annotated[Text, AfterValidator(_one_passage)]
    line: Annotated[int, Field(ge=0, le=MAX_TEXT, description="How many lines of the note's text come first.")] = 0
    revealed: bool = False


class ClueRecord(Known, Dated):
    model = models.Clue

    id: Id
    text: Text
    question: Text = ""
    revealed: bool = False


class HandoutRecord(Known, Dated, Linked):
    model = models.Handout
    exempt = {"picture": PICTURE_LEFT_OUT}

    id: Id
    title: Name
    text: Text = ""
    description: Text = ""
    revealed: bool = False


class LimitRecord(Record):
    model = models.Limit
    order = ("id",)

    kind: Literal["line", "veil"]
    text: Line
