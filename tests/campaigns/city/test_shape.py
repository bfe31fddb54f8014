"""The city's facts through moves, merges, deletions and undo."""

import pytest

from campaigns.models import (
    Alias,
    Clock,
    Entry,
    Goal,
    Map,
    Membership,
    Pin,
    Profile,
    Remark,
    Subject,
    Turf,
    Whereabouts,
)
from campaigns.web.address import url
from rules.common.refusal import Refusal
from tests.campaigns.city.verbs import add_map, fact
from tests.campaigns.people.verbs import add
from tests.support.cast import do

MODELS = (Alias, Whereabouts, Membership, Turf, Goal, Clock, Remark, Map, Pin)


def stored():
    return [list(model.objects.order_by("id").values()) for model in MODELS]


def inside():
    return dict(Whereabouts.objects.values_list("subject__name", "place__name"))


def put(gm, subject, place):
    return do(gm, "set_whereabouts", subject=subject.id, place=place.id)


@pytest.fixture
def nest(gm):
    """The cellar is in the bar, which is in the Loop."""
    loop, bar, cellar = (add(gm, name, kind="place", revealed=True) for name in ("Loop", "Bar", "Cellar"))
    put(gm, bar, loop)
    put(gm, cellar, bar)
    return loop, bar, cellar


def faction(gm, name, member, place, role):
    made = add(gm, name, kind="faction")
    do(gm, "add_member", faction=made.id, subject=member.id, role=role)
    do(gm, "add_turf", faction=made.id, place=place.id)
    do(gm, "set_goal", faction=made.id, text=f"{name} must win.")
    do(gm, "set_clock", faction=made.id, size=4)
    return made


def test_a_place_cannot_be_put_inside_itself(gm, nest):
    loop, _, cellar = nest
    before = stored()
    for place, words in ((loop, "Loop can't be inside itself"), (cellar, "Cellar is inside Loop")):
        with pytest.raises(Refusal, match=words):
            put(gm, loop, place)
    assert stored() == before


def test_undo_cannot_put_a_place_inside_itself(gm, nest):
    loop, bar, _ = nest
    moved = put(gm, bar, add(gm, "Harbor", kind="place"))
    put(gm, loop, bar)
    with pytest.raises(Refusal, match="inside itself"):
        do(gm, "undo", entry=moved.id)
    assert inside() == {"Cellar": "Bar", "Bar": "Harbor", "Loop": "Bar"}


def test_a_deleted_place_comes_back_and_leaves_whoever_has_moved_since(gm, nest):
    loop, bar, cellar = nest
    anna = add(gm, "Anna")
    put(gm, anna, bar)
    deleted = do(gm, "delete_person", subject=bar.id)
    assert inside() == {}
    put(gm, cellar, loop)
    do(gm, "undo", entry=deleted.id)
    assert inside() == {"Bar": "Loop", "Anna": "Bar", "Cellar": "Loop"}


@pytest.mark.parametrize(("gone", "kept"), [(0, 2), (2, 0), (0, 1), (1, 0), (1, 2), (2, 1)])
def test_merging_places_that_hold_one_another_makes_no_ring_and_is_undone(gm, nest, gone, kept):
    before = stored()
    merged = do(gm, "merge_people", subject=nest[gone].id, into=nest[kept].id)
    assert len(inside()) == 1
    assert not any(one.id in Whereabouts.around(one.id) for one in nest)
    do(gm, "undo", entry=merged.id)
    assert stored() == before


def test_merged_factions_keep_what_there_is_no_room_for_in_the_notes(gm, nest):
    anna = add(gm, "Anna")
    crew, twin = faction(gm, "Crew", anna, nest[0], "Cook"), faction(gm, "Twin", anna, nest[1], "Spy")
    before = stored()
    merged = do(gm, "merge_people", subject=twin.id, into=crew.id)
    assert list(Membership.objects.values_list("faction", "role")) == [(crew.id, "Cook")]
    assert (Turf.objects.filter(faction=crew).count(), Alias.objects.get(subject=crew).name) == (2, "Twin")
    assert all(words in Profile.objects.get(subject=crew).notes for words in ("(Spy)", "Twin must win.", "0 of 4"))
    do(gm, "undo", entry=merged.id)
    assert stored() == before


def test_a_merge_brings_out_no_fact_that_only_its_subject_was_hiding(gm, owner, nest):
    anna, mole = add(gm, "Anna", revealed=True), add(gm, "The mole")
    crew, chart = add(gm, "Crew", kind="faction", revealed=True), add_map(gm, "Downtown")
    do(gm, "reveal", id=chart.id, to="all")
    fact(gm, Whereabouts, "set_whereabouts", to="all", subject=mole.id, place=nest[0].id)
    fact(gm, Membership, "add_member", to="all", faction=crew.id, subject=mole.id)
    fact(gm, Pin, "add_pin", to="all", map=chart.id, x=0, y=0, opens=mole.id)
    do(gm, "merge_people", subject=mole.id, into=anna.id)
    for model in (Alias, Whereabouts, Membership, Pin):
        assert [model.objects.visible_to(seat).filter(subject=anna).count() for seat in (gm, owner)] == [1, 0]


def test_a_move_is_secret_and_the_players_pages_drop_the_old_place(gm, owner, nest):
    anna = add(gm, "Anna", revealed=True)
    fact(gm, Whereabouts, "set_whereabouts", to="all", subject=anna.id, place=nest[0].id)
    moved = put(gm, anna, nest[1])
    heard = Entry.objects.visible_to(owner).filter(seq__gte=moved.seq)
    assert [(entry.text, "city" in entry.changed) for entry in heard] == [("Something has changed.", True)]
    assert not Whereabouts.objects.visible_to(owner).exists()
    do(gm, "undo", entry=moved.id)
    assert Whereabouts.objects.visible_to(owner).get().place == nest[0]


