"""The character that an address names, for whoever is asking."""

from django.http import HttpRequest

from campaigns.models import Entry, Subject
from campaigns.seats.access import seat_of
from characters.models import Character
from characters.queries import Member, member, played


def member_at(request: HttpRequest, character_id: str) -> Member:
    seat, written = seat_of(request, Character, character_id), vars(request).get("written_sheet")
    if written and (written.id, written.campaign_id) == (character_id, seat.campaign_id):
        return Member(written, seat)
    return member(seat, character_id)


def keep_for_reply(request: HttpRequest, entry: Entry) -> None:
    """Lets `member_at` have the sheet that this request's action has just stored, which spares the reply a query."""
    # An amendment goes on to write the sheet through copies of its own.
    if entry.subject and entry.subject.kind == Subject.Kind.CHARACTER and not entry.amends_id:
        vars(request)["written_sheet"] = entry.subject.character


def played_at(request: HttpRequest, character_id: str) -> Member:
    return played(seat_of(request, Character, character_id), character_id)
