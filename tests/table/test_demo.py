import re

import pytest
from django.test import Client

from campaigns.models import Credential, Seat
from characters.queries import party
from rules.games import GAMES
from table.demo.script import start_demo
from tests.support.cast import do
from tests.support.factories import CampaignFactory, SeatFactory
from tests.support.playtest import move_id


def test_the_demos_hero_north_is_the_books_and_nobody_waits_for_the_gm(db):
    members = party(start_demo("umf"))
    hero = next(one.sheet for one in members if one.name == "Hero North")
    chosen = {name: hero.moves[move_id(name)].move for name in ("Deep Wisdom", "Investigative Specialist")}
    answers = [answer.lower() for move in chosen.values() for answer in hero.answers(move, move.choices[0])]
    assert answers == ["empathetic", "forensic art"]
    assert [held.move.name for one in members for held in one.sheet.moves.values() if held.pending] == []


def opened(game="umf"):
    """A visitor's browser, and the address of the demo that it has opened."""
    visitor = Client()
    return visitor, visitor.post("/demo", {"game": game}).url


def switch(visitor, table, role):
    return visitor.post(f"{table}demo", {"role": role}, follow=True)


@pytest.mark.extended
@pytest.mark.parametrize("game", GAMES)
def test_one_tap_leads_from_each_side_of_the_demo_to_each_other(db, game):
    visitor, table = opened(game)
    templates = {"gm": 'class="desk', "player": "five-tabs", "spectator": 'class="tv night"'}
    for role in ("player", "spectator", "gm", "spectator", "player", "gm"):
        page = switch(visitor, table, role).text
        assert templates[role] in page, role
        assert re.findall(r'name="role" value="(\w+)"\s+aria-current', page) == [role]
    assert Credential.objects.count() == 3
    hero = party(Seat.objects.get(role="gm"))[0]
    assert f'data-seat="{Seat.objects.get(role="gm").id}"' in visitor.get(f"/ch/{hero.id}/").text


def test_the_switch_opens_only_a_demo_and_only_for_its_gm(gm, gm_client, browser_of):
    demo = CampaignFactory(kind="demo")
    visitor, guest = (browser_of(SeatFactory(campaign=demo, role=role)) for role in ("gm", "player"))
    other_visitor = browser_of(SeatFactory(campaign__kind="demo", role="gm"))
    ways_in = Credential.objects.count()
    tries = [(gm_client, gm.campaign), (visitor, gm.campaign), (gm_client, demo), (other_visitor, demo), (guest, demo)]
    for role in Seat.Role:
        assert [switch(client, campaign.url, role).status_code for client, campaign in tries] == [404] * 5
        assert switch(Client(), demo.url, role).status_code == 401
    assert Credential.objects.count() == ways_in
    shown = ["demo-bar" in client.get(f"{campaign.url}log").text for client, campaign in [*tries, (visitor, demo)]]
    assert shown == [False] * 5 + [True]


def test_the_switch_outlasts_a_preview_and_the_loss_of_the_other_seats(db, browser_of):
    gm = SeatFactory(campaign__kind="demo", role="gm")
    visitor, table = browser_of(gm), gm.campaign.url
    visitor.post(f"{table}view-as", {"seat": "any-player"})
    assert "Viewing as" not in switch(visitor, table, "player").text
    switch(visitor, table, "spectator")
    switch(visitor, table, "gm")
    visitor.post(f"{table}spectator-link", {"open": False})
    do(gm, "remove_seat", seat=Seat.objects.get(role="player").id, replace_link=False)
    assert 'class="tv night"' in switch(visitor, table, "spectator").text
    assert "five-tabs" in switch(visitor, table, "player").text
