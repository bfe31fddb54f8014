import pytest
from django.urls import reverse

from campaigns.models import Campaign
from rules import library
from rules.games import GAMES
from tests.support.factories import SubjectFactory


def roll(client, seat, **query):
    return client.get(reverse("roll_generator", args=[seat.campaign_id]), query)


@pytest.mark.parametrize("game", GAMES)
def test_every_table_and_generator_of_a_game_is_offered_and_rolls(gm, gm_client, game):
    Campaign.objects.update(game=game)
    client, rules = gm_client, library.catalogue(game)
    page = client.get(reverse("generators", args=[gm.campaign_id])).text
    assert page.count("?table=") == len(rules.tables) > 0
    for table in rules.tables:
        assert "Keep as thread" in roll(client, gm, table=table, open=1).text
    for generator in rules.generators.values():
        for place in ("quick", "page"):
            kept = "Keep as NPC" if generator.kind == "person" else "Keep as thread"
            assert kept in roll(client, gm, generator=generator.id, place=place).text


def test_a_step_goes_to_the_neighbouring_row(gm, gm_client):
    confession = {"draws.event.table": "umf/events", "draws.event.row": 4}
    assert "A confession" in roll(gm_client, gm, generator="umf/event", **confession).text
    assert "A funeral" in roll(gm_client, gm, generator="umf/event", part="event", step=1, **confession).text


def test_a_person_is_connected_to_one_of_the_party(gm, gm_client):
    SubjectFactory(campaign=gm.campaign, kind="character", name="Hero North")
    SubjectFactory(campaign=gm.campaign, name="Not one of them")
    assert " Hero North." in roll(gm_client, gm, generator="umf/person", place="quick").text


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ({}, 404),
        ({"table": "umf/nothing"}, 404),
        ({"generator": "umf/event", "step": 5}, 422),
        ({"generator": "umf/event", "draws.event.table": "umf/events", "draws.event.row": -1}, 422),
        ({"generator": "umf/event", "draws.event.table": "umf/events", "draws.event.row": 51}, 409),
        ({"generator": "umf/event", "draws.event.table": "umf/events", "draws.event.row": 1, "part": "x"}, 422),
    ],
)
def test_a_bad_request_is_refused(gm, gm_client, query, status):
    assert roll(gm_client, gm, **query).status_code == status


def test_players_get_no_generators(owner, owner_client):
    assert roll(owner_client, owner, generator="umf/event").status_code == 403
    assert owner_client.get(reverse("generators", args=[owner.campaign_id])).status_code == 403
