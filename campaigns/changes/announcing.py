"""Telling listeners and open streams of a new log entry."""

import json
from collections.abc import Callable
from typing import cast

from campaigns.live.broadcast import Event, publish
from campaigns.models import Audience, Entry

Listener = Callable[[Entry], None]

_listeners: list[Listener] = []


def on_entry(listener: Listener) -> Listener:
    """Have `listener` called with each new entry, inside its transaction."""
    _listeners.append(listener)
    return listener


def announce(entry: Entry) -> None:
    for listener in _listeners:
        listener(entry)
    publish(event_for(entry))


def event_for(entry: Entry) -> Event:
    data = json.dumps(entry.as_json())
    return Event(
        campaign=entry.campaign_id,
        cursor=entry.id,
        data=data,
        audience=cast(Audience, entry.audience),
        seat=entry.audience_seat_id,
    )
