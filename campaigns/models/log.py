"""The log, and the receipts that make a repeated request count once."""

from typing import Any, Literal

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.audience import lists_character_of
from campaigns.models.base import Row, Seat
from campaigns.models.campaign import Campaign
from campaigns.models.entry_data import EntryData
from campaigns.topics import Topic

# GMs see everything; "private" adds the entry's audience_seat, and whoever owns one of its characters.
Audience = Literal["all", "gm", "private"]
# The kinds of entry that change somebody else's roll. Each is its maker's last change, though it has no undo.
AMENDMENTS = ("amendment", "shift")
# The kinds of entry that set the next session's date, and that answer it.
DATE, RSVP = "date", "rsvp"
# The kinds of entry that record prep or administration, and not play.
_HOUSEKEEPING = (DATE, "homebrew", "mission", "note", "prep", "seat", "setting")


class Entry(Row):
    # The constraint on (campaign, seq) is already an index on the campaign.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    # Never shown: its gaps would count the GM's secrets. An entry's id is the cursor.
    seq = models.BigIntegerField()
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    actor = models.CharField(max_length=120, default="")
    kind = models.CharField(max_length=32, default="")
    text = models.TextField()
    detail = models.TextField(default="")
    subject = models.ForeignKey("campaigns.Subject", models.SET_NULL, null=True, related_name="+")
    data: "models.JSONField[EntryData, EntryData]" = models.JSONField(default=dict)
    audience = models.CharField(max_length=8, default="all")
    audience_seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    characters = models.JSONField(default=list)
    # Null unless the entry deals a card. Then, the ids of the seats and the characters who are done with it.
    closed_by = models.JSONField(null=True)
    session = models.IntegerField(default=0)
    # Streamed and undoable, but not listed in the log.
    quiet = models.BooleanField(default=False)
    changed = models.JSONField(default=list)
    amends = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # The difference that this entry made; null where it can't be undone.
    undo = models.JSONField(null=True)
    undone = models.BooleanField(default=False)
    # It deleted or merged something, and is under Recently deleted for as long as it can be undone.
    removal = models.BooleanField(default=False)
    # For the GM: the NPC that this entry's damage was dealt to, by the id of each entry that dealt it.
    dealt_to = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)

    # No template reads these, so one drawing of an entry serves both the log's query and a live update's.
    bookkeeping = ("sees_subject", "sees_thread", "sees_note")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="entry_order")]
        indexes = [
            models.Index(fields=["campaign", "kind", "session"], name="entry_for_recaps"),
            models.Index(fields=["campaign", "seat", "seq"], name="entry_by_seat"),
            models.Index(fields=["campaign", "subject", "seq"], name="entry_by_subject"),
            models.Index(fields=["campaign", "seq"], condition=Q(removal=True), name="entry_removals"),
            models.Index(fields=["campaign", "seq"], condition=Q(closed_by__isnull=False), name="entry_cards"),
        ]

    # What happens to a person in play says so in its detail, and a thread that a player reads is part of play.
    HOUSEKEEPING = (
        Q(kind__in=_HOUSEKEEPING) | Q(removal=True) | Q(kind="person", detail="") | Q(kind="thread", audience="gm")
    )
    most_rows = 1_000_000

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        addressed = Q(audience_seat_id=seat.id) | lists_character_of(seat, "characters")
        return Q(audience="all") | (Q(audience="private") & addressed)

    @property
    def topics(self) -> tuple[Topic, ...]:
        """The topics of everything that this entry changed."""
        return tuple(map(Topic, self.changed))

    @property
    def is_housekeeping(self) -> bool:
        is_prep = (self.kind, self.detail) == ("person", "") or (self.kind, self.audience) == ("thread", "gm")
        return self.kind in _HOUSEKEEPING or self.removal or is_prep

    @property
    def has_undo(self) -> bool:
        """Whether its undo data is kept. A list leaves that data unread, and answers with `undo_is_kept`."""
        return bool(vars(self)["undo_is_kept"]) if "undo_is_kept" in vars(self) else self.undo is not None

    def undoable_by(self, seat: Seat) -> bool:
        return self.has_undo and not self.undone and (seat.is_gm or seat.id == self.seat_id)

    def is_for_undo_bar_of(self, seat: Seat) -> bool:
        return self.seat_id == seat.id and (self.has_undo or self.undone or self.kind in AMENDMENTS)

    def as_json(self) -> dict[str, Any]:
        """The entry as the API and the streams give it."""
        shown = {"id": self.id, "text": self.text, "undone": self.undone, "amends": self.amends_id}
        return {**self.data.get("public", {}), **shown}


class Receipt(Row):
    """A record that a key has been used. `digest` is of the request; `entry` or `reply` is what it got."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)
    entry = models.CharField(max_length=32, default="")
    status = models.IntegerField(default=200)
    reply = models.TextField(default="")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "key"], name="receipt_once_a_seat")]
