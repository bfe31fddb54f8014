"""Faults that people report in other sheets and campaign tools, where no browser is needed to show them."""

import re

import pytest

from campaigns.missions.queries import board_for
from campaigns.models import Entry, Subject
from characters.rolls.views import OWN_DICE_COOKIE
from tests.support import cast
from tests.support.cast import HTMX, do


def test_a_move_that_the_gm_allowed_survives_levelling(gm, owner):
    hero, move = cast.hero_north(owner), "umf/investigator/tough-minded"
    assert cast.sheet_of(owner, hero).moves[move].problem == "Needs level 6"
    cast.act(gm, hero, "approve_move", move="Tough-Minded")
    cast.act(owner, hero, "xp", amount=8)
    cast.act(owner, hero, "level_up", score="con", moves=["umf/investigator/expert-witness"])
    sheet = cast.sheet_of(owner, hero)
    assert (sheet.state.level, sheet.moves[move].pending, list(sheet.warnings())) == (2, False, [])


def test_someone_named_in_a_mission_is_unknown_until_revealed(gm, campaign, owner_client):
    def seen():
        pages = (f"{campaign.url}{path}" for path in ("people", "ties", "journal", "log", "search?q=anna"))
        return [page for page in pages if "Anna Forth" in owner_client.get(page).text]

    do(gm, "drop_in_mission", source="umf/the-revelation")
    assert board_for(gm).current and not seen()
    do(gm, "edit_person", subject=Subject.objects.get(name="Anna Forth").id, revealed=True)
    assert {f"{campaign.url}people", f"{campaign.url}search?q=anna"} <= set(seen())


def test_getting_in_takes_no_mail(client, mailoutbox, campaign):
    for page in ("/", f"/join/{campaign.join_code}"):
        assert not re.search('type="(email|password)"', client.get(page).text)
    client.post(f"/join/{campaign.join_code}/seat", {"name": "Nia"}, headers=HTMX)
    assert client.get(f"{campaign.url}party").status_code == 200
    assert not mailoutbox


@pytest.mark.parametrize(("own_dice", "rolls"), [(False, 1), (True, 0)])
def test_a_cards_roll_falls_once_however_often_it_is_retried_and_waits_for_real_dice(
    owner, owner_client, own_dice, rolls
):
    hero = cast.make(owner, "A Friend to All")
    if own_dice:
        owner_client.cookies[OWN_DICE_COOKIE] = "1"
    tap = {"move": "umf/dedicated/a-friend-to-all", "at_once": "true"}
    for _ in range(2):
        reply = owner_client.post(f"/ch/{hero}/roll", tap, headers={**HTMX, "Idempotency-Key": "one tap"})
    assert (Entry.objects.filter(kind="roll").count(), "First die" in reply.text) == (rolls, own_dice)


@pytest.mark.parametrize(("answer", "blood"), [({}, 3), ({"starts.blood": 5}, 5), ({"starts.blood": 0}, 0)])
def test_a_new_vampire_says_how_much_blood_they_start_with(owner, owner_client, answer, blood):
    hero = cast.make(owner)
    take = f"/ch/{hero}/take?move=umf/vampire/vampiric-advantages"
    owner_client.post(take, {"choices.bloodline": "fast", **answer}, headers=HTMX)
    assert cast.sheet_of(owner, hero).counter("blood").value == blood
