"""Stands between the sockets and Django's few threads, so that no client can tie a thread up.

A request is read whole before it takes a thread, a response is written after it has given the thread back, and an
event stream is held here, where it costs neither a thread nor a database connection. Large bodies wait on disk.
"""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from django.conf import settings

from campaigns.live.hub import Stream, hub, offered_stream
from campaigns.web.errors import error_for
from rules.common.refusal import Refusal
from umfsite.server.spool import Spool

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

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
UPLOAD_BUDGET = 256 * 1024 * 1024
ORDINARY_BODY = 64 * 1024
LARGE_BODY = 1024 * 1024
# An import may take longer than UPLOAD_SECONDS, for as long as it keeps up this many bytes a second.
SLOWEST_IMPORT = 50_000
# Each kind of request has threads of its own, so that writers who wait for a lock take none from readers.
LANES = {"read": 4, "write": 3, "large upload": 2, "picture": 1, "import": 2, "export": 1, "health": 1}
THREADS = sum(LANES.values())
# Pictures are worked on one at a time, so in any other lane they would sit on threads while they waited.
_TAKES_PICTURES = re.compile(
    r"/pictures/.+|.+/portrait/new|.+/(handouts|maps)/(.+/)?upload|.+/editor/pictures"
    r"|/api/.+/(handouts|maps|cover|picture)"
)
_TAKES_IMPORTS = re.compile(r"/api/v1/campaigns/([^/]+/)?import")
# A large campaign takes minutes to zip, and any seat may ask for it.
_GIVES_ZIPS = re.compile(r"/api/v1/campaigns/[^/]+/archive|/c/[^/]+/files/(archive|vault)")
_PIECE = 64 * 1024


class _TurnedAway(Exception):
    def __init__(self, code: str, message: str = "") -> None:
        self.code, self.message = code, message


class _Left(Exception):
    """The client has gone."""


class Front:
    def __init__(self, django: App) -> None:
        self.django = django
        self.uploading = 0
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
        try:
            with Spool() as body, Spool() as reply:
                if not _is_large_import(scope):
                    await self._read(scope, receive, body)
                elif await self._admits(scope, send):
                    await self._read_import(scope, receive, body)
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

    async def _serve(self, scope: Message, body: Spool, reply: Spool, receive: Receive, send: Send) -> None:
        ready = asyncio.Event()
        stream = Stream(partial(asyncio.get_running_loop().call_soon_threadsafe, ready.set))
        offered_stream.set(stream)
        try:
            is_fragment = scope["method"] == "GET" and b"hx-request" in dict(scope["headers"])
            start = await (self._ask_in_turn if is_fragment else self._ask_django)(scope, body, reply)
            if stream.campaign and start["status"] == 200 and scope["method"] == "GET":
                await send({**start, "headers": [pair for pair in start["headers"] if pair[0] != b"content-length"]})
                await _hold(stream, ready, reply, receive, send)
            else:
                await _answer(send, start, reply)
        finally:
            if stream.campaign:
                hub.unsubscribe(stream)

    async def _read(self, scope: Message, receive: Receive, body: Spool) -> None:
        cap = settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
        if int(dict(scope["headers"]).get(b"content-length", 0)) > cap:
            raise _TurnedAway("too_large")
        clock = asyncio.get_running_loop().time
        deadline = clock() + UPLOAD_SECONDS
        try:
            while True:
                message = await self._receive_by(min(deadline, clock() + STALL_SECONDS), receive)
                self.uploading += len(message.get("body", b""))
                await body.write(message.get("body", b""))
                if body.size > cap:
                    raise _TurnedAway("too_large")
                if body.size > ORDINARY_BODY and self.uploading > UPLOAD_BUDGET:
                    raise _TurnedAway("busy")
                if not message.get("more_body"):
                    return
        except OSError as error:
            raise _no_room(error, "not_saved") from None
        finally:
            self.uploading -= body.size

    async def _admits(self, scope: Message, send: Send) -> bool:
        """Try a call with no body, and pass on a refusal of its caller. So no stranger's gigabytes reach the disk."""
        with Spool() as nothing, Spool() as reply:
            start = await self._ask_django(scope, nothing, reply)
            if start["status"] not in (401, 403, 404, 429):
                return True
            await _answer(send, {**start, "headers": [*start["headers"], (b"connection", b"close")]}, reply)
        return False

    async def _read_import(self, scope: Message, receive: Receive, body: Spool) -> None:
        """A body that may be far past the budget for uploads. The floor of free disk bounds these instead."""
        # A worker imports this module before its models are loaded.
        from exchange.intake.files import check_body

        is_archive = scope["path"].endswith("/campaigns/import")
        stated = int(dict(scope["headers"]).get(b"content-length", 0))
        clock = asyncio.get_running_loop().time
        began, more = clock(), True
        try:
            while more:
                check_body(max(stated, body.size), body.size, is_archive=is_archive)
                deadline = began + UPLOAD_SECONDS + body.size / SLOWEST_IMPORT
                message = await self._receive_by(min(deadline, clock() + STALL_SECONDS), receive)
                await body.write(message.get("body", b""))
                more = message.get("more_body", False)
        except Refusal as refusal:
            raise _TurnedAway("too_large", refusal.message) from None
        except OSError as error:
            raise _no_room(error, "not_saved") from None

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
        # A body that waits for a thread still takes its room.
        room = 0 if _is_large_import(scope) else body.size
        self.uploading += room
        try:
            async with self.lanes[_lane(scope, body.size)]:
                await self.django({**scope, "headers": headers}, give, keep)
        finally:
            self.uploading -= room
        if faults:
            raise _no_room(faults[0], "unavailable")
        return start


def _no_room(error: OSError, code: str) -> _TurnedAway:
    log.error("Can't keep a large body in %s: %s", settings.DATA_DIR, error.strerror)
    return _TurnedAway(code)


def _is_import(scope: Message) -> bool:
    return scope["method"] == "POST" and bool(_TAKES_IMPORTS.fullmatch(scope["path"]))


def _is_large_import(scope: Message) -> bool:
    headers = dict(scope["headers"])
    is_large = int(headers.get(b"content-length", 0)) > (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0)
    return _is_import(scope) and (is_large or b"transfer-encoding" in headers)


def _lane(scope: Message, size: int) -> str:
    if scope["method"] in ("GET", "HEAD"):
        if _GIVES_ZIPS.fullmatch(scope["path"]):
            return "export"
        return "health" if scope["path"] == "/healthz" else "read"
    if size and _is_import(scope):
        return "import"
    if size and _TAKES_PICTURES.fullmatch(scope["path"]):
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
                await write(PAGE_HEARTBEAT if stream.hears_heartbeat else b": still here\n\n", more=True)
            ready.clear()
            if events := stream.take():
                await write(events, more=True)
        await write(stream.take(), more=False)
    except TimeoutError:
        log.info("Cut off a stream whose reader had stalled")
    finally:
        left.cancel()
