"""A session counts once and drops nobody."""

from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.changes.perform import perform
from campaigns.models import Campaign, Entry
from campaigns.recaps.absence import missed
from campaigns.recaps.queries import public_recap
from characters.models import Character
from characters.queries import member
from characters.sheet.actions import NewCharacter, Outline
from rules.games import GAMES
from tests.campaigns.people.verbs import add
from tests.exchange.archive.tables import export, restore
from tests.support import cast
from tests.support.cast import act, do, make, post
from tests.table.sessions.test_sessions import TWO, refused

BUILDS = {"umf": {"playbook": "dedicated"}, "kult": {"archetype": "detective"}}
both_games = pytest.mark.parametrize("gm", BUILDS, indirect=True)


@pytest.fixture
def gm(request, db):
    return cast.gm(getattr(request, "param", "umf"))


def character(seat, name="Hero North", *, ready=True):
    game = GAMES[seat.campaign.game]
    return perform(
        seat, NewCharacter(outline=Outline(name=name), build=game.build(**BUILDS[game.id]), ready=ready)
    ).subject_id


def roll(seat, who):
    """A full success, which marks no XP."""
    if seat.campaign.game == "umf":
        return act(seat, who, "roll", stat="wis", faces=[6, 6])
    return act(seat, who, "roll", move="Act Under Pressure", faces=[10, 10])


def let_pass(gm, **span):
    Campaign.objects.update(session_started=F("session_started") - timedelta(**span))
    Entry.objects.update(created=F("created") - timedelta(**span))


def state(gm, who):
    return member(gm, who).state


def end_page(client, campaign, query=""):
    return " ".join(client.get(f"{campaign.url}end-session{query}").text.split())


@both_games
def test_a_draft_that_plays_gets_its_xp_and_one_that_doesnt_is_named(campaign, gm, owner, teammate, gm_client):
    played, idle = character(owner, ready=False), character(teammate, "Sam", ready=False)
    do(gm, "start_session")
    roll(owner, played)
    page = end_page(gm_client, campaign)
    assert "Count Sam too" in page and "Count Hero North too" not in page
    entry = do(gm, "end_session", answers=TWO)
    assert (state(gm, played).xp, state(gm, idle).xp) == (2, 0)
    assert "Sam: no XP, being a draft that hasn't played." in entry.detail
    assert "They were here: give 2 XP" in end_page(gm_client, campaign)


@both_games
def test_the_gm_can_count_a_draft_that_never_rolled(gm, owner):
    draft = character(owner, ready=False)
    do(gm, "end_session", answers=TWO, drafts=[draft])
    assert state(gm, draft).xp == 2


def test_an_unanswered_question_outlasts_the_next_session(gm, owner, owner_client):
    hero = character(owner)
    for _ in range(3):
        do(gm, "start_session")
        do(gm, "end_session", answers=[False] * 3)
    sheet = owner_client.get(f"/ch/{hero}/").text
    assert all(f"End of session {number}" in sheet for number in (1, 2, 3))
    first = act(owner, hero, "session_answer", yes=True, session=1)
    refused(409, act, owner, hero, "session_answer", yes=True, session=1)
    assert act(owner, hero, "session_answer", yes=True).text == "Hero North answered yes for session 3"
    do(owner, "undo", entry=first.id)
    assert (state(gm, hero).xp, state(gm, hero).open_questions) == (1, ["1", "2"])


def test_a_question_stored_by_the_last_release_waits_beside_a_new_one(gm, owner):
    hero = character(owner)
    row = Character.objects.get()
    row.state = {**{key: value for key, value in row.state.items() if key != "questions"}, "question": "1"}
    row.save()
    Campaign.objects.update(session=1)
    do(gm, "end_session", answers=[False] * 3)
    for _ in range(2):
        act(owner, hero, "session_answer", yes=True)
    assert (state(gm, hero).xp, state(gm, hero).open_questions) == (2, [])


@pytest.mark.parametrize("ended", [True, False])
@pytest.mark.parametrize(("kind", "fields"), [("set_away", {"away": False}), ("count_in", {"session": 1})])
def test_one_who_came_after_all_gets_the_cards_once_and_no_recap_of_what_they_saw(gm, owner, kind, fields, ended):
    hero = make(owner, "Trouble Magnet")
    do(gm, "start_session", away=[hero], downtime=True)
    add(gm, "Vex", revealed=True)
    do(gm, kind, character=hero, **fields)
    cards = state(gm, hero).cards
    assert {card.move for card in cards.values()} == {"umf/oracle/trouble-magnet", "umf/minor/start-of-session"}
    for key in cards:
        act(gm, hero, "dismiss_card", key=key)
    do(gm, "set_away", character=hero, away=True)
    do(gm, kind, character=hero, **fields)
    assert state(gm, hero).cards == {}
    let_pass(gm, minutes=2)
    do(gm, "end_session", answers=TWO) if ended else do(gm, "start_session")
    owner.campaign.refresh_from_db()
    owner.created -= timedelta(hours=1)
    assert missed(owner) == []


