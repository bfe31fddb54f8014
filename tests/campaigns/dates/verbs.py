from campaigns.dates.queries import next_session, seated
from campaigns.models import Campaign
from tests.support.cast import do


def set_date(gm, day="2026-10-15", hour="19:00", zone="America/Chicago", weeks=0):
    return do(gm, "set_date", day=day, hour=hour, zone=zone, weeks=weeks)


def upcoming(seat):
    return next_session(Campaign.objects.get(pk=seat.campaign_id))


def next_at(seat):
    session = upcoming(seat)
    return session and f"{session.at:%Y-%m-%d %H:%M}"


def answers(seat):
    session = upcoming(seat)
    return {one.name: session.answer_of(one) for one in seated(seat) if session.answer_of(one)}
