"""Stands between the sockets and Django's few threads, so that no client can tie a thread up.

A request is read whole before it takes a thread, a response is written after it has given the thread back, and an
event stream is held here, where it costs neither a thread nor a database connection. Large bodies wait on disk.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from django.conf import settings

from campaigns.live.hub import Stream, hub, offered_stream
from campaigns.web.errors import error_for
from campaigns.web.heavy_routes import GIVES_ZIPS, TAKES_IMPORTS, TAKES_PICTURES
from rules.common.refusal import Refusal
from rules.common.sizes import KB, MB
from umfsite.server.spool import Spool

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]
# It is given a request, the size that its body will reach, and what has come so far. It may turn the request away.
SizeCheck = Callable[[Message, int, Spool], None]

log = logging.getLogger("umf")

HEARTBEAT_SECONDS = 15.0
# A page's script never sees a comment, so it gets an event. static/js/net/live.js gives up after missing two.
PAGE_HEARTBEAT_SECONDS = 8.0
PAGE_HEARTBEAT = b"event: heartbeat\ndata: still here\n\n"
STALL_SECONDS = 20.0
UPLOAD_SECONDS = 300.0
# A fragment that takes longer than this carries on, and lets the next one start.
TURN_SECONDS = 0.025
# Uploads in progress share this much of the disk. Bodies of ordinary size never wait for it.
UPLOAD_BUDGET = 256 * MB
ORDINARY_BODY = 64 * KB
LARGE_BODY = MB
# An import may take longer than UPLOAD_SECONDS, for as long as it keeps up this many bytes a second.
SLOWEST_IMPORT = 50_000
# Each kind of request has threads of its own, so that writers who wait for a lock take none from readers.
LANES = {"read": 4, "write": 3, "large upload": 2, "picture": 1, "import": 2, "export": 1, "health": 1}
THREADS = sum(LANES.values())
_PIECE = 64 * KB


class _TurnedAway(Exception):
    def __init__(self, code: str, message: str = "") -> None:
        self.code, self.message = code, message


class _Left(Exception):
    """The client has gone."""


class Front:
    def __init__(self, django: App) -> None:
        self.django = django
        # The bodies that count against UPLOAD_BUDGET, until their requests have been answered.
        self.uploads: set[Spool] = set()
        self.lanes = {name: asyncio.Semaphore(threads) for name, threads in LANES.items()}
        self.turn = asyncio.Lock()
        self.waits: set[asyncio.Timeout] = set()

    def stop(self) -> None:
        """End everything that only waits on a client. Requests that Django is working on still get their answer."""
        hub.pause()
        for wait in self.waits:
            if not wait.expired():
                wait.reschedule(0)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = Spool()
        try:
            with body, Spool() as reply:
                if not _is_large_import(scope):
                    await self._read(scope, receive, body, self._check_upload)
                elif await self._admits(scope, send):
                    await self._read(scope, receive, body, _check_import, slowest=SLOWEST_IMPORT)
                else:
                    return
                await self._serve(scope, body, reply, receive, send)
        except _TurnedAway as refusal:
            response = error_for(scope["path"], b"hx-request" in dict(scope["headers"]), refusal.code, refusal.message)
            headers = [(b"content-type", response["Content-Type"].encode()), (b"connection", b"close")]
            await _begin(send, {"status": response.status_code, "headers": headers}, len(response.content))
            await send({"type": "http.response.body", "body": response.content})
        except _Left:
            pass
        finally:
            self.uploads.discard(body)

    async def _serve(self, scope: Message, body: Spool, reply: Spool, receive: Receive, send: Send) -> None:
        ready = asyncio.Event()
        stream = Stream(partial(asyncio.get_running_loop().call_soon_threadsafe, ready.set))
        offered = offered_stream.set(stream)
        try:
            is_fragment = scope["method"] == "GET" and b"hx-request" in dict(scope["headers"])
            start = await (self._ask_in_turn if is_fragment else self._ask_django)(scope, body, reply)
            # The timer of an idle connection would keep it.
            offered_stream.reset(offered)
            if stream.campaign and start["status"] == 200 and scope["method"] == "GET":
                await send({**start, "headers": [pair for pair in start["headers"] if pair[0] != b"content-length"]})
                await _hold(stream, ready, reply, receive, send)
            else:
                await _answer(send, start, reply)
        finally:
            if stream.campaign:
                hub.unsubscribe(stream)

    async def _read(
        self, scope: Message, receive: Receive, body: Spool, check: SizeCheck, slowest: float = math.inf
    ) -> None:
        """Fills `body`. Time runs out after UPLOAD_SECONDS, and a second more for each `slowest` bytes that came."""
        clock = asyncio.get_running_loop().time
        began, stated, more = clock(), _stated_size(scope), True
        try:
            check(scope, stated, body)
            while more:
                deadline = began + UPLOAD_SECONDS + body.size / slowest
                message = await self._receive_by(min(deadline, clock() + STALL_SECONDS), receive)
                await body.write(message.get("body", b""))
                check(scope, max(stated, body.size), body)
                more = message.get("more_body", False)
        except OSError as error:
            raise _no_room(error, "not_saved") from None

    def _check_upload(self, scope: Message, size: int, body: Spool) -> None:
        if size > _largest_body():
            raise _TurnedAway("too_large")
        if body.size > ORDINARY_BODY:
            self.uploads.add(body)
            if sum(upload.size for upload in self.uploads) > UPLOAD_BUDGET:
                raise _TurnedAway("busy")

    async def _admits(self, scope: Message, send: Send) -> bool:
        """Try a call with no body, and pass on a refusal of its caller. So no stranger's gigabytes reach the disk."""
        with Spool() as nothing, Spool() as reply:
            start = await self._ask_django(scope, nothing, reply)
            if start["status"] not in (401, 403, 404, 429):
                return True
            await _answer(send, {**start, "headers": [*start["headers"], (b"connection", b"close")]}, reply)
        return False

    async def _receive_by(self, deadline: float, receive: Receive) -> Message:
        wait = asyncio.timeout_at(deadline)
        try:
            async with wait:
                self.waits.add(wait)
                message = await receive()
        except TimeoutError:
            raise _TurnedAway("timeout") from None
        finally:
            self.waits.discard(wait)
        if message["type"] == "http.disconnect":
            raise _Left
        return message

    async def _ask_in_turn(self, scope: Message, body: Spool, reply: Spool) -> Message:
        """A table's screens all ask at once, and threads that fight over the GIL all finish late."""
        async with self.turn:
            asking = asyncio.ensure_future(self._ask_django(scope, body, reply))
            await asyncio.wait([asking], timeout=TURN_SECONDS)
        return await asking

    async def _ask_django(self, scope: Message, body: Spool, reply: Spool) -> Message:
        """Fills `reply`, and returns the message that starts it."""
        start: Message = {}
        faults: list[OSError] = []

        async def give() -> Message:
            return {"type": "http.request", "body": await body.read(), "more_body": body.unread > 0}

        async def keep(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
            elif message.get("body") and not faults:
                try:
                    await reply.write(message["body"])
                except OSError as error:
                    # Django's thread would wait for ever if the rest weren't taken from it.
                    faults.append(error)

        # Django reads only as much as Content-Length says, which a chunked upload leaves out.
        headers = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
        headers.append((b"content-length", b"%d" % body.size))
        async with self.lanes[_lane(scope, body.size)]:
            await self.django({**scope, "headers": headers}, give, keep)
        if faults:
            raise _no_room(faults[0], "unavailable")
        return start


def _check_import(scope: Message, size: int, body: Spool) -> None:
    """An import may be far past the budget for uploads. The floor of free disk bounds these instead."""
    # A worker imports this module before its models are loaded.
    from exchange.intake.files import check_body

    try:
        check_body(size, body.size, is_archive=scope["path"].endswith("/campaigns/import"))
    except Refusal as refusal:
        raise _TurnedAway("too_large", refusal.message) from None


def _stated_size(scope: Message) -> int:
    return int(dict(scope["headers"]).get(b"content-length", 0))


def _largest_body() -> int:
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0


def _no_room(error: OSError, code: str) -> _TurnedAway:
    log.error("Can't keep a large body in %s: %s", settings.DATA_DIR, error.strerror)
    return _TurnedAway(code)


def _is_import(scope: Message) -> bool:
    return scope["method"] == "POST" and bool(TAKES_IMPORTS.fullmatch(scope["path"]))


def _is_large_import(scope: Message) -> bool:
    if not _is_import(scope):
        return False
    return _stated_size(scope) > _largest_body() or b"transfer-encoding" in dict(scope["headers"])


def _lane(scope: Message, size: int) -> str:
    if scope["method"] in ("GET", "HEAD"):
        if GIVES_ZIPS.fullmatch(scope["path"]):
            return "export"
        return "health" if scope["path"] == "/healthz" else "read"
    if size and _is_import(scope):
        return "import"
    if size and TAKES_PICTURES.fullmatch(scope["path"]):
        return "picture"
    return "large upload" if size > LARGE_BODY else "write"


async def _begin(send: Send, start: Message, size: int) -> None:
    headers = start["headers"]
    if start["status"] not in (204, 304) and all(name != b"content-length" for name, _ in headers):
        headers = [*headers, (b"content-length", b"%d" % size)]
    await send({"type": "http.response.start", "status": start["status"], "headers": headers})


async def _answer(send: Send, start: Message, reply: Spool) -> None:
    await _begin(send, start, reply.size)
    content = await reply.read()
    try:
        while reply.unread:
            # Each send waits until the reader has taken the last, so a slow one costs no memory.
            for at in range(0, len(content), _PIECE):
                async with asyncio.timeout(STALL_SECONDS):
                    await send({"type": "http.response.body", "body": content[at : at + _PIECE], "more_body": True})
            content = await reply.read()
        async with asyncio.timeout(STALL_SECONDS):
            await send({"type": "http.response.body", "body": content})
    except TimeoutError:
        log.info("Cut off a reply whose reader had stalled")


async def _hold(stream: Stream, ready: asyncio.Event, replay: Spool, receive: Receive, send: Send) -> None:
    async def write(content: bytes, more: bool) -> None:
        async with asyncio.timeout(STALL_SECONDS):
            await send({"type": "http.response.body", "body": content, "more_body": more})

    # The body has been read, so the next message can only be the client leaving.
    left = asyncio.ensure_future(receive())
    left.add_done_callback(lambda _: stream.close())
    try:
        # The comment makes proxies pass the headers on at once.
        # A page that doesn't hear its first heartbeat knows that a proxy is holding the stream back.
        await write((PAGE_HEARTBEAT if stream.hears_heartbeat else b": open\n\n") + await replay.read(), more=True)
        while replay.unread:
            await write(await replay.read(), more=True)
        while not stream.closed:
            try:
                async with asyncio.timeout(PAGE_HEARTBEAT_SECONDS if stream.hears_heartbeat else HEARTBEAT_SECONDS):
                    await ready.wait()
            except TimeoutError:
                heartbeat = PAGE_HEARTBEAT if stream.hears_heartbeat else b": still here\n\n"
                await write(heartbeat + stream.owed(), more=True)
            ready.clear()
            if events := stream.take():
                await write(events, more=True)
        await write(stream.take(), more=False)
    except TimeoutError:
        log.info("Cut off a stream whose reader had stalled")
    finally:
        left.cancel()
