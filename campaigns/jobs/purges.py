"""What the server forgets, and when."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from campaigns.changes.receipts import RECEIPT_LIFE
from campaigns.models import Campaign, Entry, Receipt
from campaigns.seats.seating import drop_everyone
from rules.models import Pack

IDLE_DEMO_LIFE = timedelta(days=7)
DELETED_CAMPAIGN_LIFE = timedelta(days=30)
UNDO_LIFE = timedelta(days=30)


def restorable_until(campaign: Campaign) -> datetime | None:
    """The last moment at which a deleted campaign can be brought back, or None if it can't be."""
    until = campaign.deleted_at and campaign.deleted_at + DELETED_CAMPAIGN_LIFE
    return until if until and until > timezone.now() else None


def purge_campaigns() -> None:
    now = timezone.now()
    idle_demo = Q(kind=Campaign.Kind.DEMO, active_at__lt=now - IDLE_DEMO_LIFE)
    expired = Campaign.objects.filter(idle_demo | Q(deleted_at__lt=now - DELETED_CAMPAIGN_LIFE))
    for campaign_id in list(expired.values_list("id", flat=True)):
        # One at a time, so that writers never wait long, and checked again under the lock: someone may be back.
        with transaction.atomic():
            if campaign := expired.select_for_update().filter(pk=campaign_id).first():
                _erase(campaign)


def purge_undo_data() -> None:
    Entry.objects.filter(created__lt=timezone.now() - UNDO_LIFE, undo__isnull=False).update(undo=None)


def purge_receipts() -> None:
    Receipt.objects.filter(created__lt=timezone.now() - RECEIPT_LIFE).delete()


def _erase(campaign: Campaign) -> None:
    drop_everyone(campaign)
    campaign.delete()
    if campaign.pack_id and not Campaign.objects.filter(pack_id=campaign.pack_id).exists():
        Pack.objects.filter(pk=campaign.pack_id).exclude(pk=F("game")).delete()
