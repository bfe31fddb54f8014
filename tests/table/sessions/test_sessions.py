import pytest

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from campaigns.models import Entry
from characters.queries import member
from characters.sheet.actions import NewCharacter
from rules.common.refusal import Refusal
from rules.games import GAMES
from tests.support.cast import act, do, make

TWO = [True, False, True]


def refused(status, call, *args, **fields):
    with pytest.raises(Refusal) as refusal:
        call(*args, **fields)
    assert refusal.value.status == status


@pytest.fixture
def hero(owner):
    return make(owner, "Trouble Magnet")


@pytest.fixture
def friend(teammate):
    return make(teammate, "Trouble Magnet", name="Sam")


def test_the_start_reaches_only_those_present(gm, hero, friend):
    entry = do(gm, "start_session", downtime=True, away=[friend])
    assert (entry.kind, entry.session, entry.data["away"]) == ("session_start", 1, [friend])
    assert gm.campaign.session_started
    cards = member(gm, hero).state.cards.values()
    assert {card.move for card in cards} == {"umf/oracle/trouble-magnet", "umf/minor/start-of-session"}
    assert (member(gm, friend).state.away, member(gm, friend).state.cards) == (True, {})


def test_without_downtime_nobody_is_asked_about_it(gm, hero):
    do(gm, "start_session")
    assert [card.move for card in member(gm, hero).state.cards.values()] == ["umf/oracle/trouble-magnet"]


@pytest.mark.parametrize(("include_away", "xp"), [(False, 0), (True, 2)])
def test_each_yes_is_one_xp(gm, owner, teammate, hero, friend, include_away, xp):
    draft = perform(owner, NewCharacter(build=GAMES["umf"].build(playbook="dedicated"))).subject_id
    do(gm, "start_session", away=[friend])
    do(gm, "end_session", answers=TWO, include_away=include_away)
    act(owner, hero, "session_answer", yes=True)
    refused(409, act, owner, hero, "session_answer", yes=True)
    refused(409, act, teammate, friend, "session_answer", yes=True)
    assert [member(gm, one).state.xp for one in (hero, friend, draft)] == [3, xp, 0]
    assert (gm.campaign.session, gm.campaign.session_started, member(gm, friend).state.away) == (1, None, False)


def test_a_table_that_forgot_to_start_ends_once_an_evening(gm, owner, hero):
    assert do(gm, "end_session", answers=TWO).session == 1
    refused(409, do, gm, "end_session", answers=TWO)
    between = act(owner, hero, "xp", amount=1)
    perform(owner, Undo(entry=act(owner, hero, "roll", stat="wis", faces=[6, 6]).id))
    refused(409, do, gm, "end_session", answers=TWO)
    roll = act(owner, hero, "roll", stat="wis", faces=[6, 6])
    assert do(gm, "end_session", answers=TWO).session == 2
    assert [Entry.objects.get(pk=one.id).session for one in (between, roll)] == [1, 2]
    assert member(gm, hero).state.xp == 5


def test_an_undone_start_opens_nothing(gm, hero):
    do(gm, "end_session", answers=TWO)
    before = member(gm, hero).state
    perform(gm, Undo(entry=do(gm, "start_session", downtime=True).id))
    assert (gm.campaign.session, gm.campaign.session_started, member(gm, hero).state) == (1, None, before)
    refused(409, do, gm, "end_session", answers=TWO)


@pytest.mark.parametrize("started", [True, False])
def test_an_undone_end_can_be_made_again(gm, hero, started):
    if started:
        do(gm, "start_session")
    perform(gm, Undo(entry=do(gm, "end_session", answers=TWO).id))
    assert (bool(gm.campaign.session_started), member(gm, hero).state.open_questions) == (started, [])
    do(gm, "end_session", answers=[True, False, False])
    assert (gm.campaign.session, member(gm, hero).state.xp) == (1, 1)


def test_time_passes_for_those_present(gm, hero, friend):
    do(gm, "set_away", character=friend, away=True)
    entry = do(gm, "pass_time", event="waking")
    assert [len(member(gm, one).state.cards) for one in (hero, friend)] == [1, 0]
    perform(gm, Undo(entry=entry.id))
    assert not member(gm, hero).state.cards


def test_refusals(gm, owner, hero):
    refused(422, do, gm, "end_session", answers=[True])
    refused(422, do, gm, "start_session", away=["nobody"])
    refused(403, do, owner, "start_session")
    refused(403, do, owner, "end_session", answers=TWO)
    refused(403, do, owner, "pass_time", event="sunset")
    refused(403, do, owner, "set_away", character=hero, away=True)
