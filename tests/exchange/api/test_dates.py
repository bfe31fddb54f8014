import pytest

from tests.support.clock import Clock

AT = "2026-10-15T19:00:00-05:00"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return Clock(monkeypatch, "2026-10-11T12:00Z")


def test_a_program_sets_a_date_and_hears_who_is_coming(api, gm, owner, spectator, table, hero):
    def state():
        reply = api(owner).get(f"{table}/next-session")
        return reply["at"], {one["name"]: one["answer"] for one in reply["answers"]}

    assert state() == (None, {"GM": None, "Olive": None})
    api(owner).act(table, "rsvp", 409, answer="in")
    api(owner).act(table, "schedule_session", 403, at=AT)
    api(gm).act(table, "schedule_session", at=AT)
    api(owner).act(table, "rsvp", answer="out")
    api(gm).act(table, "rsvp", answer="in")
    assert state() == ("2026-10-16T00:00:00Z", {"GM": "in", "Olive": "out"})
    assert b"DTSTART:20261016T000000Z" in api(owner).send("GET", f"{table}/next-session.ics").content
    api(gm).act(table, "start_session")
    assert api(gm).get(hero)["away"] is True
    api(gm).act(table, "schedule_session", at=None)
    assert state() == (None, {"GM": None, "Olive": None})


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({}, "at"),
        ({"at": "2026-10-15T19:00:00"}, "at"),
        ({"at": "2026-10-11T06:59:00-05:00"}, "at"),
        ({"at": "9999-12-31T23:59:59-12:00"}, "at"),
        ({"at": 1_800_000_000}, "at"),
        ({"at": AT, "weeks": 1}, "zone"),
        ({"at": AT, "weeks": 3, "zone": "UTC"}, "weeks"),
    ],
)
def test_a_date_that_is_unclear_or_past_is_refused(api, gm, table, fields, at_fault):
    assert api(gm).act(table, "schedule_session", 422, **fields)["error"]["field"] == at_fault
