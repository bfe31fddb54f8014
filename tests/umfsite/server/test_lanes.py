"""However many requests of one kind are stuck, the other kinds still get a thread."""

import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from a2wsgi import WSGIMiddleware

from campaigns.web import heavy_routes
from tests.support.routes import routes
from umfsite.server import front

KINDS = {
    "read": ("GET", "/c/1/", b""),
    "write": ("POST", "/c/1/do", b"tap"),
    "large upload": ("POST", "/c/1/files/character", bytes(front.LARGE_BODY + 1)),
    "picture": ("POST", "/api/v1/campaigns/1/handouts", b"%PDF-"),
    "import": ("POST", "/api/v1/campaigns/1/import", b"# A note"),
    "export": ("GET", "/api/v1/campaigns/1/archive", b""),
    "health": ("GET", "/healthz", b""),
}


async def ask(server, kind, query=b""):
    method, path, body = KINDS[kind]
    sent = []

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "http_version": "1.1", "method": method, "path": path, "query_string": query}
    await server({**scope, "headers": []}, receive, send)
    return sent[0]["status"]


@pytest.mark.parametrize("stuck", ["read", "write", "large upload", "export", "picture"])
def test_the_other_kinds_are_answered(stuck):
    released = threading.Event()

    def django(environ, start):
        if environ["QUERY_STRING"]:
            released.wait(30)
        start("200 OK", [])
        return [b""]

    async def play():
        server = front.Front(WSGIMiddleware(django, workers=front.THREADS))
        waiting = [asyncio.create_task(ask(server, stuck, b"wait")) for _ in range(front.THREADS + 2)]
        try:
            await asyncio.sleep(0.05)
            others = [await asyncio.wait_for(ask(server, kind), 10) for kind in KINDS if kind != stuck]
            assert not any(one.done() for one in waiting)
        finally:
            released.set()
        return {*others, *await asyncio.gather(*waiting)}, server.uploads

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, play()).result() == ({200}, set())


@pytest.mark.parametrize(
    ("pattern", "ends"),
    [
        (heavy_routes.TAKES_IMPORTS, ["campaigns/import", "campaigns/1/import"]),
        (heavy_routes.TAKES_PIECES, ["pieces/1"]),
        (heavy_routes.GIVES_ZIPS, ["campaigns/1/archive", "files/archive", "files/vault"]),
    ],
)
def test_the_heavy_patterns_pick_out_real_routes(pattern, ends):
    """The uploads of tests/campaigns/space/test_quota.py do the same for the pattern of pictures."""
    picked = {path for route in routes(prefix="/") if pattern.fullmatch(path := re.sub("<.*?>", "1", route))}
    assert sorted(end for path in picked for end in ends if path.endswith(end)) == sorted(ends)
    assert len(picked) == len(ends)
