"""Long work leaves room for other writers, and finishes after a crash."""

import threading
import time
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from campaigns.jobs import batches, purges
from campaigns.models import Campaign, Entry
from tests.campaigns.jobs.test_purges import ago, rows_of
from tests.support.factories import EntryFactory, PackFactory


def deleted_long_ago(seat, entries):
    Entry.objects.bulk_create(EntryFactory.build_batch(entries, campaign=seat.campaign), batch_size=1000)
    Campaign.objects.filter(pk=seat.campaign_id).update(deleted_at=ago(days=31))


@pytest.mark.parametrize("entries", [1500, pytest.param(66_000, marks=pytest.mark.slow)])
def test_no_statement_of_a_purge_names_more_than_a_batch(gm, entries):
    deleted_long_ago(gm, entries)
    widths = []

    def note(execute, sql, params, many, context):
        widths.append(len(params or ()))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        purges.purge_campaigns()
    assert rows_of(gm.campaign) == 0 and not Campaign.objects.exists()
    assert max(widths) <= batches.LARGEST + 1


def test_a_purge_that_is_cut_off_stops_no_other_and_is_finished_later(gm, stranger, monkeypatch, caplog):
    for seat in (gm, stranger):
        deleted_long_ago(seat, 40)
    calls, delete_all = [], purges.delete_all

    def fail_once(rows):
        if rows.model is Entry and not calls:
            calls.append(rows)
            raise OperationalError("The power went")
        delete_all(rows)

    monkeypatch.setattr(purges, "delete_all", fail_once)
    purges.purge_campaigns()
    left = Campaign.objects.get()
    assert "The power went" in caplog.text and rows_of(left) > 0
    left.deleted_at = timezone.now()
    assert purges.restorable_until(left) is None
    purges.purge_unfinished()
    assert rows_of(left) == 0 and not Campaign.objects.exists()


def test_only_an_import_that_has_stalled_is_erased(gm, stranger):
    for seat, idle in ((gm, timedelta(minutes=3)), (stranger, timedelta(seconds=5))):
        Campaign.objects.filter(pk=seat.campaign_id).update(stage="importing", active_at=timezone.now() - idle)
    purges.purge_unfinished()
    assert Campaign.objects.get() == stranger.campaign


@pytest.mark.extended
@pytest.mark.django_db(transaction=True)
def test_another_writer_gets_in_between_the_batches():
    begun, written, batches_done = threading.Event(), threading.Event(), []

    def other_table():
        begun.wait()
        PackFactory()
        written.set()
        connection.close()

    def write(batch):
        PackFactory()
        begun.set()
        if not written.is_set():
            batches_done.append(batch)
            time.sleep(0.05)

    thread = threading.Thread(target=other_table)
    thread.start()
    batches.in_batches(range(40 * batches.SMALLEST), write)
    thread.join()
    assert len(batches_done) < 10