@both_games
def test_one_who_came_after_all_is_paid_once_even_after_the_end(gm, owner):
    hero = character(owner)
    do(gm, "start_session", away=[hero])
    add(gm, "Vex", revealed=True)
    end = do(gm, "end_session", answers=TWO)
    owner.campaign.refresh_from_db()
    assert [recap.number for recap in missed(owner)] == [1]
    do(gm, "count_in", character=hero, session=1)
    refused(409, do, gm, "count_in", character=hero, session=1)
    refused(409, do, gm, "undo", entry=end.id)
    assert (state(gm, hero).xp, missed(owner)) == (2, [])


def test_one_who_was_left_out_can_still_be_paid_in_an_imported_copy(gm, owner):
    do(gm, "start_session", away=[character(owner)])
    do(gm, "end_session", answers=TWO)
    copy, _ = restore(export(gm))
    (hero,) = copy.party
    do(copy, "count_in", character=hero, session=1)
    assert state(copy, hero).xp == 2


def test_a_character_made_after_the_start_can_be_dealt_in(campaign, gm, owner, gm_client):
    do(gm, "start_session")
    hero = make(owner, "Trouble Magnet")
    assert "Deal them in" in gm_client.get(f"{campaign.url}start-session").text
    do(gm, "count_in", character=hero, session=1)
    assert len(state(gm, hero).cards) == 1
    assert "Deal them in" not in gm_client.get(f"{campaign.url}start-session").text


@both_games
def test_a_second_start_within_a_minute_replies_with_the_first(campaign, gm, owner, program_of):
    hero = character(owner)

    def start(seat):
        url = f"/api/v1/campaigns/{campaign.id}/actions"
        return program_of(seat).post(url, {"type": "start_session"}, content_type="application/json").json()["entry"]

    first = start(gm)
    assert start(gm) == start(cast.co_gm(campaign)) == first
    assert first["text"] == "Session 1 begins."
    roll(owner, hero)
    assert start(gm)["text"] == "Session 2 begins."
    do(gm, "end_session", answers=TWO)
    assert start(gm)["text"] == "Session 3 begins."
    let_pass(gm, seconds=61)
    assert start(gm)["text"] == "Session 4 begins."


def test_a_late_form_neither_starts_nor_ends_the_next_session(campaign, gm, gm_client):
    assert [post(gm_client, campaign, "call_roll", session=1).status_code for _ in range(2)] == [200, 200]
    let_pass(gm, minutes=5)
    assert post(gm_client, campaign, "call_roll", session=1).status_code == 409
    do(gm, "end_session", answers=TWO, session=1)
    do(gm, "call_roll", session=2)
    refused(409, do, gm, "end_session", answers=TWO, session=1)
    assert (gm.campaign.session, bool(gm.campaign.session_started)) == (2, True)


def test_a_late_roll_call_marks_away_only_those_that_it_listed(gm, owner, teammate):
    unticked, newcomer = character(owner), character(teammate, "Sam")
    do(gm, "call_roll", listed=[unticked, "deleted"], present=[])
    assert (state(gm, unticked).away, state(gm, newcomer).away) == (True, False)


@both_games
def test_a_die_or_an_epilogue_after_the_end_leaves_its_result_up(campaign, gm, owner, gm_client):
    hero = character(owner)
    do(gm, "start_session")
    do(gm, "end_session", answers=TWO)
    act(owner, hero, "dice", dice="d6")
    do(gm, "roll_in_secret", dice="d6")
    refused(409, do, gm, "end_session", answers=TWO)
    assert "end session 2" not in end_page(gm_client, campaign)
    roll(owner, hero)
    page = end_page(gm_client, campaign)
    assert "Session 1 ends, with 2 XP each." in page and "End the session" not in page
    assert "End session 2" in end_page(gm_client, campaign, "?after=1")
    let_pass(gm, days=7)
    roll(owner, hero)
    assert "End session 2" in end_page(gm_client, campaign)


def test_an_evening_that_nobody_started_leaves_last_weeks_epilogue_in_its_recap(gm, owner):
    hero = character(owner)
    do(gm, "start_session")
    do(gm, "end_session", answers=TWO)
    roll(owner, hero)
    add(gm, "Vex", revealed=True)
    let_pass(gm, days=7)
    roll(owner, hero)
    add(gm, "Ash", revealed=True)
    do(gm, "end_session", answers=TWO)
    told = [[name for name in ("Vex", "Ash") if name in public_recap(gm.campaign_id, number)] for number in (1, 2)]
    assert told == [["Vex"], ["Ash"]]


def test_an_imported_start_need_not_say_who_was_away(gm, owner):
    hero = character(owner)
    Entry.objects.filter(pk=do(gm, "start_session").id).update(data={})
    assert do(gm, "set_away", character=hero, away=False).text == "Hero North is at the table"
