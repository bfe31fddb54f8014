import re

import pytest
from django.test import Client

from campaigns.models import Campaign, Subject, Thread
from campaigns.web.cookies import PREVIEW_COOKIE
from tests.support import cast
from tests.support.cast import HTMX, do, post
from tests.table.verbs import open_page


@pytest.fixture
def people(gm):
    do(gm, "add_person", name="Anna Forth", revealed=True, impulse="MARKER")
    return do(gm, "add_person", name="MARKER Madai").subject_id


def new_link(gm_client, campaign):
    return re.search(r"/key#([\w-]+)", gm_client.post(f"{campaign.url}spectator-link", headers=HTMX).text)[1]


def test_the_spectators_screen_shows_what_is_public_and_no_way_in(campaign, gm, owner, people, gm_client):
    cast.act(owner, cast.make(owner), "roll", move="Volley", faces=[5, 5])
    do(gm, "add_scene", place_name="Pier", stage=True, cast=[people, Subject.objects.get(name="Anna Forth").id])
    tv = Client()
    html = tv.post("/key", {"token": new_link(gm_client, campaign)}, follow=True).text
    assert all(words in html for words in ("Hero North", "Volley", "Anna Forth"))
    assert "MARKER" not in html and campaign.join_code not in html
    assert post(tv, campaign, "add_thread", text="Boo").status_code == 403


def test_a_gm_is_never_served_that_screen(campaign, gm_client):
    assert gm_client.get(f"{campaign.url}watch").url == campaign.url


@pytest.mark.parametrize("form", [{}, {"open": "false"}])
def test_replacing_or_closing_the_link_shuts_out_the_old_one(campaign, gm_client, form):
    tv, token = Client(), new_link(gm_client, campaign)
    assert tv.post("/key", {"token": token}, follow=True).status_code == 200
    drawer = gm_client.post(f"{campaign.url}spectator-link", form, headers=HTMX).text
    assert ("/key#" in drawer) == (not form)
    assert tv.get(f"{campaign.url}watch").status_code == tv.post("/key", {"token": token}).status_code == 401


@pytest.mark.parametrize("who", ["a real player", "any-player", "any-spectator"])
def test_viewing_as_someone_else_hides_secrets_and_changes_nothing(campaign, owner, people, gm_client, who):
    page = f"{campaign.url}people"
    seat = owner.id if who == "a real player" else who
    started = gm_client.post(f"{campaign.url}view-as", {"seat": seat}, headers={**HTMX, "HX-Current-URL": page})
    html = gm_client.get(started["HX-Redirect"]).text
    assert "Anna Forth" in html and "Viewing as" in html and "MARKER" not in html
    assert "MARKER" not in gm_client.get(campaign.url, follow=True).text
    assert gm_client.get(f"/people/{people}").status_code == 404
    assert "/view-as/stop" in gm_client.get(f"{campaign.url}missions").text
    assert post(gm_client, campaign, "add_thread", text="Boo").status_code == 403 and not Thread.objects.exists()
    gm_client.get(f"{campaign.url}view-as/stop")
    assert "MARKER" in gm_client.get(page).text


def test_open_tabs_keep_the_view_that_they_were_drawn_with(campaign, gm, owner, gm_client):
    own, preview = (open_page(gm_client, seat, f"{campaign.url}log") for seat in (gm, owner))
    do(gm, "add_thread", text="MARKER", secret=True)
    do(gm, "add_thread", text="In the open")
    for cookie in (f"{campaign.id}.{owner.id}", ""):
        gm_client.cookies[PREVIEW_COOKIE] = cookie
        assert "MARKER" in own()
        assert "In the open" in preview() and "MARKER" not in preview()


def test_what_the_real_player_does_leaves_the_way_back_in_place(campaign, owner, gm_client):
    preview = open_page(gm_client, owner, f"{campaign.url}log")
    do(owner, "add_thread", text="In the open")
    assert "In the open" in preview() and 'hx-target="#undo-bar"' not in preview()


def test_only_a_gm_looks_through_other_eyes_and_only_at_their_own_table(gm, owner, teammate_client, stranger_client):
    do(owner, "add_thread", text="MARKER", secret=True)
    campaign = gm.campaign
    for client in (teammate_client, stranger_client):
        client.cookies[PREVIEW_COOKIE] = f"{campaign.id}.{owner.id}"
        assert "MARKER" not in client.get(f"{campaign.url}threads", headers={"UMF-Seat": owner.id}).text


def test_a_seat_at_another_table_cannot_be_viewed(owner, stranger, stranger_client):
    stranger_client.cookies[PREVIEW_COOKIE] = f"{stranger.campaign_id}.{owner.id}"
    assert "Olive" not in stranger_client.get(f"{stranger.campaign.url}log").text
    assert stranger_client.post(f"{stranger.campaign.url}view-as", {"seat": owner.id}).status_code == 404


def test_the_x_card_works_while_viewing(campaign, owner, gm_client):
    gm_client.post(f"{campaign.url}view-as", {"seat": owner.id})
    gm_client.post(f"{campaign.url}safety/pause", headers={**HTMX, "UMF-Seat": owner.id})
    assert Campaign.objects.get(pk=campaign.id).paused


@pytest.mark.parametrize("who", ["any-player", "any-spectator"])
def test_every_page_in_the_bar_and_its_menu_opens_for_a_stand_in(campaign, gm, owner, gm_client, who):
    hero = cast.make(owner)
    do(gm, "start_session", away=[hero])
    gm_client.post(f"{campaign.url}view-as", {"seat": who})
    bar = re.search(r'<header class="topbar".*?<main', gm_client.get(f"{campaign.url}log").text, re.DOTALL)[0]
    links = re.findall(r'href="(/c/[^"]+)"', re.sub(r'href="[^"]*view-as/stop', "", bar))
    assert len(links) >= 5
    for path in (*links, f"/ch/{hero}/", f"{campaign.url}end-session"):
        assert "Viewing as" in gm_client.get(path, follow=True).text, path
