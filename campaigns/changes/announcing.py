"""Telling listeners and open streams of a new log entry."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from campaigns.live.broadcast import Event, publish
from campaigns.models import Audience, Entry, Subject

Listener = Callable[[Entry], None]

_listeners: list[Listener] = []


def on_entry(listener: Listener) -> Listener:
    """Have `listener` called with each new entry, inside its transaction."""
    _listeners.append(listener)
    return listener


def announce(entry: Entry) -> None:
    for listener in _listeners:
        listener(entry)
    event = event_for(entry, _owners(entry.characters) if entry.characters else ())
    publish(replace(event, actor=entry.seat_id))


def _owners(characters: list[str]) -> list[str]:
    return [seat for seat in Subject.objects.filter(pk__in=characters).values_list("seat_id", flat=True) if seat]


def event_for(entry: Entry, others: Sequence[str] = ()) -> Event:
    """The entry as an event. `others` are the seats that own its characters."""
    data = json.dumps(entry.as_json())
    return Event(
        campaign=entry.campaign_id,
        cursor=entry.id,
        data=data,
        audience=cast(Audience, entry.audience),
        seat=entry.audience_seat_id,
        others=others,
    )
