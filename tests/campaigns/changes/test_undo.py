import copy
import json

import pytest
from django.apps.registry import Apps
from django.db import models
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.changes.actions import Undo
from campaigns.changes.difference import steps, take_back
from campaigns.changes.perform import Action, perform
from campaigns.changes.snapshots import fill, snapshot
from campaigns.models import Campaign, Entry, Subject, Thread, Todo
from rules.common.refusal import Refusal
from rules.models import Move
from tests.support.factories import MoveFactory, SubjectFactory, ThreadFactory, TodoFactory


def act(seat, script):
    class Scripted(Action):
        def apply(self, change):
            change.log("Something happens.")
            script(change)

    return perform(seat, Scripted())


def undo(seat, entry):
    return perform(seat, Undo(entry=entry.id))


def setting(**values):
    def script(change):
        change.campaign.settings.update(values)
        change.save(change.campaign)

    return script


def settings_of(campaign):
    return Campaign.objects.get(pk=campaign.pk).settings


keys = st.sampled_from("abc")
leaves = st.none() | st.booleans() | st.integers(-2, 2) | st.sampled_from(["", "x"])
values = st.recursive(leaves, lambda inner: st.lists(st.integers(0, 2), max_size=2) | st.dictionaries(keys, inner))
documents = st.dictionaries(keys, values)
counts = st.dictionaries(keys, st.integers(-9, 9))


def typed(value):
    return {key: typed(inner) for key, inner in value.items()} if isinstance(value, dict) else (type(value), value)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(documents, documents)
def test_any_change_taken_back_leaves_the_document_exactly_as_it_was(before, after):
    state = {"data": copy.deepcopy(after)}
    take_back(state, list(steps({"data": before}, {"data": after})))
    assert typed(state["data"]) == typed(before)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(counts, counts, counts)
def test_taking_back_a_count_keeps_what_came_later(first, second, third):
    state = {"data": dict(third)}
    take_back(state, list(steps({"data": first}, {"data": second})))
    for key in "abc":
        assert state["data"].get(key, 0) == first.get(key, 0) + third.get(key, 0) - second.get(key, 0)


def test_undo_keeps_a_later_change_to_the_same_number(gm, owner, campaign):
    act(gm, setting(hp=10))
    hit = act(owner, setting(hp=7))
    act(gm, setting(hp=5, note="bleeding"))
    undone = undo(owner, hit)
    assert settings_of(campaign) == {"hp": 8, "note": "bleeding"}
    assert (undone.quiet, undone.amends_id, undone.undo) == (True, hit.id, None)
    assert Entry.objects.get(pk=hit.id).undone


def test_undo_refuses_to_wipe_a_later_text_and_changes_nothing(gm, campaign):
    first = act(gm, setting(hp=3, note="one"))
    act(gm, setting(note="two"))
    with pytest.raises(Refusal, match="changed again") as refusal:
        undo(gm, first)
    assert refusal.value.status == 409
    assert settings_of(campaign) == {"hp": 3, "note": "two"}


def test_only_the_actor_or_a_gm_undoes_and_only_once(gm, owner, teammate, stranger):
    entry = act(owner, setting(hp=1))
    for seat, status in ((teammate, 403), (stranger, 404)):
        with pytest.raises(Refusal) as refusal:
            undo(seat, entry)
        assert refusal.value.status == status
    undo(gm, entry)
    with pytest.raises(Refusal, match="already"):
        undo(owner, entry)


def test_undo_inherits_the_audience(gm, owner):
    undo(gm, act(gm, lambda change: change.log("The butler did it.", audience="gm")))
    assert not Entry.objects.visible_to(owner).exists()


def test_a_deleted_row_returns_with_its_cascades_and_links(gm, campaign):
    npc = SubjectFactory(campaign=campaign, name="Mara", revealed=True)
    TodoFactory(campaign=campaign, subject=npc, text="Stat her")
    ThreadFactory(campaign=campaign, about=npc, text="Mara's debt")
    mention = act(gm, lambda change: change.log("Mara waves.", subject=npc))
    before = [list(model.objects.values()) for model in (Subject, Todo, Thread)]
    deletion = act(gm, lambda change: (change.log("Mara is gone.", subject=npc), change.delete(npc)))
    assert (Todo.objects.count(), Thread.objects.get().about_id) == (0, None)
    assert {"todos", "threads", "subjects"} <= set(deletion.topics)
    undo(gm, deletion)
    assert [list(model.objects.values()) for model in (Subject, Todo, Thread)] == before
    assert Entry.objects.get(pk=mention.id).subject_id == npc.id


