"""Merging or deleting someone takes the same few queries however long their history is, and can be undone."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Entry, Profile, Subject
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import add
from tests.support.cast import do
from tests.support.factories import EntryFactory


def with_history(gm, entries, name="Anna"):
    person = add(gm, name)
    Entry.objects.bulk_create(EntryFactory.build_batch(entries, campaign=gm.campaign, subject=person), batch_size=1000)
    return person


def history(person):
    return set(Entry.objects.filter(subject=person.id, seq__gte=1_000_000).values_list("id", flat=True))


@pytest.mark.parametrize("kind", ["merge_people", "delete_person"])
@pytest.mark.parametrize("entries", [600, pytest.param(66_000, marks=pytest.mark.slow)])
def test_a_long_history_costs_no_more_queries_and_comes_back(gm, kind, entries):
    counts = []
    for size in (2, entries):
        gone, kept = with_history(gm, size), with_history(gm, 3)
        theirs, ours = history(gone), history(kept)
        with CaptureQueriesContext(connection) as made:
            entry = do(gm, kind, subject=gone.id, **({"into": kept.id} if kind == "merge_people" else {}))
        counts.append(len(made))
        assert history(kept) == (ours | theirs if kind == "merge_people" else ours)
        do(gm, "undo", entry=entry.id)
        assert (history(gone), history(kept)) == (theirs, ours)
    assert counts[0] == counts[1]


def test_two_merges_in_a_chain_are_undone_last_first(gm):
    first, second, third = (with_history(gm, 2) for _ in range(3))
    before = [history(one) for one in (first, second, third)]
    earlier = do(gm, "merge_people", subject=first.id, into=second.id)
    later = do(gm, "merge_people", subject=second.id, into=third.id)
    with pytest.raises(Refusal, match="later change first"):
        do(gm, "undo", entry=earlier.id)
    for entry in (later, earlier):
        do(gm, "undo", entry=entry.id)
    assert [history(one) for one in (first, second, third)] == before


def test_a_merge_that_no_export_could_carry_is_refused(gm):
    gone, kept = add(gm, "Anna", notes="x"), add(gm, "Anne", notes="y")
    Profile.objects.update(notes="n" * 500_000)
    with pytest.raises(Refusal, match="Notes would run past 1,000,000"):
        do(gm, "merge_people", subject=gone.id, into=kept.id)
    assert Subject.objects.count() == 2
