"""A form that has been open for a while changes only what its user changed."""

import pytest

from campaigns.models import Campaign, Note, Profile
from tests.campaigns.people.verbs import add
from tests.support import cast
from tests.support.cast import HTMX, act, do, make, post, sheet_of


def on_sheet(client, hero, kind, /, **fields):
    reply = client.post(f"/ch/{hero}/do", {"type": kind, **fields}, headers=HTMX)
    assert reply.status_code == 200, reply.text


@pytest.mark.parametrize(
    ("fields", "numbers"),
    [
        ({"armor": 2}, (7, 12, 2)),
        ({"hp.max": 20}, (7, 20, 0)),
        ({"hp.max": 5}, (5, 5, 0)),
        ({"hp.value": 3}, (3, 12, 0)),
        ({"hp.value": "", "hp.max": ""}, (None, None, 0)),
    ],
)
def test_an_npcs_other_numbers_stay(gm, gm_client, fields, numbers):
    anna = add(gm, "Anna", hp={"max": 12})
    do(gm, "harm_person", subject=anna.id, amount=5)
    post(gm_client, gm.campaign, "edit_person", subject=anna.id, changed=list(fields), **fields)
    assert Profile.objects.values_list("hp", "hp_max", "armor").get() == numbers


def test_two_gms_each_close_a_path(gm, gm_client):
    for path, on in (("umf/vampire", True), ("umf/ghost", True), ("umf/psychic", True), ("umf/ghost", False)):
        ticked = {f"values.{path}": path} if on else {}
        post(gm_client, gm.campaign, "set_house_rule", setting="closed_paths", changed=f"values.{path}", **ticked)
    assert sorted(Campaign.objects.get().settings["closed_paths"]) == ["umf/psychic", "umf/vampire"]


def test_gear_keeps_a_name_that_was_changed_meanwhile(owner, owner_client):
    hero = make(owner)
    act(owner, hero, "write_gear", name="Rope", weight=1)
    key = next(key for key, gear in sheet_of(owner, hero).state.gear.items() if gear.name == "Rope")
    act(owner, hero, "write_gear", key=key, name="Silk rope", weight=2)
    on_sheet(owner_client, hero, "write_gear", key=key, name="Rope", max_uses=3, **{"was.name": "Rope"})
    gear = sheet_of(owner, hero).state.gear[key]
    assert (gear.name, gear.weight, gear.uses) == ("Silk rope", 2, 3)


def test_two_taps_on_one_more_add_two(owner, owner_client):
    hero = make(owner)
    for _ in range(2):
        on_sheet(owner_client, hero, "nudge_number", number="armor", amount=1)
    assert sheet_of(owner, hero).state.adjustments == {"armor": 2}


def test_heal_all_heals_what_was_lost_since_it_was_drawn(owner, owner_client):
    hero = make(owner)
    act(owner, hero, "heal", amount=-9)
    on_sheet(owner_client, hero, "heal", amount=4, fully=True)
    assert sheet_of(owner, hero).state.damage == 0


def test_a_trait_keeps_the_boxes_that_somebody_else_changed(kult_gm, browser_of):
    player = cast.owner(kult_gm.campaign)
    hero = make(player, archetype="detective")
    trait = {"kind": "advantage", "name": "Sixth Sense", "attribute": "soul", "strong": "You know.", "weak": "A hint."}
    act(player, hero, "write_trait", **trait)
    trait["move"] = next(key for key in sheet_of(player, hero).moves if "advantage/" in key)
    act(kult_gm, hero, "write_trait", **{**trait, "weak": "A bad feeling."})
    edit = {"strong": "You know it all.", "was.strong": "You know.", "changed": ["strong", "was.strong", "no.such.0"]}
    on_sheet(browser_of(player), hero, "write_trait", **{**trait, **edit})
    kult_gm.campaign.pack.refresh_from_db()
    roll = sheet_of(kult_gm, hero).moves[trait["move"]].move.roll
    assert (roll.strong.text, roll.weak.text) == ("You know it all.", "A bad feeling.")


def test_a_page_from_before_the_upgrade_overwrites_nothing(owner, owner_client):
    note = do(owner, "add_note", title="Clues", text="Newer").data["note"]
    reply = post(owner_client, owner.campaign, "edit_note", note=note, text="Older", version="0123456789ab")
    assert "reload the page" in reply.json()["error"]["message"]
    assert Note.objects.get().text == "Newer"


def test_undoing_a_merged_save_leaves_the_other_persons_words(owner, teammate):
    note = do(owner, "add_note", title="Clues", text="A key.", shared=True).data["note"]
    do(teammate, "edit_note", note=note, text="A brass key.", was={"text": "A key."})
    merged = do(owner, "edit_note", note=note, text="A key.\nA map.", was={"text": "A key."})
    assert Note.objects.get().text == "A brass key.\nA map."
    do(owner, "undo", entry=merged.id)
    assert Note.objects.get().text == "A brass key."
