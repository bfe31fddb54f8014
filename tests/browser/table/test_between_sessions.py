"""Moment 34: nine days later, a player in another time zone opens the campaign. A GM's first minutes lead to it."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import F
from icalendar import Calendar
from playwright.sync_api import expect

from campaigns.models import Campaign, Case, Entry, Seat
from tests.browser.accessibility.audit import faults
from tests.browser.evenings.screens import Screen
from tests.browser.idle import caught_up
from tests.support import cast
from tests.support.cast import do

# Neither zone changes its clocks, and 7 pm in the first is 11 am the next day in the second.
PHOENIX, TOKYO = "America/Phoenix", "Asia/Tokyo"


def test_nine_days_later(desktop, phone, elsewhere, gm, owner, teammate):
    hero, ledger = cast.make(owner), []
    cast.make(teammate, name="Dallas Voss")
    evening = datetime.combine(datetime.now(ZoneInfo(TOKYO)).date() + timedelta(days=3), time(19), ZoneInfo(PHOENIX))
    there = evening.astimezone(ZoneInfo(TOKYO))

    table = Screen(caught_up(desktop(gm, gm.campaign.url, timezone_id=PHOENIX, locale="en-US")), "GM", ledger)
    table.sees("#first-steps", "1 of 4")
    table.press("Write a pitch")
    table.write("Pitch", "The dead are restless.", within="#drawer")
    table.press("Done")
    table.sees("#first-steps", "2 of 4")
    table.press("Set a date")
    table("#field-day").fill("2020-01-02")
    table.press("Set the date")
    table.sees("#drawer", "That time is in the past")
    table("#field-day").fill(evening.date().isoformat())
    table.choose("Every week")
    table.press("Set the date")
    table.sees("#tonight-date", f"{evening:%A} {evening.day} {evening:%B}, 7 pm")
    table.sees("#first-steps", "3 of 4")

    do(gm, "start_session")
    do(teammate, "open_case", title="The Gold Box")
    do(teammate, "add_lead", case=Case.objects.get().id, text="Who took the gold box?")
    do(gm, "end_session", answers=[False] * 3)
    do(gm, "write_session", session=1, text="The lights failed, and the box was gone.", shared=True)
    Entry.objects.update(created=F("created") - timedelta(days=9))
    do(teammate, "add_note", title="Elliot never had the box", shared=True)
    do(teammate, "rsvp", answer="maybe")

    page = caught_up(phone(owner, gm.campaign.url, timezone_id=TOKYO, locale="en-US"))
    player = Screen(page, "Olive", ledger)
    with player.within(0, "read"):
        player.sees("#next-session", "Session 2, in 4 days", f"{there:%A} {there.day} {there:%B}", "Dallas Maybe")
        player.sees(".next-hour", f"11 am your time · {evening:%A} 7 pm in Phoenix")
        for words in ("the box was gone", "Elliot never had the box", "Who took the gold box?"):
            expect(page.locator(".between").get_by_text(words)).to_be_in_viewport()
    with player.within(1, "answer"):
        player.press("Out")
    player.sees("#next-session", "You Out", "11 am your time")
    expect(player(".answers [aria-pressed=true]")).to_have_text("Out")
    with player.within(1, "add it to a calendar"), page.expect_download() as download:
        player.press("Add to calendar", role="link")
    assert Calendar.from_ical(download.value.path().read_bytes()).events[0].start == evening.astimezone(UTC)
    assert [taps for _, taps, _ in ledger] == [0, 1, 1]
    assert Seat.objects.get(pk=owner.id).looked_to == Entry.objects.filter(text__contains="Elliot").get().seq

    table.page.goto(f"{gm.campaign.url}start-session")
    expect(table(f"#present-{hero} input")).not_to_be_checked()
    elsewhere(gm, "set_date", day=evening.date(), hour="09:30", zone=TOKYO, weeks=1)
    expect(player(".next-hour")).to_have_text("9:30 am your time · every week")
    player.sees("#next-session", "You Not yet")
    expect(table(f"#present-{hero} input")).to_be_checked()

    # The week goes by with the page left open, and nothing happens for it to hear of.
    Campaign.objects.update(date_at=F("date_at") + timedelta(hours=1))
    page.clock.set_fixed_time(evening + timedelta(days=1))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    player.sees(".next-hour", "10:30 am your time")

    assert not faults(page)

    elsewhere(gm, "start_session")
    expect(player("#next-session")).to_be_hidden()
    page.goto(gm.campaign.url)
    assert page.url.endswith(f"/ch/{hero}/")

    Campaign.objects.update(session_changed=datetime(2020, 3, 1, 20, tzinfo=UTC))
    page.goto("/")
    player.sees("#held", "last played 2 March 2020")
