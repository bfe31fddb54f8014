"""The plain writes stand in for `Model.save`, so they must store just what it would."""

import pytest
from django.apps import apps
from django.db import DatabaseError, models
from django.db.models import signals
from django.forms import model_to_dict

from campaigns import storing
from campaigns.models import Entry


def entry(gm, seq):
    data = {"name": "Zoë “100%”", "dice": [1, None, True]}
    return Entry(campaign=gm.campaign, seq=seq, seat=gm, text="%s", data=data, quiet=True, created=gm.created)


def stored(row):
    return model_to_dict(Entry.objects.get(pk=row.pk), exclude=["id", "seq"])


def test_an_inserted_row_equals_a_saved_one(gm):
    ours, theirs = entry(gm, 1001), entry(gm, 1002)
    storing.insert(ours)
    theirs.save()
    assert stored(ours) == stored(theirs)
    assert Entry.objects.filter(pk=ours.pk, undo__isnull=True).exists()
    assert (ours._state.adding, ours._state.db) == (theirs._state.adding, theirs._state.db)


def test_an_update_writes_only_the_named_fields_of_its_own_row(gm):
    row, other = Entry.objects.bulk_create([entry(gm, 1001), entry(gm, 1002)])
    before = stored(row)
    row.seat, row.undo, row.text = None, [{"id": "a"}], "Not named"
    storing.update(row, {"seat_id", "undo"})
    assert stored(row) == {**before, "seat": None, "undo": [{"id": "a"}]}
    assert stored(other) == before


def test_updating_a_row_that_has_gone_is_a_fault(gm):
    with pytest.raises(DatabaseError):
        storing.update(entry(gm, 1001), {"text"})


def test_no_model_does_anything_on_saving_that_would_be_passed_over():
    for model in apps.get_models():
        assert model.save is models.Model.save and not model._meta.parents, model
        assert not signals.pre_save.has_listeners(model) and not signals.post_save.has_listeners(model), model
