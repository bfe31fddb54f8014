"""A player's five tabs, and what their badges count."""

import re

import pytest

from campaigns.changes import log
from campaigns.models import Seat
from tests.support import cast
from tests.support.cast import act, do


def tabs(response):
    """The names of the page's tabs, with a star on the one that it is under."""
    bar = re.search(r'five-tabs".*?</nav>', response.text, re.DOTALL)
    links = re.findall(r"<a ([^>]*)>.*?</svg>(\w+)", bar[0] if bar else "", re.DOTALL)
    return " ".join(name + ("*" if "aria-current" in attributes else "") for attributes, name in links)


def cursor(seat):
    return log.bookmarks(Seat.objects.get(pk=seat.id))[0]


def clue(gm, to):
    thing = do(gm, "add_clue", text="Frost inside the case").data["thing"]
    do(gm, "reveal", id=thing, to=to)
    return thing


@pytest.mark.parametrize(
    ("path", "under"),
    [
        ("/ch/{own}/", "Play"),
        ("/ch/{own}/build/playbook", "Me"),
        ("{home}mine", "Play"),
        ("/ch/{other}/", "Table"),
        ("{home}party", "Table"),
        ("{home}safety/", "Table"),
        ("{home}case", "Case"),
        ("{home}journal", "Case"),
        ("/people/{other}", "Case"),
        ("/rules/umf/", "Rules"),
    ],
)
def test_every_page_of_a_player_has_the_five_tabs(campaign, owner, teammate, owner_client, path, under):
    path = path.format(home=campaign.url, own=cast.make(owner), other=cast.make(teammate))
    assert tabs(owner_client.get(path)) == "Play Me Table Case Rules".replace(under, f"{under}*")


def test_the_gm_the_tv_and_a_visitor_have_no_tabs(campaign, gm_client, spectator, browser_of, client):
    assert tabs(gm_client.get(f"{campaign.url}party")) == ""
    assert tabs(browser_of(spectator).get(f"{campaign.url}party", follow=True)) == ""
    assert tabs(client.get("/rules/umf/")) == ""


def test_badges_count_only_what_the_reader_may_see(campaign, gm, owner, teammate, owner_client, teammate_client):
    hero, _ = cast.make(owner), cast.make(teammate)
    read = cursor(teammate)

    def badges(client):
        news = client.get(f"{campaign.url}badges", {"read": read}).json()
        return {**news, "unread": len(news["unread"])}

    private = clue(gm, to=[hero])
    do(gm, "add_clue", text="Not found yet")
    do(gm, "write_handout", title="A letter", text="Unsent")
    assert badges(teammate_client) == {"unread": 0, "finds": []}
    assert badges(owner_client) == {"unread": 1, "finds": [private]}

    act(owner, hero, "xp", amount=1)
    assert (badges(owner_client)["unread"], badges(teammate_client)["unread"]) == (1, 1)

    letter = do(gm, "write_handout", title="A note", text="Run").data["thing"]
    shown = do(gm, "reveal", id=letter, to="all")
    assert badges(teammate_client) == {"unread": 2, "finds": [letter]}
    do(gm, "undo", entry=shown.id)
    assert badges(teammate_client)["finds"] == []


def test_the_rules_tab_is_dealt_its_reveals(campaign, gm, owner, owner_client):
    cast.make(owner)
    headers = {"HX-Request": "true", "HX-Current-URL": "/rules/umf/", "UMF-Cursor": cursor(owner)}
    clue(gm, to="all")
    assert "Frost inside the case" in owner_client.get(f"{campaign.url}refresh", headers=headers).text
    assert "Frost inside the case" in owner_client.get("/rules/umf/").text
