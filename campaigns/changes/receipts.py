"""Receipts, the one way in which a repeated request counts once: from a page, a roll tray or the API."""

import hashlib
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import storing
from campaigns.models import Receipt, Seat
from campaigns.prepared import prepared
from rules.common.refusal import Refusal

# A phone may send a write again weeks later. static/js/net/outbox.js stops doing so before its receipt has gone.
RECEIPT_LIFE = timedelta(days=30)
# A receipt for the API holds a whole reply.
REPLY_LIFE = timedelta(days=1)


def receipt_for(seat: Seat, key: str, request: bytes = b"") -> Receipt:
    """The receipt that this key already has, or a blank one to `keep` once the work is done.

    Ask while the campaign is locked. A key that comes again must bring the same `request`.
    """
    key, digest = hashlib.sha256(key.encode()).hexdigest(), hashlib.sha256(request).hexdigest()
    receipt = next(iter(_receipts(seat.id, key)), None)
    if receipt and receipt.created < timezone.now() - (RECEIPT_LIFE if receipt.entry else REPLY_LIFE):
        receipt.delete()
        receipt = None
    # The first release's receipts for pages have no digest, and go by their key alone.
    if receipt and receipt.digest and receipt.digest != digest:
        raise Refusal("That Idempotency-Key has already been used for a different request.")
    return receipt or Receipt(campaign_id=seat.campaign_id, seat_id=seat.id, key=key, digest=digest)


def anonymous_entry_id(seat: Seat, key: str, request: bytes) -> str:
    """The id of an anonymous action's entry, by which a repeat is known. It is made of nothing that names the seat."""
    return hashlib.sha256(f"{seat.campaign_id} {key} ".encode() + request).hexdigest()[:16]


def keep(receipt: Receipt, *, entry: str = "", reply: str = "", status: int = 200) -> None:
    """Store what a repeat will be given: the id of a log entry, or the API's whole reply."""
    receipt.entry, receipt.reply, receipt.status = entry, reply, status
    storing.insert(receipt)


@prepared()
def _receipts(seat_id: str, key: str) -> QuerySet[Receipt]:
    return Receipt.objects.filter(seat_id=seat_id, key=key)
