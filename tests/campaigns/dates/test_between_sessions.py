"""A player's Table page between sessions, and a new campaign's list."""

import re

import pytest
from django.utils.html import strip_tags

from campaigns.models import Case, CaseCard, Entry, Lead, Note
from campaigns.recaps.previously import _ending
from tests.campaigns.dates.verbs import set_date
from tests.guards.test_live_parts import OpenPage, element
from tests.support import cast
from tests.support.cast import do

PARTS = ("next-session", "open-questions", "previously", "whats-new", "leads-open")


@pytest.fixture
def hero(gm, owner):
    hero = cast.make(owner)
    do(gm, "start_session")
    do(gm, "add_person", name="Elliot", revealed=True)
    do(gm, "end_session", answers=[False] * 3)
    return hero


def words(client, seat, part, path="party"):
    return " ".join(strip_tags(element(client.get(seat.campaign.url + path).text, part)).split())


def look(client, seat):
    newest = re.search(r'data-newest="(\w+)"', client.get(f"{seat.campaign.url}party").text)[1]
    assert client.post(f"{seat.campaign.url}looked", {"entry": newest}).status_code == 204


def test_the_story_stops_where_the_shared_write_up_does(gm, owner, owner_client, hero):
    assert "Elliot" in words(owner_client, owner, "previously")
    text = "It rained.\n\n[[Elliot]] had the box.\n\n> [!secret]\n> He is a ghoul.\n\n- Bring torches"
    do(gm, "write_session", session=1, text=text)
    assert "box" not in words(owner_client, owner, "previously")
    do(gm, "write_session", session=1, shared=True)
    assert words(owner_client, owner, "previously") == "Previously Read it all Elliot had the box."
    assert words(owner_client, owner, "whats-new") == ""


def test_a_long_paragraph_is_cut_between_sentences_and_never_inside_a_link():
    ending = _ending("It rained. " * 60 + "They met [[Dr. Crane]]" + " and walked" * 35 + ". The end.")
    assert ending == "The end."
    assert _ending("It rained. " * 60 + "The end.").startswith("It rained.")


def test_news_lasts_for_a_visit_and_is_remembered_on_every_device(gm, owner, teammate, browser_of, hero, clock):
    phone, laptop = browser_of(owner), browser_of(owner)
    assert words(phone, owner, "whats-new") == ""
    do(owner, "add_note", title="My own", shared=True)
    do(teammate, "add_note", title="Elliot never had it", shared=True)
    do(teammate, "add_note", title="Private", shared=False)
    clock.wait(days=9)
    shown = words(phone, owner, "whats-new")
    assert shown == "New since you looked Elliot never had it Page by Theo · 11 October"
    clock.wait(days=1)
    look(phone, owner)
    assert words(laptop, owner, "whats-new") == shown
    clock.wait(hours=1)
    assert words(laptop, owner, "whats-new") == ""
    do(gm, "add_person", name="Anna Forth", revealed=True)
    look(laptop, owner)
    assert "Anna Forth" in (later := words(phone, owner, "whats-new")) and "Elliot" not in later


def test_news_holds_only_what_the_reader_may_see_now(gm, owner, teammate, owner_client, teammate_client, hero):
    clue = do(gm, "add_clue", text="Frost inside the case.").data["thing"]
    do(gm, "reveal", id=clue, to=[hero])
    do(teammate, "add_note", title="A slip", shared=True)
    assert "Frost" in words(owner_client, owner, "whats-new")
    assert words(teammate_client, teammate, "whats-new") == ""
    do(gm, "reveal", id=clue, to="gm")
    do(teammate, "delete_note", note=Note.objects.get().id)
    assert words(owner_client, owner, "whats-new") == ""


