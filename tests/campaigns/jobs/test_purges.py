from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from campaigns.changes.perform import perform
from campaigns.jobs import schedule
from campaigns.models import Campaign, Entry, Receipt
from campaigns.threads.actions import AddThread
from rules.models import Pack
from tests.support.factories import MoveFactory, PackFactory


def ago(**time):
    return timezone.now() - timedelta(**time)


def purge():
    for name, job in schedule.jobs.items():
        if name.startswith("purge"):
            job.run()


def rows_of(campaign):
    models = [model for model in apps.get_models() if hasattr(model, "campaign_id")]
    return sum(model._base_manager.filter(campaign_id=campaign.id).count() for model in models)


@pytest.mark.parametrize(
    ("kind", "field", "days", "kept"),
    [
        ("demo", "active_at", 6.9, True),
        ("demo", "active_at", 7.1, False),
        ("table", "active_at", 800, True),
        ("solo", "active_at", 800, True),
        ("table", "deleted_at", 29.9, True),
        ("table", "deleted_at", 30.1, False),
    ],
)
def test_a_campaign_goes_with_all_its_rows_and_homebrew_only_when_due(gm, stranger, kind, field, days, kept):
    for seat in (gm, stranger):
        perform(seat, AddThread(text="The bell"), idempotency_key="tap")
    pack = PackFactory()
    move = MoveFactory(pack=pack, key="home/move", data={})
    Campaign.objects.filter(pk=gm.campaign_id).update(kind=kind, pack=pack, **{field: ago(days=days)})
    before = rows_of(gm.campaign), rows_of(stranger.campaign)
    purge()
    assert (rows_of(gm.campaign), rows_of(stranger.campaign)) == (before[0] * kept, before[1])
    for row in (gm.campaign, pack, move):
        assert type(row).objects.filter(pk=row.pk).exists() == kept


def test_an_official_pack_outlives_a_campaign_that_points_at_it(gm):
    pack, _ = Pack.objects.get_or_create(id="umf", game="umf")
    Campaign.objects.filter(pk=gm.campaign_id).update(pack=pack, deleted_at=ago(days=31))
    purge()
    assert Pack.objects.filter(pk="umf").exists() and not Campaign.objects.exists()


def test_undo_data_lasts_thirty_days_and_the_text_for_good(gm):
    old, recent = (perform(gm, AddThread(text=text)) for text in ("Old", "Recent"))
    Entry.objects.filter(pk=old.pk).update(created=ago(days=30, hours=1))
    Entry.objects.filter(pk=recent.pk).update(created=ago(days=29, hours=23))
    purge()
    entries = Entry.objects.order_by("seq")
    assert [(entry.text, entry.undoable_by(gm)) for entry in entries] == [(old.text, False), (recent.text, True)]


def test_a_pages_receipts_last_thirty_days(gm):
    old, recent = (perform(gm, AddThread(text=key), idempotency_key=key) for key in ("old", "recent"))
    Receipt.objects.filter(entry=old.id).update(created=ago(days=31))
    Receipt.objects.filter(entry=recent.id).update(created=ago(days=29))
    purge()
    assert [receipt.entry for receipt in Receipt.objects.all()] == [recent.id]
