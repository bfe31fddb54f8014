"""The streams that this process holds open. Events reach them through campaigns.live.broadcast."""

import re
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal

from campaigns.live.workers import Workers

# A reader this far behind is cut off; it resumes from its cursor when it comes back.
MAX_BACKLOG_BYTES = 1_000_000
# A page this far behind is only told to ask, so nothing is drawn for a reader who has stalled.
MAX_DRAWN_BYTES = 64_000
PRESENCE_SECONDS = 75
# Names nobody, since the page that hears it asks.
CAME_OR_WENT = b"event: presence\ndata: changed\n\n"


@dataclass(frozen=True, slots=True)
class Event:
    """A private event goes to the GMs, `seat` and `others`.

    One with an empty cursor leaves a client's place unchanged. `actor` is the seat that has just made the change.
    """

    campaign: str
    cursor: str
    data: str
    audience: Literal["all", "gm", "private"] = "all"
    seat: str | None = None
    others: Sequence[str] = ()
    actor: str | None = None

    def reaches(self, seat: str, is_gm: bool) -> bool:
        addressed = str(self.seat) == seat or seat in self.others
        return is_gm or self.audience == "all" or (self.audience == "private" and addressed)

    def encode(self) -> bytes:
        lines = [f"id: {self.cursor}"] if self.cursor else []
        lines += [f"data: {line}" for line in re.split(r"\r\n|\r|\n", self.data)]
        return "\n".join([*lines, "", ""]).encode()

    def notice(self) -> bytes:
        """Tells a page that there is such an entry, so that it asks if it lacks it."""
        return f"id: {self.cursor}\ndata: changed\n\n".encode()


# Gives what a page's stream sends for an event.
Draw = Callable[[Event], bytes]


class Stream:
    """One reader's queue: any thread fills it, and the server's event loop empties it when `wake` is called."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self.asked_at = time.monotonic()
        self.campaign = self.seat = ""
        self.is_gm = self.closed = self.hears_presence = self.hears_heartbeat = False
        self.replayed: frozenset[str] = frozenset()
        self.draw: Draw | None = None
        # The newest event that a page has yet to be sent. Its update covers the earlier ones.
        self._undrawn: Event | None = None
        self._wake = wake
        self._queue: list[tuple[str, bytes]] = []
        self._backlog = 0
        self._lock = threading.Lock()

    def put(self, cursor: str, frame: bytes) -> None:
        with self._lock:
            if self.closed or self._backlog > MAX_BACKLOG_BYTES:
                self.closed = True
            else:
                self._queue.append((cursor, frame))
                self._backlog += len(frame)
        self._wake()

    def owe(self, event: Event) -> None:
        with self._lock:
            self._undrawn = event

    def owed(self) -> bytes:
        """A notice of what has yet to be drawn, so that a page never takes a stuck server for a quiet table."""
        with self._lock:
            return self._undrawn.notice() if self._undrawn else b""

    def put_update(self) -> None:
        event = self._undrawn
        if not (event and self.draw) or self.closed:
            return
        frame = event.notice()
        try:
            if self._backlog <= MAX_DRAWN_BYTES:
                frame = self.draw(event)
        finally:
            with self._lock:
                if self._undrawn is event:
                    self._undrawn = None
            self.put("", frame)

    def take(self) -> bytes:
        with self._lock:
            queue, self._queue, self._backlog = self._queue, [], 0
        return b"".join(frame for cursor, frame in queue if cursor not in self.replayed)

    def close(self) -> None:
        self.closed = True
        self._wake()


class Hub:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._streams: dict[str, set[Stream]] = {}
        self._accepting = True
        self._workers = Workers()
        self._drops: deque[tuple[str, str, float]] = deque(maxlen=1000)
        # By campaign, then by process: when it last spoke, and the seats that it holds.
        self._elsewhere: dict[str, dict[str, tuple[float, list[str]]]] = {}

    def subscribe(self, stream: Stream, campaign: str, seat: str, is_gm: bool) -> None:
        stream.campaign, stream.seat, stream.is_gm = campaign, seat, is_gm
        with self._lock:
            # A seat can be removed between its request being authorised and arriving here.
            dropped = any(drop[:2] == (campaign, seat) and drop[2] >= stream.asked_at for drop in self._drops)
            if dropped or not self._accepting:
                stream.close()
            else:
                arrives = seat not in self._open_seats(campaign)
                self._streams.setdefault(campaign, set()).add(stream)
                self._tell_of_presence(campaign, None if arrives else stream)

    def unsubscribe(self, stream: Stream) -> None:
        with self._lock:
            streams = self._streams.get(stream.campaign, set())
            streams.discard(stream)
            if not streams:
                self._streams.pop(stream.campaign, None)
            if stream.seat not in self._open_seats(stream.campaign):
                self._tell_of_presence(stream.campaign)

    def deliver(self, event: Event) -> None:
        frame, campaign, pages = event.encode(), str(event.campaign), []
        with self._lock:
            for stream in self._streams.get(campaign, ()):
                if stream.closed or not event.reaches(stream.seat, stream.is_gm):
                    continue
                if stream.draw:
                    stream.owe(event)
                    pages.append(stream)
                else:
                    stream.put(event.cursor, frame)
            if pages:
                self._workers.add(campaign, [page.put_update for page in pages])

    def drop(self, campaign: str, seat: str) -> None:
        with self._lock:
            self._drops.append((campaign, seat, time.monotonic()))
            for stream in self._streams.get(campaign, ()):
                if stream.seat == seat:
                    stream.close()

    def pause(self) -> None:
        """End every stream while events can't arrive, so that none looks healthy. Clients resume from their cursors."""
        with self._lock:
            self._accepting = False
            for streams in self._streams.values():
                for stream in streams:
                    stream.close()

    def resume(self) -> None:
        self._accepting = True

    def seats_here(self) -> dict[str, list[str]]:
        with self._lock:
            return {campaign: sorted(self._open_seats(campaign)) for campaign in self._streams}

    def note_seats_elsewhere(self, process: str, seats: dict[str, list[str]]) -> None:
        with self._lock:
            for campaign, there in seats.items():
                others = self._elsewhere.setdefault(campaign, {})
                if process not in others or others[process][1] != there:
                    self._tell_of_presence(campaign)
                others[process] = time.monotonic(), there

    def forget_the_silent(self) -> None:
        """Drop what other processes haven't repeated lately, as a process may die without a word."""
        since = time.monotonic() - PRESENCE_SECONDS
        with self._lock:
            for campaign, others in list(self._elsewhere.items()):
                for process in [process for process, (heard, _) in others.items() if heard <= since]:
                    del others[process]
                    self._tell_of_presence(campaign)
                if not others:
                    del self._elsewhere[campaign]

    def connected(self, campaign: str) -> set[str]:
        with self._lock:
            return self._open_seats(campaign).union(*(seats for _, seats in self._elsewhere.get(campaign, {}).values()))

    def _tell_of_presence(self, campaign: str, only: Stream | None = None) -> None:
        for stream in [only] if only else self._streams.get(campaign, ()):
            if stream.is_gm and stream.hears_presence:
                stream.put("", CAME_OR_WENT)

    def _open_seats(self, campaign: str) -> set[str]:
        return {stream.seat for stream in self._streams.get(campaign, ()) if not stream.closed}


hub = Hub()
# The server offers each request a stream, and keeps the socket open if the view subscribes it.
offered_stream: ContextVar[Stream | None] = ContextVar("offered_stream", default=None)
