"""Requests that come again long after the first."""

from datetime import timedelta

from django.utils import timezone

from campaigns.jobs.purges import purge_receipts
from campaigns.models import Campaign, Entry, Receipt
from tests.support import cast
from tests.support.factories import ReceiptFactory


def test_a_repeated_x_card_does_not_pause_again_and_names_nobody(campaign, owner_client, gm_client):
    for client, action, key in ((owner_client, "pause", "a"), (gm_client, "resume", "b"), (owner_client, "pause", "a")):
        reply = client.post(f"{campaign.url}safety/{action}", headers={**cast.HTMX, "Idempotency-Key": key})
        assert reply.status_code == 200
    assert not Campaign.objects.get().paused and not Receipt.objects.exists()
    assert [entry.seat for entry in Entry.objects.filter(kind="safety")] == [None, None]


def test_the_apis_replies_go_after_a_day_and_a_pages_receipts_stay(owner):
    made = {"campaign": owner.campaign, "seat": owner, "created": timezone.now() - timedelta(hours=25)}
    ReceiptFactory(**made, entry="", reply="{}")
    page = ReceiptFactory(**made, entry="one")
    purge_receipts()
    assert list(Receipt.objects.all()) == [page]
