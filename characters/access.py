"""The character that an address names, for whoever is asking."""

from django.http import HttpRequest

from campaigns.seats.access import seat_of
from characters.models import Character
from characters.queries import Member, member, played


def member_at(request: HttpRequest, character_id: str) -> Member:
    return member(seat_of(request, Character, character_id), character_id)


def played_at(request: HttpRequest, character_id: str) -> Member:
    return played(seat_of(request, Character, character_id), character_id)
