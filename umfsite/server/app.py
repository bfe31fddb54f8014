"""The ASGI application that each worker runs."""

import asyncio
import ctypes
import gc
import platform
import signal
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from umfsite.database import is_postgresql
from umfsite.server.front import THREADS, App, Front, Message, Receive, Send
from umfsite.server.maintenance import Maintenance

_M_ARENA_MAX = -8


def create() -> App:
    if platform.libc_ver()[0] == "glibc":
        # glibc gives each thread a heap that only that thread reuses. Ours take turns anyway, so they can share one.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    front = Front(cast(App, WSGIMiddleware(_in_utf_8(get_wsgi_application()), workers=THREADS)))
    http = cast(App, ProxyHeadersMiddleware(cast(Any, front), settings.TRUSTED_PROXIES))
    # Import every view now, so that a broken one stops the start, not the first visitor.
    _ = get_resolver().url_patterns

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _live(front, receive, send)
        else:
            await http({**scope, "scheme": _scheme(scope)}, receive, send)

    return application


def _scheme(scope: Message) -> str:
    """Unless a trusted proxy says otherwise, visitors came by the public address. With --lan, those who name it."""
    if not settings.HTTPS:
        return "http"
    host = dict(scope["headers"]).get(b"host", b"").decode("latin-1").lower()
    return "http" if settings.LAN and host != settings.SECURE_SSL_HOST else "https"


def _in_utf_8(django: Callable[..., Any]) -> Callable[..., Any]:
    """Has every request read as UTF-8. Django would use any codec that one names, and some fail or yield no text."""

    def application(environ: dict[str, Any], start: Any) -> Any:
        kind, *parameters = environ.get("CONTENT_TYPE", "").split(";")
        boundary = (one for one in parameters if one.strip().lower().startswith("boundary="))
        return django({**environ, "CONTENT_TYPE": ";".join((kind, *boundary))}, start)

    return application


async def _live(front: Front, receive: Receive, send: Send) -> None:
    await receive()
    _before_stopping(front.stop)
    stopping = threading.Event()
    if is_postgresql():
        from umfsite.server.relay import Relay

        relay = Relay(stopping)
        relay.start()
        await asyncio.to_thread(relay.listening.wait, 5)
    Maintenance(stopping).start()
    # What is loaded by now stays for good, so the collector need not keep walking it.
    gc.collect()
    gc.freeze()
    # At the usual 700, requests in flight age into the oldest generation, whose sweep stops every table for 0.2 s.
    gc.set_threshold(10_000)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stopping.set()
    await send({"type": "lifespan.shutdown.complete"})


def _before_stopping(action: Callable[[], None]) -> None:
    """Calls `stop` at the signal. uvicorn announces a shutdown only once every response ends, and streams never do."""
    loop = asyncio.get_running_loop()
    uvicorns = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(handler := uvicorns[signal.Signals(number)]):
            handler(number, frame)

    for number in uvicorns:
        signal.signal(number, handle)
