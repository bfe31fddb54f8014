"""Undo and changed rolls, after something has happened to another character or to a limit."""

import pytest

from campaigns.changes.perform import perform
from campaigns.models import Entry, Note, Profile
from characters.rolls.actions import Retotal
from rules.common.refusal import Refusal
from rules.engine.rolls.resolve import Roll
from tests.campaigns.people.verbs import add
from tests.support.cast import act, do, make, sheet_of

UP, SHARE = "pool:fate:0", "button:umf/lucky/share-the-luck:0"


@pytest.fixture
def hero(owner):
    return make(owner)


@pytest.fixture
def lucky(teammate):
    wren = make(teammate, "Lucky", "Thief of Fate", "Share the Luck", name="Wren")
    act(teammate, wren, "hold", id="fate", amount=1)
    return wren


@pytest.fixture
def missed(owner, hero):
    return act(owner, hero, "roll", move="Spout Lore", faces=[1, 1])


@pytest.fixture
def shift(teammate, lucky, hero, missed):
    return lambda step: act(teammate, lucky, "use", step=step, answers={f"{step}~who": hero, f"{step}~mark": "dazed"})


def band(entry):
    return Entry.objects.get(pk=entry.pk).data["tray"]["band"]


def fate(seat, lucky):
    return sheet_of(seat, lucky).counter("fate").value


def test_a_roll_is_changed_and_undone_after_its_helper_was_deleted(owner, teammate, lucky, missed, shift):
    shift(UP)
    deleted = do(teammate, "delete_character", character=lucky)
    perform(owner, Retotal(entry=missed.id, roll=Roll(bonus=4)))
    assert band(missed) == "strong"
    do(owner, "undo", entry=missed.id)
    do(teammate, "undo", entry=deleted.id)
    assert fate(teammate, lucky) == 1


def test_a_helper_who_was_deleted_while_the_roll_changed_has_paid_once(owner, teammate, lucky, missed, shift):
    shift(UP)
    deleted = do(teammate, "delete_character", character=lucky)
    perform(owner, Retotal(entry=missed.id, roll=Roll(bonus=1)))
    do(teammate, "undo", entry=deleted.id)
    perform(owner, Retotal(entry=missed.id, roll=Roll()))
    assert (band(missed), fate(teammate, lucky)) == ("weak", 0)


def test_the_end_of_a_session_is_undone_after_one_of_the_party_was_deleted(gm, hero, lucky):
    ended = do(gm, "end_session", answers=[True, True, False])
    deleted = do(gm, "delete_character", character=lucky)
    do(gm, "undo", entry=ended.id)
    do(gm, "undo", entry=deleted.id)
    assert [sheet_of(gm, one).state.xp for one in (hero, lucky)] == [0, 0]


def test_a_change_to_nobody_but_a_deleted_character_waits_for_them(gm, hero):
    hit = act(gm, hero, "damage", amount=3)
    do(gm, "delete_character", character=hero)
    with pytest.raises(Refusal, match="no longer here"):
        do(gm, "undo", entry=hit.id)


def test_a_roll_is_undone_after_its_helpers_debility_has_healed(owner, teammate, lucky, missed, shift):
    shift(SHARE)
    act(teammate, lucky, "debility", name="dazed", marked=False)
    do(owner, "undo", entry=missed.id)
    assert (Entry.objects.get(pk=missed.pk).undone, sheet_of(owner, lucky).state.debilities) == (True, {})


def test_fate_gained_after_one_shift_pays_for_another(owner, teammate, lucky, missed, shift):
    shift(UP)
    act(teammate, lucky, "hold", id="fate", amount=1)
    shift(UP)
    assert (band(missed), fate(owner, lucky)) == ("strong", 0)
    perform(owner, Retotal(entry=missed.id, roll=Roll(bonus=1)))
    assert (band(missed), fate(owner, lucky)) == ("strong", 0)
    do(teammate, "withdraw_shift", entry=missed.id)
    assert (band(missed), fate(owner, lucky)) == ("weak", 1)
    do(owner, "undo", entry=missed.id)
    assert fate(owner, lucky) == 2


def test_hits_count_in_full_once_a_mistaken_maximum_is_undone(gm, hero):
    most = sheet_of(gm, hero).max_hp
    mistake = act(gm, hero, "numbers", adjustments={"max_hp": 10 - most})
    hit = act(gm, hero, "damage", amount=15, ignores_armor=True)
    do(gm, "undo", entry=mistake.id)
    assert sheet_of(gm, hero).hp == most - 15
    do(gm, "undo", entry=hit.id)
    assert sheet_of(gm, hero).hp == most


def test_healing_under_a_mistaken_maximum_heals_no_more_than_it_said(gm, hero):
    most = sheet_of(gm, hero).max_hp
    act(gm, hero, "damage", amount=15, ignores_armor=True)
    mistake = act(gm, hero, "numbers", adjustments={"max_hp": 5 - most})
    act(gm, hero, "heal", amount=3)
    assert sheet_of(gm, hero).hp == 3
    do(gm, "undo", entry=mistake.id)
    assert sheet_of(gm, hero).hp == most - 12


def test_a_maximum_that_was_typed_again_stays_the_limit(gm, hero):
    most = sheet_of(gm, hero).max_hp
    mistake, _ = (act(gm, hero, "numbers", adjustments={"max_hp": by}) for by in (10, 5))
    act(gm, hero, "damage", amount=most + 2, ignores_armor=True)
    do(gm, "undo", entry=mistake.id)
    assert sheet_of(gm, hero).hp == 3


def test_an_npc_heals_in_full_once_a_mistaken_maximum_is_undone(gm):
    npc = add(gm, "Vex", hp={"value": 5, "max": 19}).id
    mistake = do(gm, "edit_person", subject=npc, hp={"value": 5, "max": 9})
    do(gm, "heal_person", subject=npc, amount=10)
    do(gm, "undo", entry=mistake.id)
    assert Profile.objects.values_list("hp", "hp_max").get() == (15, 19)


def test_a_player_cannot_undo_their_edit_of_a_note_that_has_been_hidden(gm, owner):
    note = do(gm, "add_note", title="Leads", text="The docks", shared=True).data["note"]
    edit = do(owner, "edit_note", note=note, text="The docks, at night")
    hiding = do(gm, "edit_note", note=note, shared=False)
    with pytest.raises(Refusal, match="out of your sight"):
        do(owner, "undo", entry=edit.id)
    do(gm, "undo", entry=hiding.id)
    do(owner, "undo", entry=edit.id)
    assert Note.objects.get().text == "The docks"
