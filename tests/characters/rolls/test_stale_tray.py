"""A tray sends the controls that were changed, and what others have done to the roll stays."""

import pytest

from campaigns.models import Entry
from tests.support import cast
from tests.support.cast import HTMX, act, do, hero_north, make, sheet_of

WISE = "umf/dedicated/deep-wisdom#0"


def change(client, entry, changes, **more):
    fields = {"entry": entry.id, "move": entry.data["tray"]["move"], "own_dice": True, **more}
    fields |= {"changed": ["", *changes, *more.get("changed", ())]}
    reply = client.post(f"/ch/{entry.subject_id}/roll", {**fields, **changes}, headers=HTMX)
    assert reply.status_code == 200, reply.text
    entry.refresh_from_db()
    return reply


@pytest.fixture
def volley(owner):
    return act(owner, hero_north(owner), "roll", move="Volley", stat="wis", faces=[3, 3])


def labels(entry):
    return [die.get("label", "die") for die in entry.data["tray"]["dice"]]


def test_a_friends_die_survives_a_change(owner_client, teammate, volley):
    make(teammate, name="Wren", playbook="fast")
    do(teammate, "assist", entry=volley.id)
    change(owner_client, volley, {"bonus": 1})
    assert labels(volley) == ["die", "die", "Wren's Fast die"]
    assert (volley.data["tray"]["stat"], volley.data["choices"]["bonus"]) == ("wis", 1)


def test_a_second_tap_on_roll_changes_nothing_that_came_between(owner, owner_client, teammate):
    hero = hero_north(owner)
    make(teammate, name="Wren", playbook="fast")
    fields = {"tray": "t1", "move": "umf/basic/volley", "go": "true", "changed": ["", "go"]}
    owner_client.post(f"/ch/{hero}/roll", fields, headers=HTMX)
    do(teammate, "assist", entry=Entry.objects.get(kind="roll").id)
    owner_client.post(f"/ch/{hero}/roll", fields, headers=HTMX)
    assert labels(Entry.objects.get(kind="roll"))[2:] == ["Wren's Fast die"]


def test_the_gms_pick_survives_a_change_and_gives_way_to_another_pick(kult_gm, browser_of):
    player = cast.owner(kult_gm.campaign)
    hero = make(player, archetype="detective", attributes={"fortitude": 0})
    rolled = act(player, hero, "roll", move="Endure Injury", faces=[6, 6])
    change(browser_of(kult_gm), rolled, {"chosen.weak": "weak:2"})
    change(browser_of(player), rolled, {"bonus": 1})
    assert len(sheet_of(player, hero).state.wounds) == 1
    change(browser_of(player), rolled, {"chosen.weak": "weak:0"})
    assert (rolled.data["choices"]["chosen"], sheet_of(player, hero).state.wounds) == (["weak:0"], {})


def test_two_peoples_ticks_add_up_and_a_repeat_counts_once(owner, owner_client, gm_client):
    rolled = act(owner, make(owner), "roll", move="Discern Realities", faces=[6, 6])
    for client, key in ((owner_client, "strong:0"), (gm_client, "strong:2"), (owner_client, "strong:0")):
        change(client, rolled, {f"chosen.{key}~0": key})
    assert rolled.data["choices"]["chosen"] == ["strong:0", "strong:2"]
    change(owner_client, rolled, {}, changed=["chosen.strong:0~0"])
    assert rolled.data["choices"]["chosen"] == ["strong:2"]


def test_a_programs_signature_die_can_be_unticked(owner, owner_client):
    rolled = act(owner, hero_north(owner), "roll", move="Volley", signature=True, faces=[1, 1, 6])
    (key,) = (one["key"] for one in rolled.data["tray"]["toggles"] if one.get("times"))
    change(owner_client, rolled, {}, changed=[f"toggles.{key}~0"])
    assert labels(rolled) == ["die", "die"]


def test_a_change_that_waits_for_a_real_die_is_sent_again_with_its_face(owner_client, volley):
    switch = next(one["key"] for one in volley.data["tray"]["toggles"] if one["kind"] == "die")
    name = f"toggles.{switch}~0"
    asking = change(owner_client, volley, {name: switch})
    assert f'name="changed" value="{name}"' in asking.text and len(labels(volley)) == 2
    change(owner_client, volley, {name: switch, f"shown.{WISE}/0": 6})
    assert [die["face"] for die in volley.data["tray"]["dice"]] == [3, 3, 6]


def test_an_open_tray_says_that_its_roll_was_undone(owner, owner_client, volley):
    do(owner, "undo", entry=volley.id)
    assert "has been undone" in owner_client.get(f"/ch/{volley.subject_id}/roll", {"entry": volley.id}).text


@pytest.mark.parametrize("names", [["toggles.x~99"], ["chosen." + "x" * 300 + "~0"]])
def test_a_change_past_a_rolls_limits_is_refused(owner_client, volley, names):
    fields = {"entry": volley.id, "changed": names, **dict.fromkeys(names, "x")}
    assert owner_client.post(f"/ch/{volley.subject_id}/roll", fields, headers=HTMX).status_code == 422
