"""Storing many rows without holding anyone up: in batches, under a campaign that nobody can open yet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from typing import Any

from django.db import DatabaseError, models, transaction
from django.utils import timezone

from campaigns.jobs.batches import in_batches
from campaigns.jobs.purges import erase
from campaigns.models import Campaign
from rules.common.refusal import Refusal
from rules.models import Pack


@contextmanager
def staged(campaign: Campaign, *, with_pack: bool = False) -> Iterator[None]:
    """Store a campaign as unfinished, and erase it if the block fails. After a crash, `purge_unfinished` does that."""
    campaign.stage, campaign.deleted_at = Campaign.Stage.IMPORTING, timezone.now()
    with transaction.atomic():
        campaign.pack = Pack.objects.create(game=campaign.game) if with_pack else None
        campaign.save(force_insert=True)
    try:
        yield
    except Exception:
        # If the database is the fault, the purge does this later.
        with suppress(DatabaseError):
            erase(campaign.id)
        raise


def store_staged(campaign: Campaign, rows: Iterable[models.Model]) -> None:
    """Store rows, each of which comes after those that it points at."""

    def write(batch: list[models.Model]) -> None:
        hold(campaign)
        store(batch)

    # Each model finds its own size of batch, since a portrait is a thousand times a secret.
    for _, alike in groupby(rows, type):
        in_batches(alike, write)


def hold(campaign: Campaign) -> None:
    """Keep the purge from an unfinished campaign, for this transaction and a while after it."""
    unfinished = Campaign.objects.filter(pk=campaign.pk, stage=Campaign.Stage.IMPORTING)
    if not unfinished.update(active_at=timezone.now()):
        raise Refusal("The import stood still for too long, and was given up. Nothing was kept. Try again.")


def store(rows: Iterable[Any]) -> None:
    by_model = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
    for model, alike in by_model.items():
        model._base_manager.bulk_create(alike, batch_size=500)
