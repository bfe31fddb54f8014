"""How each note of a file stands to the campaign, and so what becomes of it."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import msgspec

from campaigns.models import Handout, Note, Subject
from exchange.delivery.models import Origin
from exchange.notebooks.notebook import Item, Kind

# What to do with the notes that an earlier import brought.
Existing = Literal["skip", "update", "copy"]
Standing = Literal["new", "same", "changed", "edited", "merged", "deleted"]
Fate = Literal["add", "update", "skip"]

SUBJECT_KINDS: dict[str, str] = {"person": "npc", "place": "place", "faction": "faction"}
_WHY_SKIPPED: dict[str, str] = {
    "same": "It is here already, and the file has nothing new for it.",
    "changed": "It is here already. The file's version is different, and updating would take that.",
    "edited": "It has been edited here, so it stays as it is.",
    "merged": "It has been merged into another here, which stays as it is.",
    "deleted": "It was deleted here, so it stays out.",
}


def fate_of(standing: str, kind: str, chosen: str, existing: str) -> Fate:
    """`kind` is what the note was read as, and `chosen` what the GM has made it, if anything."""
    if (chosen or kind) == "left out":
        return "skip"
    if standing == "new" or existing == "copy" or (standing == "deleted" and chosen):
        return "add"
    return "update" if (standing, existing) == ("changed", "update") else "skip"


def why_skipped(standing: str, kind: str, chosen: str, reason: str) -> str:
    if (chosen or kind) == "left out":
        return "You left it out." if chosen else reason or "It isn't one of the campaign's notes."
    return _WHY_SKIPPED[standing]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


class Written(msgspec.Struct):
    """What an import made of a note. Comparing with it tells a change in the file from an edit here."""

    # A digest of the note as it was read.
    source: str = ""
    # The ids of its rows, by their slots.
    rows: dict[str, str] = {}
    # Digests of what it wrote, and of each fact that it has ever brought.
    values: dict[str, str] = {}
    facts: list[str] = []

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()


class Earlier(NamedTuple):
    """What has become of the thing that a note was made into."""

    origin: Origin
    written: Written
    # What stands for it now, which is nothing if it was deleted.
    kind: Kind
    id: str

    def standing(self, source: str) -> Standing:
        if not self.id:
            return "deleted"
        if self.id != self.written.rows["main"]:
            return "merged"
        return "same" if source == self.written.source else "changed"


def earlier_in(campaign_id: str) -> dict[str, Earlier]:
    """By the hash of each note's key. Where one was brought twice, the later counts."""
    kinds = {stored: kind for kind, stored in SUBJECT_KINDS.items()}
    subjects = Subject.objects.filter(campaign=campaign_id).values_list("id", "kind")
    here: dict[str, str] = {pk: kinds.get(kind, "person") for pk, kind in subjects}
    for model, kind in ((Note, "page"), (Handout, "handout")):
        here |= dict.fromkeys(model.objects.filter(campaign=campaign_id).values_list("id", flat=True), kind)
    found = {}
    for origin in Origin.objects.filter(campaign=campaign_id).order_by("created"):
        written = msgspec.json.decode(origin.written, type=Written)
        pk = origin.subject_id or written.rows["main"]
        kind_now: Kind = here.get(pk, origin.kind)  # type: ignore[assignment]
        found[origin.key] = Earlier(origin, written, kind_now, pk if pk in here else "")
    return found


@dataclass
class Placed:
    """A note, with what it is in the campaign or is about to be."""

    item: Item
    ref: str
    source: str
    kind: Kind
    standing: Standing
    fate: Fate
    # Empty if it is not to be in the campaign.
    id: str = ""
    earlier: Earlier | None = None
    remarks: list[str] = field(default_factory=list)
    # What an update leaves as it is though the file differs, and why.
    kept: str = ""

    @property
    def label(self) -> str:
        """The model that holds it."""
        return {"page": "campaigns.note", "handout": "campaigns.handout"}.get(self.kind, "campaigns.subject")

    @property
    def is_subject(self) -> bool:
        return self.kind in SUBJECT_KINDS

    @property
    def where(self) -> str:
        return f"{self.item.folder}/{self.item.title}".lstrip("/")
