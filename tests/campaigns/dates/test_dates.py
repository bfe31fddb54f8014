"""Times in UTC are worked out by hand: Chicago is 5 hours behind in summer, and 6 in winter."""

import pytest

from campaigns.models import Seat
from characters.queries import member
from rules.common.refusal import Refusal
from tests.campaigns.dates.verbs import answers, next_at, set_date, upcoming
from tests.support import cast
from tests.support.cast import do


def end(gm):
    return do(gm, "end_session", answers=[False] * 3)


@pytest.mark.parametrize(
    ("weeks", "now", "expected"),
    [
        (1, "2026-10-16T05:59Z", "2026-10-16 00:00"),
        (1, "2026-10-16T06:01Z", "2026-10-23 00:00"),
        (1, "2026-11-02T00:00Z", "2026-11-06 01:00"),
        (1, "2026-11-06T06:30Z", "2026-11-06 01:00"),
        (1, "2027-03-15T00:00Z", "2027-03-19 00:00"),
        (2, "2026-10-17T00:00Z", "2026-10-30 00:00"),
        (2, "2026-10-31T00:00Z", "2026-11-13 01:00"),
        (0, "2026-10-16T06:01Z", None),
    ],
)
def test_a_game_stays_at_the_gms_hour_when_the_clocks_change(gm, clock, weeks, now, expected):
    set_date(gm, weeks=weeks)
    clock.set(now)
    assert next_at(gm) == expected


def test_a_repeat_in_a_skipped_hour_is_an_hour_later_that_once(gm, clock):
    set_date(gm, "2027-03-07", "02:30", weeks=1)
    clock.set("2027-03-09T00:00Z")
    assert upcoming(gm).hour == "3:30 am in Chicago"
    clock.wait(weeks=1)
    assert upcoming(gm).hour == "2:30 am in Chicago"


def test_an_hour_that_comes_twice_is_the_first(gm):
    set_date(gm, "2026-11-01", "01:30")
    assert next_at(gm) == "2026-11-01 06:30"


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"day": "2026-10-11", "hour": "06:59"}, "day", "in the past"),
        ({"day": "0001-01-01", "zone": "Pacific/Kiritimati"}, "day", "in the past"),
        ({"day": "9999-12-31"}, "day", "too far ahead"),
        ({"day": "2027-03-14", "hour": "02:30"}, "hour", "There is no 2:30 am in Chicago on Sunday 14 March"),
        ({"zone": "America"}, "zone", "isn't a time zone"),
        ({"zone": ""}, "zone", "needs filling in"),
    ],
)
def test_a_date_that_cannot_be_gets_a_clear_message(gm, gm_client, given, field, words):
    form = {"day": "2026-10-15", "hour": "19:00", "zone": "America/Chicago", **given}
    error = cast.post(gm_client, gm.campaign, "set_date", **form).json()["error"]
    assert (error["field"], next_at(gm)) == (field, None)
    assert words in error["message"]


def test_a_new_date_clears_the_answers_and_undoing_it_brings_them_back(gm, owner, clock):
    set_date(gm)
    do(owner, "rsvp", answer="out")
    set_date(gm, weeks=1)
    assert answers(gm) == {"Olive": "out"}
    moved = set_date(gm, "2026-10-16")
    assert answers(gm) == {}
    do(gm, "undo", entry=moved.id)
    assert (next_at(gm), answers(gm)) == ("2026-10-16 00:00", {"Olive": "out"})
    set_date(gm, "2026-10-16")
    set_date(gm, weeks=1)
    assert answers(gm) == {}
    do(owner, "rsvp", answer="in")
    clock.wait(weeks=1)
    assert answers(gm) == {}


def test_an_answer_that_arrives_late_is_not_taken_for_the_new_date(gm, owner):
    with pytest.raises(Refusal, match="no date"):
        do(owner, "rsvp", answer="in")
    set_date(gm)
    shown = upcoming(gm).key
    set_date(gm, "2026-10-16")
    with pytest.raises(Refusal, match="has moved"):
        do(owner, "rsvp", answer="in", to=shown)
    assert answers(gm) == {}


def test_those_who_said_out_start_as_away(gm, owner, teammate, gm_client, clock):
    hero, ally, lent = cast.make(owner), cast.make(teammate, name="Dallas"), cast.make(owner, name="Wren")
    do(owner, "lend_sheet", subject=lent, seat=teammate.id)
    set_date(gm, weeks=1)
    do(owner, "rsvp", answer="out")
    do(teammate, "rsvp", answer="maybe")
    clock.set("2026-10-15T23:50Z")
    roll_call = " ".join(gm_client.get(f"{gm.campaign.url}start-session").text.split())
    assert [f'name="present" value="{pk}" checked' in roll_call for pk in (hero, ally, lent)] == [False, True, True]
    assert "Said Out for Thursday 15 October" in roll_call
    start = do(gm, "start_session")
    assert [member(gm, pk).state.away for pk in (hero, ally, lent)] == [True, False, False]
    assert (next_at(gm), answers(gm)) == ("2026-10-23 00:00", {})
    do(gm, "undo", entry=start.id)
    assert (next_at(gm), answers(gm)) == ("2026-10-16 00:00", {"Olive": "out", "Theo": "maybe"})
    do(gm, "call_roll", present=[hero, ally, lent])
    assert not member(gm, hero).state.away


def test_a_date_that_is_set_before_or_during_tonights_session_outlives_it(gm, clock):
    set_date(gm)
    do(gm, "start_session")
    assert next_at(gm) == "2026-10-16 00:00"
    set_date(gm, "2026-10-11", "14:00")
    end(gm)
    assert next_at(gm) == "2026-10-11 19:00"


def test_ending_an_evening_that_nobody_started_uses_up_its_date(gm, clock):
    set_date(gm)
    clock.set("2026-10-16T03:00Z")
    end(gm)
    assert next_at(gm) is None


def test_skipping_a_week_keeps_the_hour(gm, gm_client):
    set_date(gm, "2026-10-29", weeks=1)
    assert '"day": "2026-11-05", "hour": "19:00:00"' in gm_client.get(f"{gm.campaign.url}next-session").text


def test_the_invitation_and_the_home_page_give_the_date_and_no_answers(gm, owner, owner_client, client):
    set_date(gm)
    do(owner, "rsvp", answer="maybe")
    for page in (client.get(f"/join/{gm.campaign.join_code}").text, owner_client.get("/").text):
        assert 'datetime="2026-10-16T00:00:00+00:00"' in page and "7 pm in Chicago" in page and "Maybe" not in page


def test_a_removed_seats_answer_goes_with_it(gm, owner):
    set_date(gm)
    do(owner, "rsvp", answer="in")
    Seat.objects.filter(pk=owner.id).update(removed=True)
    assert answers(gm) == {}
