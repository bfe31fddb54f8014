"""Lets a change that the first release made, and that is sent again after the upgrade, still count once."""

import hashlib
from datetime import timedelta

from django.db import migrations
from django.utils import timezone


def carry_over(apps, schema_editor):
    Entry, Receipt = apps.get_model("campaigns", "Entry"), apps.get_model("campaigns", "Receipt")
    # That release hashed a page's action by its repr, which a repeat can no longer match.
    Receipt.objects.exclude(entry="").update(digest="")
    # Its roll trays kept no receipts, but named their entries. Its pages gave up on a retry within a day.
    rolls = Entry.objects.filter(kind="roll", seat__isnull=False, created__gt=timezone.now() - timedelta(days=7))
    receipts = [
        Receipt(campaign_id=campaign, seat_id=seat, key=hashlib.sha256(f"tray {id}".encode()).hexdigest(), entry=id)
        for id, campaign, seat in rolls.values_list("id", "campaign_id", "seat_id")
    ]
    Receipt.objects.bulk_create(receipts, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_removals_and_known_names")]

    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
