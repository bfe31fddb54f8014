"""A large import appears in one step or not at all, takes bounded memory, and takes whatever we export."""

import json
import tracemalloc
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from campaigns.changes.perform import perform
from campaigns.jobs import purges
from campaigns.models import Campaign, Entry, Profile, Seat
from exchange.archive import staging
from exchange.archive.actions import SHORT_LOG, Arrival, ImportCharacter
from exchange.archive.format import CampaignFile
from exchange.archive.parsing.parse import read
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import add
from tests.exchange.archive.tables import export, restore, sent
from tests.exchange.archive.test_bad_files import HEAD, counts
from tests.support import cast
from tests.support.cast import do

LONG = {**HEAD, "people": [{"id": "a"}], "log": [{"text": f"Line {n}", "person": "a"} for n in range(100)]}
BREWED = {**LONG, "homebrew": {"paths": [{"id": "homebrew/gambler", "name": "Gambler"}]}}


class PowerCut(BaseException):
    pass


@pytest.fixture
def after_each_batch(monkeypatch):
    def watch(look):
        store = staging.store
        monkeypatch.setattr(staging, "store", lambda rows: (store(rows), look()))

    return watch


def stall():
    Campaign.objects.filter(stage="importing").update(active_at=timezone.now() - timedelta(minutes=3))
    purges.purge_unfinished()


def test_nobody_can_open_a_campaign_until_its_last_row_is_in(db, after_each_batch):
    seen = []
    after_each_batch(lambda: seen.append(Campaign.objects.filter(deleted_at=None).count() + Seat.objects.count()))
    gm, _ = restore(LONG)
    assert len(seen) > 2 and not any(seen)
    assert Campaign.objects.get(deleted_at=None, stage="whole") == gm.campaign
    assert [one.text for one in Entry.objects.order_by("seq")] == [one["text"] for one in LONG["log"]]


def test_a_crash_half_way_leaves_nothing_once_the_purge_has_run(db, after_each_batch):
    def cut_the_power():
        if Entry.objects.count() > 20:
            raise PowerCut

    before = counts()
    after_each_batch(cut_the_power)
    with pytest.raises(PowerCut):
        restore(BREWED)
    assert Entry.objects.exists()
    stall()
    assert counts() == before


def test_an_import_that_the_purge_has_given_up_on_stops(db, after_each_batch):
    after_each_batch(lambda: Campaign.objects.update(stage="erasing"))
    with pytest.raises(Refusal, match="stood still"):
        restore(LONG)
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("arrives", [True, False])
def test_a_characters_long_log_is_stored_ahead_and_shows_only_with_them(gm, owner, stranger, arrives):
    file = json.loads(export(owner, cast.make(owner)))
    file["log"] = [{"text": f"Line {number}", "session": 3} for number in range(SHORT_LOG + 1)]
    arrival = Arrival(stranger, sent(file))
    arrival.stage_long_log()
    assert not Entry.objects.visible_to(stranger).exists()
    if arrives:
        joined = perform(stranger, ImportCharacter(arrival=arrival))
        *past, last = Entry.objects.visible_to(stranger).filter(subject=joined.subject, session=0).order_by("seq")
        assert ([one.text for one in past], last) == ([one["text"] for one in file["log"]], joined)
    else:
        stall()
    assert set(Campaign.objects.all()) == {gm.campaign, stranger.campaign}


def test_merged_notes_a_wild_stat_block_and_a_date_from_1970_come_back(gm):
    kept, *others = (add(gm, "Anna", notes=letter * 50_000, block={letter: 10**7}) for letter in "abc")
    for other in others:
        do(gm, "merge_people", subject=other.id, into=kept.id)
    first = Entry.objects.filter(quiet=False).earliest("seq")
    Entry.objects.filter(pk=first.pk).update(created=datetime(1970, 1, 1, tzinfo=UTC))
    copy, skipped = restore(export(gm))
    profile = Profile.objects.get(campaign=copy.campaign)
    assert profile.notes == "\n\n".join(letter * 50_000 for letter in "abc") and not skipped
    assert profile.block == dict.fromkeys("abc", 10**7)
    assert Entry.objects.filter(campaign=copy.campaign).earliest("seq").created.year == 1970


def test_a_log_full_of_dice_is_never_in_memory_as_records(db):
    thrown = {"notation": "200d6", "total": 200, "dice": [{"sides": 6, "face": 1}] * 200}
    file = sent({**HEAD, "log": [{"text": "x", "dice": thrown}] * 100})
    read(CampaignFile, sent(LONG))
    tracemalloc.start()
    try:
        loaded, _ = read(CampaignFile, file)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(loaded.log) == 100 and peak < 4 * len(file)


@pytest.mark.parametrize("place", [b'"weather": [%s]', b'"log": [{"text": "x", "odd": [%s]}]'])
def test_what_would_take_too_much_memory_is_refused(db, place):
    file = sent(HEAD)[:-1] + b", " + place % (b'{"a":{}},' * 200_000 + b"1") + b"}"
    with pytest.raises(Refusal, match="MB of memory") as refused:
        restore(file)
    assert refused.value.status == 413
