"""What the server forgets, and when."""

import logging
from datetime import datetime, timedelta
from graphlib import TopologicalSorter

from django.apps import apps
from django.db import DatabaseError, transaction
from django.db.models import Exists, OuterRef, Q, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns.changes.receipts import RECEIPT_LIFE, REPLY_LIFE
from campaigns.jobs import clock
from campaigns.jobs.batches import delete_all, update_all
from campaigns.models import Campaign, Entry, Link, LinkName, Note, NoteVersion, Receipt, Row
from campaigns.seats.seating import drop_everyone
from rules import library
from rules.models import GameVersion, Pack

log = logging.getLogger("umf")

IDLE_DEMO_LIFE = timedelta(days=7)
DELETED_CAMPAIGN_LIFE = timedelta(days=30)
UNDO_LIFE = timedelta(days=30)
# An import that has stored nothing for this long was cut off.
STALLED_IMPORT_LIFE = timedelta(minutes=2)


def restorable_until(campaign: Campaign) -> datetime | None:
    """The last moment at which a deleted campaign can be brought back, or None if it can't be."""
    if not campaign.deleted_at or campaign.stage != Campaign.Stage.WHOLE:
        return None
    until = campaign.deleted_at + DELETED_CAMPAIGN_LIFE + clock.doubted()
    return until if until > timezone.now() else None


def purge_campaigns() -> None:
    now = clock.expiry_time()
    idle_demo = Q(kind=Campaign.Kind.DEMO, active_at__lt=now - IDLE_DEMO_LIFE)
    _erase_each(idle_demo | Q(deleted_at__lt=now - DELETED_CAMPAIGN_LIFE))


def purge_unfinished() -> None:
    """Erase what is left of imports and erasures that were cut off."""
    stalled = Q(stage=Campaign.Stage.IMPORTING, active_at__lt=timezone.now() - STALLED_IMPORT_LIFE)
    _erase_each(stalled | Q(stage=Campaign.Stage.ERASING))


def purge_undo_data() -> None:
    update_all(Entry.objects.filter(created__lt=clock.expiry_time() - UNDO_LIFE, undo__isnull=False), undo=None)
    _purge_traces_of_notes()


def _purge_traces_of_notes() -> None:
    """Forget the versions and the links of notes that nothing can bring back."""
    removals = Entry.objects.filter(campaign=OuterRef("campaign"), removal=True, kind="note", undo__isnull=False)
    removals = removals.alias(about=Cast(KT("data__note"), TextField()))
    links = Link.objects.filter(source_type="campaigns.note")
    for rows, column in ((NoteVersion.objects.all(), "note"), (links, "source")):
        is_here = Exists(Note.objects.filter(pk=OuterRef(column)))
        delete_all(rows.filter(~is_here, ~Exists(removals.filter(about=Cast(OuterRef(column), TextField())))))


def purge_receipts() -> None:
    now = clock.expiry_time()
    delete_all(Receipt.objects.filter(Q(created__lt=now - RECEIPT_LIFE) | Q(entry="", created__lt=now - REPLY_LIFE)))


def erase(campaign_id: str, only_if: Q | None = None) -> None:
    """Remove a campaign for good. It is gone for everyone at the first step, and its rows follow in batches."""
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().filter(only_if or Q(), pk=campaign_id).first()
        if campaign is None:
            return
        campaign.stage, campaign.deleted_at = Campaign.Stage.ERASING, campaign.deleted_at or timezone.now()
        campaign.save(update_fields=["stage", "deleted_at"])
        drop_everyone(campaign)
    for kept_beside in (Link, LinkName, NoteVersion):
        delete_all(kept_beside._default_manager.filter(campaign=campaign))
    for model in _dependents_first():
        delete_all(model.objects.filter(campaign=campaign))
    if campaign.pack_id not in (None, campaign.game) and Campaign.objects.filter(pack=campaign.pack_id).count() == 1:
        for kind in library.MODELS:
            delete_all(kind._default_manager.filter(pack=campaign.pack_id))
        Pack.objects.filter(pk=campaign.pack_id).delete()
    GameVersion.objects.filter(campaign=campaign.id).delete()
    campaign.delete()


def _erase_each(due: Q) -> None:
    for campaign_id in list(Campaign.objects.filter(due).values_list("id", flat=True)):
        try:
            # It is checked again under the lock, since someone may be back.
            erase(campaign_id, only_if=due)
        except DatabaseError as error:
            log.error("Campaign %s is not erased yet: %s", campaign_id, str(error).partition("\n")[0])


def _dependents_first() -> list[type[Row]]:
    """A campaign's models, each before those that it points at, so that no deletion cascades."""
    models = [model for model in apps.get_models() if issubclass(model, Row)]
    targets = {model: {field.related_model for field in model._meta.concrete_fields} - {model} for model in models}
    dependents = {model: [other for other in models if model in targets[other]] for model in models}
    return list(TopologicalSorter(dependents).static_order())
