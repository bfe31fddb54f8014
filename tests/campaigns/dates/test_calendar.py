from datetime import UTC, datetime

from dateutil.rrule import rrulestr
from icalendar import Calendar

from tests.campaigns.dates.verbs import set_date
from tests.support.cast import do


def calendar(client, campaign):
    response = client.get(f"{campaign.url}next-session.ics")
    assert response["Content-Type"].startswith("text/calendar")
    return Calendar.from_ical(response.content)


def test_each_change_replaces_the_event_even_an_undo(gm, owner_client):
    do(gm, "rename_campaign", name="Night; Shift, é\\n")
    set_date(gm)
    (first,) = calendar(owner_client, gm.campaign).events
    moved = set_date(gm, "2026-10-16")
    (second,) = calendar(owner_client, gm.campaign).events
    do(gm, "undo", entry=moved.id)
    (third,) = calendar(owner_client, gm.campaign).events
    assert first["uid"] == second["uid"] == third["uid"]
    assert first["sequence"] < second["sequence"] < third["sequence"]
    assert [event.start for event in (first, second, third)] == [
        datetime(2026, 10, n, tzinfo=UTC) for n in (16, 17, 16)
    ]
    assert first["summary"].startswith("Night; Shift, é")
    do(gm, "clear_date")
    assert calendar(owner_client, gm.campaign).events == []


def test_a_repeat_keeps_its_hour_by_the_zone_that_the_file_itself_defines(gm, owner_client):
    set_date(gm, weeks=2)
    read = calendar(owner_client, gm.campaign)
    (event,), (zone,) = read.events, read.timezones
    start = event.start.replace(tzinfo=zone.to_tz(lookup_tzid=False))
    dates = rrulestr(event["rrule"].to_ical().decode(), dtstart=start)[:3]
    assert [f"{one.astimezone(UTC):%m-%d %H:%M}" for one in dates] == ["10-16 00:00", "10-30 00:00", "11-13 01:00"]
