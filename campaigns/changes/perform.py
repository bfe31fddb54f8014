"""The one write path: lock the campaign, apply an action, write one entry, tell everyone."""

from typing import ClassVar

from django.db import transaction
from pydantic import ConfigDict

from campaigns import topics
from campaigns.changes import receipts
from campaigns.changes.announcing import announce
from campaigns.changes.locking import locked_seat
from campaigns.changes.recorder import Change
from campaigns.models import Entry, Seat
from rules.common.inputs import Input
from rules.common.refusal import not_the_gm

__all__ = ["ACTIONS", "Action", "Change", "perform"]


# Filled at start-up from every FEATURE/actions.py and FEATURE/*_actions.py.
ACTIONS: dict[str, type["Action"]] = {}
# The columns of a seat that its own pages draw, and that an action can change.
_DRAWN = ("name", "named", "role", "answer", "answer_to")


class Action(Input):
    """A change to a campaign. Requests can name one that declares `type: Literal["name"] = "name"`."""

    model_config = ConfigDict(ser_json_bytes="hex")

    gm_only: ClassVar[bool] = False
    # Leaves no trace of who did it: no seat or name on the entry, and no receipt.
    anonymous: ClassVar[bool] = False
    # Fields that players read whole, in which a page may send no [!secret] passage. A program may, as it always could.
    open_texts: ClassVar[tuple[str, ...]] = ()

    def apply(self, change: Change) -> None:
        raise NotImplementedError

    def already_done(self, seat: Seat) -> Entry | None:
        """The entry that has done this very thing, for an action that counts once whoever sends it."""
        return None

    def fingerprint(self) -> bytes:
        """What tells a repeat from another request under the same key. It holds values, and no class's name."""
        return self.model_dump_json(serialize_as_any=True).encode()


def perform(seat: Seat, action: Action, idempotency_key: str = "") -> Entry:
    """Run an action. A repeat with the same key changes nothing and returns the first entry."""
    fingerprint = action.fingerprint() if idempotency_key else None
    with transaction.atomic():
        current = locked_seat(seat)
        if action.gm_only and not current.is_gm:
            raise not_the_gm()
        change, receipt = Change(current), None
        if fingerprint and action.anonymous:
            # A receipt would name the seat.
            change.entry.id = receipts.anonymous_entry_id(current, idempotency_key, fingerprint)
            if earlier := Entry.objects.filter(pk=change.entry.id).first():
                return earlier
        elif fingerprint:
            receipt = receipts.receipt_for(current, idempotency_key, fingerprint)
            if receipt.entry:
                return Entry.objects.get(pk=receipt.entry)
        if done := action.already_done(current):
            if receipt:
                receipts.keep(receipt, entry=done.id)
            seat.campaign = current.campaign
            return done
        action.apply(change)
        if action.anonymous:
            change.entry.seat, change.entry.actor = None, ""
        entry = change.finish()
        if receipt:
            receipts.keep(receipt, entry=entry.id)
        for written in (entry, *change.followers):
            announce(written)
        if topics.SEATS in entry.changed or topics.ANSWERS in entry.changed:
            # An undo or a stand-in name changes the seat through a copy of its own.
            current.refresh_from_db(fields=_DRAWN)
    # The caller goes on to draw its reply with this seat.
    for name in ("campaign", *_DRAWN):
        setattr(seat, name, getattr(current, name))
    return entry
