"""The next session as a calendar file. A campaign is one event, so a later file replaces an earlier one."""

from datetime import timedelta

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse

from campaigns.dates.queries import zone_of
from campaigns.models import Campaign, Entry
from campaigns.models.log import DATE
from campaigns.web.address import base_url
from campaigns.web.downloads import download

LENGTH = timedelta(hours=3)
# How far ahead the file spells out the zone's clock changes.
_RULES_FOR = timedelta(days=3653)


def calendar_download(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    content = _calendar(campaign, base_url(request) + campaign.url)
    return download(content, campaign.name, ".ics", "text/calendar; charset=utf-8")


def _calendar(campaign: Campaign, address: str) -> bytes:
    from icalendar import Calendar, Event  # On first use, which keeps start-up short.

    calendar = Calendar()
    calendar.add("prodid", "-//UMF//Next session//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    if start := campaign.date_at:
        event = Event()
        if campaign.date_weeks:
            # A rule repeats the hour of its start's zone.
            start = start.astimezone(zone_of(campaign))
            event.add("rrule", {"freq": "weekly", "interval": campaign.date_weeks})
        event.add("uid", f"next-session-{campaign.id}@umf")
        event.add("sequence", _revisions(campaign))
        event.add("dtstamp", campaign.date_set or campaign.created)
        event.add("dtstart", start)
        event.add("dtend", start + LENGTH)
        event.add("summary", campaign.name)
        event.add("url", address)
        calendar.add_component(event)
        if campaign.date_weeks:
            calendar.add_missing_timezones(start.date() - timedelta(days=1), start.date() + _RULES_FOR)
    return bytes(calendar.to_ical())


def _revisions(campaign: Campaign) -> int:
    """A calendar ignores an event whose number hasn't risen, so taking a date back counts too."""
    dates = Entry.objects.filter(campaign=campaign, kind=DATE)
    return sum(dates.aggregate(made=Count("pk"), taken_back=Count("pk", filter=Q(undone=True))).values())