def test_a_pin_on_a_deleted_map_gets_a_plain_answer_and_all_pins_come_back(gm, nest):
    city, cellar = add_map(gm, "City"), add_map(gm, "Cellar")
    pin = fact(gm, Pin, "add_pin", map=cellar.id, x=0.5, y=0.5, opens=nest[2].id)
    do(gm, "add_pin", map=city.id, x=0.5, y=0.5, opens=cellar.id)
    before = stored()
    deleted = do(gm, "delete_map", map=cellar.id)
    for action, fields in (("add_pin", {"map": cellar.id, "name": "Stairs"}), ("move_pin", {"pin": pin})):
        with pytest.raises(Refusal, match="under Recently deleted"):
            do(gm, action, x=0, y=0, **fields)
    assert not Subject.objects.filter(name="Stairs").exists()
    do(gm, "undo", entry=deleted.id)
    assert stored() == before


def test_the_tv_shows_one_map_until_a_scene_is_staged(gm, spectator, browser_of):
    tv = browser_of(spectator)
    for name in ("Uptown", "Downtown"):
        do(gm, "show_map", map=add_map(gm, name).id)
    shown = tv.get(f"{gm.campaign.url}watch", follow=True).text
    assert ('data-name="Downtown"' in shown, 'data-name="Uptown"' in shown) == (True, False)
    assert 'data-moment="reveal"' not in shown
    do(gm, "add_scene", place_name="The Heron", stage=True)
    assert "data-map=" not in tv.get(f"{gm.campaign.url}watch", follow=True).text


def test_each_clock_is_offered_once_between_sessions(gm, gm_client, owner_client, nest):
    crew = faction(gm, "Crew", add(gm, "Anna"), nest[0], "Cook")
    do(gm, "start_session")
    assert "Advance the clock" not in gm_client.get(f"{gm.campaign.url}end-session").text
    do(gm, "end_session", answers=[False] * 3)
    for page in ("end-session", "start-session"):
        assert "Advance the clock of Crew" in gm_client.get(gm.campaign.url + page).text
    assert "Crew" not in owner_client.get(f"{gm.campaign.url}end-session").text
    taken = do(gm, "advance_clock", faction=crew.id, after=1)
    with pytest.raises(Refusal, match="advanced already"):
        do(gm, "advance_clock", faction=crew.id, after=1)
    do(gm, "advance_clock", faction=crew.id, amount=12)
    do(gm, "undo", entry=taken.id)
    assert Clock.objects.values_list("filled", "advanced_after").get() == (4, None)


def test_a_players_note_is_theirs_and_the_gms_until_they_share_it(gm, owner, teammate):
    anna = add(gm, "Anna", revealed=True)
    note = fact(owner, Remark, "add_remark", subject=anna.id, text="She limps.")

    def readers():
        return [Remark.objects.visible_to(seat).exists() for seat in (gm, owner, teammate)]

    assert readers() == [True, True, False]
    do(owner, "edit_remark", remark=note, shared=True)
    assert readers() == [True, True, True]
    with pytest.raises(Refusal, match="Only whoever wrote"):
        do(teammate, "edit_remark", remark=note, text="She runs.")
    do(gm, "reveal", id=anna.id, to="gm")
    assert readers() == [True, False, False]


def test_one_action_on_many_rows_is_all_or_nothing_and_one_undo(gm, owner, hero, nest):
    loop, bar, _ = nest
    ghouls = [add(gm, f"Ghoul {number}", tags="dead").id for number in (1, 2)]
    do(gm, "change_many", ids=ghouls, verb="tag", text="Dead, hungry")
    do(gm, "change_many", ids=ghouls, verb="move", target=bar.id)
    assert set(Profile.objects.filter(subject__in=ghouls).values_list("tags", flat=True)) == {"dead, hungry"}
    with pytest.raises(Refusal, match="Bar is inside Loop"):
        do(gm, "change_many", ids=[add(gm, "Anna").id, loop.id], verb="move", target=bar.id)
    assert "Anna" not in inside()
    told = do(gm, "change_many", ids=ghouls, verb="reveal", to=[hero.id], with_whereabouts=True)
    assert Whereabouts.objects.visible_to(owner).count() == 2
    do(gm, "undo", entry=told.id)
    assert not Subject.objects.visible_to(owner).filter(pk__in=ghouls).exists()
    before = stored()
    deleted = do(gm, "change_many", ids=[*ghouls, bar.id], verb="delete")
    assert inside() == {}
    do(gm, "undo", entry=deleted.id)
    assert stored() == before


def test_a_new_pin_offers_the_open_dossier_until_that_has_one(gm, gm_client):
    city, pub = add_map(gm, "City"), add(gm, "The pub", kind="place")
    address = f"{url('new_pin', gm.campaign_id, city.id)}?at={pub.id}"
    assert f'value="{pub.id}" selected' in gm_client.get(address).text
    for name in ("The pier", ""):
        do(gm, "add_pin", map=city.id, x=0.5, y=0.5, opens=pub.id, offered=pub.id, name=name)
    assert sorted(pin.subject.name for pin in Pin.objects.all()) == ["The pier", "The pub"]
    assert " selected" not in gm_client.get(address).text
