"""A co-GM who becomes a player leaves behind what they wrote and did as a GM."""

from datetime import UTC, datetime

from campaigns import topics
from campaigns.changes.recorder import Change
from campaigns.models import Entry, Note, Remark, Seat, Thread
from campaigns.recaps.absence import CAUGHT_UP

# Their author reads these even while they are secret.
_AUTHORED = (Remark, Note, Thread)


def leave_prep(change: Change, seat: Seat) -> None:
    promotions = Entry.objects.filter(campaign=change.campaign, kind="seat", changed__icontains=topics.role(seat.id))
    promotion = promotions.order_by("seq").last()
    as_gm = Entry.objects.filter(campaign=change.campaign, undo__isnull=False)
    if promotion:
        as_gm = as_gm.filter(seq__gt=promotion.seq)
    since = promotion.created if promotion else datetime.min.replace(tzinfo=UTC)
    for model in _AUTHORED:
        model.objects.filter(campaign=change.campaign, author=seat, created__gte=since).update(author=None)
    for deletion in as_gm.filter(removal=True, undo__icontains=seat.id):
        _disown_deleted(deletion, seat, since)
    # Whoever made a change can undo it, so they keep only the changes to their own characters.
    as_gm.filter(seat=seat).exclude(subject__seat=seat).update(seat=None)
    # Without those entries, they would seem to have missed the sessions that they ran.
    change.log_also(
        text=f"{seat.name} has caught up.", kind=CAUGHT_UP, audience="private", audience_seat=seat, quiet=True
    )


def _disown_deleted(deletion: Entry, seat: Seat, since: datetime) -> None:
    labels = {model._meta.label_lower for model in _AUTHORED}
    for row in (one["deleted"] for one in deletion.undo if "deleted" in one and one["model"] in labels):
        if row["author_id"] == seat.id and datetime.fromisoformat(row["created"]) >= since:
            row["author_id"] = None
    deletion.save(update_fields=["undo"])
