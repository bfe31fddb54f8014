"""A campaign may hold more text than fits in memory, so a search reads only so much of it."""

import tracemalloc

import pytest

from campaigns.models import Mission, Note, Profile, Subject
from campaigns.seats import seating
from rules.common import matching
from rules.common.refusal import Refusal
from table.search import index
from table.search.queries import find

LONG, ROWS = "word " * 10_000, 400


def profile(campaign):
    subject = Subject.objects.create(campaign=campaign, kind="npc", name="Vex")
    return Profile(campaign=campaign, subject=subject, notes=LONG)


@pytest.mark.parametrize(
    "row",
    [
        lambda campaign: Note(campaign=campaign, text=LONG),
        lambda campaign: Mission(campaign=campaign, text=LONG),
        profile,
    ],
    ids=["notes", "missions", "people"],
)
def test_a_search_is_refused_before_it_has_read_everything(gm, owner, teammate, campaign, monkeypatch, row):
    # The first search of a process also indexes the rules, which is not what is measured here.
    find(teammate, "word")
    rows = [row(campaign) for _ in range(ROWS)]
    type(rows[0]).objects.bulk_create(rows, batch_size=50)
    monkeypatch.setattr(matching, "MAX_TEXT_BYTES", 2**20)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="too much text"):
            find(gm, "word")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < len(LONG) * ROWS / 3
    # The GM's prep counts for nothing in a player's search.
    assert find(owner, "spout lore")


def test_small_indexes_do_not_pile_up_on_a_busy_server(gm, monkeypatch):
    monkeypatch.setattr(index, "LEAST_INDEX_BYTES", matching.MAX_INDEX_BYTES // 2)

    def index_for(seat):
        with index.index_of(seat) as found:
            return found

    first = index_for(gm)
    assert index_for(gm) is first
    for name in ("Olive", "Theo"):
        index_for(seating.add_seat(gm.campaign, name))
    assert index_for(gm) is not first
