"""The one write path: lock the campaign, apply an action, write one entry, tell everyone."""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta
from typing import ClassVar, cast

from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone

from campaigns.changes.recorder import Change
from campaigns.live.broadcast import Event, publish
from campaigns.models import Audience, Entry, Receipt, Seat
from campaigns.prepared import Prepared, insert
from rules.common.inputs import Input
from rules.common.refusal import Refusal, missing, not_the_gm

__all__ = ["ACTIONS", "Action", "Change", "announce", "event_for", "lock", "on_entry", "perform", "reply_once"]

Listener = Callable[[Entry], None]

RECEIPT_LIFE = timedelta(days=1)
# Filled at start-up from every FEATURE/actions.py and FEATURE/*_actions.py.
ACTIONS: dict[str, type["Action"]] = {}
_listeners: list[Listener] = []


class Action(Input):
    """A change to a campaign. Requests can name one that declares `type: Literal["name"] = "name"`."""

    gm_only: ClassVar[bool] = False
    # Leaves no trace of who did it: no seat or name on the entry, and no receipt.
    anonymous: ClassVar[bool] = False

    def apply(self, change: Change) -> None:
        raise NotImplementedError


def on_entry(listener: Listener) -> Listener:
    """Have `listener` called with each new entry, inside its transaction."""
    _listeners.append(listener)
    return listener


def perform(seat: Seat, action: Action, idempotency_key: str = "") -> Entry:
    """Run an action. A repeat with the same `once` key changes nothing and returns the first entry."""
    with transaction.atomic():
        current = _locked_seat(seat)
        if action.gm_only and not current.is_gm:
            raise not_the_gm()
        receipt = (
            _receipt(current, idempotency_key, repr(action).encode())
            if idempotency_key and not action.anonymous
            else None
        )
        if receipt and receipt.entry:
            return Entry.objects.get(pk=receipt.entry)
        change = Change(current)
        action.apply(change)
        if action.anonymous:
            change.entry.seat, change.entry.actor = None, ""
        entry = change.finish()
        if receipt:
            receipt.entry = entry.id
            insert(receipt)
        announce(entry)
    # The caller goes on to draw its reply with this seat.
    seat.campaign, seat.name, seat.role = current.campaign, current.name, current.role
    return entry


def reply_once(seat: Seat, key: str, request: bytes, respond: Callable[[], HttpResponse]) -> HttpResponse:
    """For the API, where a repeat gets the very reply that the first request got. Refusals aren't kept."""
    with transaction.atomic():
        receipt = _receipt(_locked_seat(seat), key, request)
        if not receipt._state.adding:
            return HttpResponse(receipt.reply, status=receipt.status, content_type="application/json")
        response = respond()
        if response.status_code < 400:
            receipt.status, receipt.reply = response.status_code, response.content.decode()
            receipt.save(force_insert=True)
        return response


def lock(campaign_id: str) -> None:
    """Hold the campaign's row until the transaction ends, and take the next place in its log."""
    # An UPDATE locks as SELECT FOR UPDATE does, and saves a second query on every write.
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE campaigns_campaign SET seq = seq + 1, active_at = %s WHERE id = %s",
            [connection.ops.adapt_datetimefield_value(timezone.now()), campaign_id],
        )


def announce(entry: Entry) -> None:
    for listener in _listeners:
        listener(entry)
    publish(event_for(entry))


def event_for(entry: Entry) -> Event:
    data = json.dumps(entry.as_json())
    return Event(entry.campaign_id, entry.id, data, cast(Audience, entry.audience), entry.audience_seat_id)


@Prepared
def _seat(seat_id: str) -> QuerySet[Seat]:
    return Seat.objects.select_related("campaign__pack").filter(pk=seat_id)


@Prepared
def _receipts(seat_id: str, key: str) -> QuerySet[Receipt]:
    return Receipt.objects.filter(seat_id=seat_id, key=key)


def _locked_seat(seat: Seat) -> Seat:
    """The seat as it is once the lock is ours: it may have been removed while we waited."""
    lock(seat.campaign_id)
    current = next(iter(_seat(seat.id)), None)
    if current is None or current.removed:
        raise Refusal("Your seat has been removed from this campaign.", 401)
    if current.campaign.deleted_at:
        raise missing()
    current.check_writes()
    return current


def _receipt(seat: Seat, key: str, request: bytes) -> Receipt:
    """The receipt that this key already has, or a new one to fill in and save."""
    key, digest = hashlib.sha256(key.encode()).hexdigest(), hashlib.sha256(request).hexdigest()
    for receipt in _receipts(seat.id, key):
        if receipt.created < timezone.now() - RECEIPT_LIFE:
            receipt.delete()
        elif receipt.digest == digest:
            return receipt
        else:
            raise Refusal("That Idempotency-Key has already been used for a different request.")
    return Receipt(campaign_id=seat.campaign_id, seat_id=seat.id, key=key, digest=digest)
