"""Undo's own account of a deletion agrees with what Django then deletes and unlinks."""

from django.apps import apps
from django.db import models

from campaigns.changes.snapshots import Cascade, snapshot
from campaigns.models import Row
from tests.support import factories as make


def everything():
    kinds = (model for model in apps.get_models() if issubclass(model, Row))
    return {row: snapshot(row) for model in kinds for row in model.objects.all()}


def test_the_fallout_is_just_what_a_deletion_changes(gm, owner):
    here = {"campaign": gm.campaign}
    hero = make.SheetNoteFactory(**here).character.subject
    npc = make.ProfileFactory(**here).subject
    make.RelationFactory(source=hero, target=npc, **here)
    for about in (hero, npc):
        make.ThreadFactory(owner=hero, about=about, **here)
        make.ThreadFactory(about=about, **here)
    make.EntryFactory(subject=hero, **here)
    before, cascade = everything(), Cascade(hero)
    going = set(cascade.rows())
    cut = {(row, field.attname) for field, rows in cascade.unlinked() for row in rows}
    type(hero).objects.filter(pk=hero.pk).delete()
    after = everything()
    assert going == before.keys() - after.keys()
    assert cut == {(row, name) for row, state in after.items() for name in state if state[name] != before[row][name]}
    assert (len(going), len(cut)) == (6, 2)


def test_every_foreign_key_is_one_that_undo_can_follow():
    fields = (field for model in apps.get_models() for field in model._meta.concrete_fields)
    assert {field.remote_field.on_delete for field in fields if field.is_relation} == {models.CASCADE, models.SET_NULL}
