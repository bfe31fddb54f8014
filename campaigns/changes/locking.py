"""The lock that makes a campaign's writers take turns."""

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Seat
from campaigns.prepared import prepared
from rules.common.refusal import Refusal, missing

_TIME = Campaign._meta.get_field("active_at")


def lock(campaign_id: str) -> None:
    """Hold the campaign's row until the transaction ends, and take the next place in its log."""
    # An UPDATE locks as SELECT FOR UPDATE does, and saves a second query on every write.
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE campaigns_campaign SET seq = seq + 1, active_at = %s WHERE id = %s",
            [_TIME.get_db_prep_value(timezone.now(), connection), campaign_id],
        )


def locked_seat(seat: Seat) -> Seat:
    """The seat as it is once the lock is ours: it may have been removed, or the device signed out, while we waited."""
    lock(seat.campaign_id)
    current = next(iter(_held_seat(seat.id, seat.opened_by) if seat.opened_by else _seat(seat.id)), None)
    if current is None or current.removed:
        raise Refusal("Your seat has been removed from this campaign, or this device signed out.", 401)
    current.opened_by = seat.opened_by
    if current.campaign.deleted_at:
        raise missing()
    current.check_writes()
    return current


@prepared("campaign__pack")
def _seat(seat_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(pk=seat_id)


@prepared("campaign__pack")
def _held_seat(seat_id: str, digest: str) -> QuerySet[Seat]:
    return Seat.objects.filter(pk=seat_id, credentials__digest=digest)
