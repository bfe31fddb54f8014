"""Live updates: a write publishes an event, and each open stream that may see it gets it after the commit."""

import json
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import asdict
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

from django.db import connection, transaction
from django.http import HttpResponse

from campaigns.live.hub import Draw, Event, hub, offered_stream

__all__ = ["Draw", "Event", "connected", "drop_seat", "publish", "stream_response"]

CHANNEL = "umf"
# PostgreSQL refuses a notification of 8,000 bytes or more.
_PIECE = 7900

Message = dict[str, Any]


def publish(event: Event) -> None:
    """Send an event once the write's transaction commits. Call it inside that transaction."""
    _send({"event": asdict(event)})


def drop_seat(campaign_id: str, seat_id: str) -> None:
    """Close a seat's streams in every process. Devices that are still welcome reconnect with their present rights."""
    _send({"drop": [str(campaign_id), str(seat_id)]})


def connected(campaign_id: str) -> set[str]:
    """The seats with a stream open, in any process. Makes no query."""
    return hub.connected(str(campaign_id))


def stream_response(
    campaign_id: str,
    seat_id: str,
    is_gm: bool,
    replay: Callable[[], list[Event]],
    presence: bool = False,
    draw: Draw | None = None,
) -> HttpResponse:
    """What the seat missed, as a response that the server then keeps open for what follows.

    With `draw` it is a page's stream, which carries updates in place of the events themselves.
    """
    stream = offered_stream.get()
    if stream:
        stream.hears_presence, stream.draw = presence, draw
        # Subscribing first leaves no gap; an event that arrives both ways is sent once.
        hub.subscribe(stream, str(campaign_id), str(seat_id), is_gm)
    missed = [event for event in replay() if event.reaches(str(seat_id), is_gm)]
    if stream:
        stream.replayed = frozenset(event.cursor for event in missed[-200:] if event.cursor)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return HttpResponse(b"".join(map(draw or Event.encode, missed)), content_type="text/event-stream", headers=headers)


def pieces(message: Message) -> list[str]:
    """A message as notifications, which arrive together and in order. The tag stops equal ones being merged."""
    text = json.dumps(message, default=str)
    parts = [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)]
    tag = secrets.token_hex(4)
    return [f"{tag} {len(parts) - number} {part}" for number, part in enumerate(parts, 1)]


def receive(message: Message) -> None:
    if "event" in message:
        hub.deliver(Event(**message["event"]))
    elif "drop" in message:
        hub.drop(*message["drop"])


def _send(message: Message) -> None:
    if connection.vendor == "postgresql":
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            for piece in pieces(message):
                cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, piece])
    else:
        transaction.on_commit(_Delivery(message).run)


class _Delivery:
    """A message that waits its turn on SQLite, since a thread can be overtaken between its commit and its hooks.

    Django forgets the hooks of a rolled-back transaction, and so the weak references let those out of the line.
    """

    _line: "WeakValueDictionary[int, _Delivery]" = WeakValueDictionary()
    _numbers = count()
    _lock = threading.Lock()

    def __init__(self, message: Message) -> None:
        self.message, self.thread = message, threading.get_ident()
        with self._lock:
            self.number = next(self._numbers)
            self._line[self.number] = self

    def run(self) -> None:
        patience = time.monotonic() + 1
        while self._is_behind_another() and time.monotonic() < patience:
            time.sleep(0.001)
        receive(self.message)
        with self._lock:
            self._line.pop(self.number, None)

    def _is_behind_another(self) -> bool:
        with self._lock:
            return any(other.number < self.number and other.thread != self.thread for other in self._line.values())
