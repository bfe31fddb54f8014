"""The roll tray, as its form posts."""

import pytest

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from campaigns.models import Entry, Todo
from characters.rolls.actions import Assist
from tests.support.cast import act, hero_north, make, sheet_of

VOLLEY = "umf/basic/volley"
WISE = {"toggles.wise": "umf/dedicated/deep-wisdom#0"}


@pytest.fixture
def hero(owner):
    return hero_north(owner)


@pytest.fixture
def send(owner_client, hero):
    def post(client=owner_client, **fields):
        return client.post(f"/ch/{hero}/roll", {"tray": "t1", "move": VOLLEY, **fields}, headers={"HX-Request": "true"})

    return post


def own(first, second, **more):
    return {"own_dice": "true", "shown.base0d6": first, "shown.base1d6": second, **more}


def the_roll():
    return Entry.objects.get(kind="roll")


def test_opening_and_toggling_rolls_nothing(owner_client, hero, send):
    assert "Wise die" in owner_client.get(f"/ch/{hero}/roll", {"stat": "wis"}).text
    assert "3d6" in send(**WISE).text
    assert not Entry.objects.filter(kind="roll").exists()


def test_a_double_tap_rolls_once(send):
    send(go="true")
    first = the_roll().data["public"]
    send(go="true")
    assert the_roll().data["public"] == first


def test_own_dice_wait_for_every_face(send):
    assert "Second die" in send(**{"own_dice": "true", "shown.base0d6": 4}).text
    assert not Entry.objects.filter(kind="roll").exists()
    send(**own(4, 3))
    assert the_roll().data["public"]["roll"]["total"] == 7


def test_a_late_bonus_takes_back_the_xp_for_a_miss(owner, hero, send):
    send(**own(3, 3))
    assert sheet_of(owner, hero).state.xp == 1
    send(**own(3, 3), talents="edge-1")
    assert (the_roll().data["public"]["roll"]["total"], sheet_of(owner, hero).state.xp) == (7, 0)


def test_a_late_signature_die_adds_only_that_die(send):
    send(go="true")
    before = [die["face"] for die in the_roll().data["public"]["roll"]["dice"]]
    send(**WISE)
    after = [die["face"] for die in the_roll().data["public"]["roll"]["dice"]]
    assert (after[:2], len(after)) == (before, 3)


def test_a_debility_marked_after_the_roll_does_not_change_it(owner, hero, send):
    send(**own(4, 3))
    act(owner, hero, "debility", name="weakened", marked=True)
    send(**own(4, 3), bonus=1)
    assert the_roll().data["public"]["roll"]["total"] == 8


def test_undo_returns_forward_ammo_and_the_complication(owner, hero, send):
    act(owner, hero, "forward", amount=1)
    before = sheet_of(owner, hero).state
    dice = own(4, 1, **WISE, **{"shown.umf/dedicated/deep-wisdom#0/0": 3, "toggles.f": "forward"})
    send(**dice)
    send(**dice, **{"chosen.weak": "weak:2"})
    spent = sheet_of(owner, hero)
    assert (spent.forward, [g.ammo for _, g in spent.gear if g.max_ammo], Todo.objects.count()) == (0, [1], 1)
    perform(owner, Undo(entry=the_roll().id))
    assert (sheet_of(owner, hero).state, Todo.objects.count()) == (before, 0)


def test_a_teammate_assists_from_their_own_phone(campaign, teammate, teammate_client, hero, send):
    make(teammate, name="Wren", playbook="fast")
    send(**own(1, 1))
    assert "Assist with" in teammate_client.get(f"/ch/{hero}/roll", {"entry": the_roll().id}).text
    teammate_client.post(f"{campaign.url}do", {"type": "assist", "entry": the_roll().id})
    assert the_roll().data["tray"]["dice"][2]["label"] == "Wren's Fast die"


def test_assisting_again_lends_the_same_die(teammate, send):
    wren = make(teammate, name="Wren", playbook="fast")
    send(**own(1, 1))
    for _ in range(2):
        perform(teammate, Assist(entry=the_roll().id))
    assert the_roll().data["choices"]["assist"] == [wren]


def test_a_teammate_cannot_roll_or_retotal(teammate_client, send):
    assert send(teammate_client, go="true").status_code == 403
    send(**own(1, 1))
    assert send(teammate_client, entry=the_roll().id, bonus=9).status_code == 403
    assert the_roll().data["public"]["roll"]["total"] == 2


def test_a_hurl_spends_hold_and_opens_volley(owner, owner_client, hero):
    act(owner, hero, "roll", move="Poltergeist", faces=[4, 4])
    hurl = {"type": "use", "step": "pool:poltergeist:2"}
    reply = owner_client.post(f"/ch/{hero}/do", hurl, headers={"HX-Request": "true"})
    assert (f'value="{VOLLEY}"' in reply.text, sheet_of(owner, hero).state.pools) == (True, {"poltergeist": 2})


def test_the_damage_shows_its_tags(send):
    reply = send(**own(4, 3), move="umf/minor/fire-point-blank")
    assert ", messy)" in reply.text