def test_deleting_a_hidden_subject_does_not_reveal_threads_about_it(gm, owner, campaign):
    npc = SubjectFactory(campaign=campaign, name="The mole")
    ThreadFactory(campaign=campaign, about=npc, text="The mole is listening")
    act(gm, lambda change: change.delete(npc))
    assert Thread.objects.exists()
    assert not Thread.objects.visible_to(owner).exists()


def test_a_row_does_not_return_to_a_parent_that_has_gone(gm, campaign):
    npc = SubjectFactory(campaign=campaign)
    todo = TodoFactory(campaign=campaign, subject=npc, text="Stat her")
    first = act(gm, lambda change: change.delete(todo))
    act(gm, lambda change: change.delete(npc))
    with pytest.raises(Refusal, match="Bring that back first"):
        undo(gm, first)


def test_a_created_row_goes_unless_something_came_to_depend_on_it(gm):
    def make(change):
        npc = change.create(Subject(kind="npc", name="Mara"))
        change.create(Todo(subject=npc, text="Stat her"))
        change.log("Mara arrives.", subject=npc)

    made = act(gm, make)
    tie = act(gm, lambda change: change.create(Thread(about=Subject.objects.get(), text="Her debt")))
    with pytest.raises(Refusal, match="tied to that since"):
        undo(gm, made)
    undo(gm, tie)
    undo(gm, made)
    assert (Subject.objects.count(), Todo.objects.count()) == (0, 0)


def test_settle_has_the_last_word(gm, campaign, monkeypatch):
    monkeypatch.setattr(Campaign, "settle", lambda row: row.settings.update(hold=max(0, row.settings["hold"])), False)
    gain = act(gm, setting(hold=3))
    act(gm, setting(hold=1))
    undo(gm, gain)
    assert settings_of(campaign) == {"hold": 0}


def test_redo_replaces_an_entrys_difference(owner, campaign):
    miss = act(owner, setting(xp=1))

    def retotal(change):
        entry = Entry.objects.get(pk=miss.id)
        change.reopen(entry)
        setting(hold=2)(change)
        entry.text = "A hit after all."

    amendment = act(owner, retotal)
    assert settings_of(campaign) == {"hold": 2}
    assert (amendment.quiet, amendment.undo, amendment.amends_id) == (True, None, miss.id)
    assert Entry.objects.get(pk=miss.id).text == "A hit after all."
    undo(owner, miss)
    assert settings_of(campaign) == {}


def test_homebrew_and_its_undo_each_give_the_pack_a_new_revision(gm):
    def write(key):
        entry = act(gm, lambda change: change.create(MoveFactory.build(pack=change.homebrew(), key=key)))
        return entry, gm.campaign.pack.revision

    (_, first), (entry, second) = write("homebrew/tricks/one"), write("homebrew/tricks/two")
    undo(gm, entry)
    assert len({first, second, gm.campaign.pack.revision}) == 3
    assert [move.key for move in Move.objects.filter(pack=gm.campaign.pack)] == ["homebrew/tricks/one"]


def test_binary_and_time_fields_survive_a_snapshot():
    class Stored(models.Model):
        picture, taken = models.BinaryField(), models.DateTimeField()

        class Meta:
            app_label, apps = "scratch", Apps()

    before, after = Stored(id=1, picture=b"\x00\xff", taken=timezone.now()), Stored()
    fill(after, json.loads(json.dumps(snapshot(before))))
    assert (bytes(after.picture), after.taken) == (before.picture, before.taken)


def test_only_a_models_counters_move_by_their_difference():
    hit, state = list(steps({"hp": 10}, {"hp": 7})), {"hp": 5}
    with pytest.raises(Refusal):
        take_back(state, hit)
    take_back(state, hit, ("hp",))
    assert state == {"hp": 8}