def test_an_open_page_follows_dates_answers_leads_and_theories(gm, owner, teammate, owner_client, hero):
    page = OpenPage(owner_client, owner, f"{gm.campaign.url}party")

    def shows(part):
        page.catch_up()
        assert page.stale(PARTS) == []
        return " ".join(strip_tags(element(page.html, part)).split())

    assert shows("next-session") == "Session 2 No date yet"
    set_date(gm)
    do(teammate, "rsvp", answer="maybe")
    assert shows("next-session").endswith("You Not yet Theo Maybe")
    assert "Session 1:" in shows("open-questions")
    cast.act(owner, hero, "session_answer", yes=False, session=1)
    assert shows("open-questions") == ""
    do(teammate, "open_case", title="The Gold Box")
    case = Case.objects.get()
    do(teammate, "add_lead", case=case.id, text="Ask [[Elliot]]")
    assert shows("leads-open") == "Open leads Ask Elliot"
    do(teammate, "edit_lead", lead=Lead.objects.get().id, done=True)
    assert shows("leads-open") == ""
    for name in ("Anna", "Crane"):
        do(gm, "reveal", id=do(gm, "add_clue", text=name).data["thing"], to="all")
    source, target = CaseCard.objects.values_list("id", flat=True)
    theory = do(teammate, "connect_cards", source=source, target=target, text="Same night")
    assert "Same night Theory by Theo" in shows("whats-new")
    do(teammate, "delete_connection", connection=theory.data["connection"])
    assert "Theory" not in shows("whats-new")
    do(gm, "start_session")
    assert [shows(part) for part in PARTS] == [""] * len(PARTS)


def test_a_session_that_nobody_ended_is_over_by_next_week(gm, owner_client, hero, clock):
    do(gm, "start_session")
    assert owner_client.get(gm.campaign.url).url == f"/ch/{hero}/"
    clock.wait(days=9)
    assert owner_client.get(gm.campaign.url).url == f"{gm.campaign.url}party"


def test_a_new_campaigns_list_ticks_itself_off(gm, gm_client, client):
    page = OpenPage(gm_client, gm, gm.campaign.url)
    steps = (
        ("pitch", lambda: do(gm, "set_pitch", pitch="The dead are restless.")),
        ("mission_drawer", lambda: do(gm, "add_mission", name="The Gold Box")),
        ("invite", lambda: client.post(f"/join/{gm.campaign.join_code}/seat")),
    )
    for name, step in steps:
        assert "is-done" not in element(page.html, f"first-{name}")
        step()
        page.catch_up()
        assert "is-done" in element(page.html, f"first-{name}")
    assert "3 of 4" in page.html
    set_date(gm)
    page.catch_up()
    assert strip_tags(element(page.html, "first-steps")).strip() == ""


def test_the_reply_to_an_answer_and_to_its_undoing_shows_which_is_given(gm, owner, owner_client):
    set_date(gm)
    path = f"{gm.campaign.url}party"

    def pressed_after(action, **fields):
        headers = {**cast.HTMX, "HX-Current-URL": path, "UMF-Cursor": OpenPage(owner_client, owner, path).cursor}
        reply = owner_client.post(f"{gm.campaign.url}do", {"type": action, **fields}, headers=headers)
        return re.findall(r'id="answer-(\w+)" class="btn" aria-pressed="true"', reply.text)

    assert pressed_after("rsvp", answer="maybe") == ["maybe"]
    assert pressed_after("rsvp", answer="out") == ["out"]
    assert pressed_after("undo", entry=Entry.objects.latest("seq").id) == ["maybe"]


def test_with_no_write_up_the_story_says_what_came_to_light_and_what_is_secret(gm, owner, owner_client, hero):
    do(gm, "start_session")
    for text, to in (("Wet shoes", "all"), ("Ask [[Elliot]]", [hero])):
        do(gm, "reveal", id=do(gm, "add_clue", text=text).data["thing"], to=to)
    do(gm, "end_session", answers=[False] * 3)
    assert words(owner_client, owner, "previously").endswith("Came to light Wet shoes Ask Elliot Secret")


def test_a_player_with_no_character_is_shown_the_date(gm, owner_client):
    def opens():
        return owner_client.get(gm.campaign.url).url

    making = opens()
    set_date(gm)
    assert opens() == f"{gm.campaign.url}party" != making
    do(gm, "start_session")
    assert opens() == making
