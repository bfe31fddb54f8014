"""The wrapper's clocks and caps, shortened. test_faults.py does the same to the real server over sockets."""

import asyncio
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import AsyncMock

import pytest

from campaigns.live import hub
from umfsite.server import front, spool


@pytest.fixture(autouse=True)
def streams(monkeypatch):
    monkeypatch.setattr(front, "hub", hub.Hub())
    monkeypatch.setattr(front, "STALL_SECONDS", 0.2)
    monkeypatch.setattr(front, "HEARTBEAT_SECONDS", 0.02)


async def echo(scope, receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": scope["headers"]})
    await send({"type": "http.response.body", "body": (await receive())["body"]})


async def subscribe(scope, receive, send):
    front.hub.subscribe(hub.offered_stream.get(), "c", "ana", False)
    await echo(scope, receive, send)


def exchange(app, parts, finished=True, headers=(), reads=1000, leaves_after=5, **asked):
    """What a client gets that sends `parts`, and stops reading after `reads` messages."""
    sent = []
    incoming = [{"type": "http.request", "body": part, "more_body": True} for part in parts]
    incoming += [{"type": "http.request"}] * finished

    async def receive():
        if incoming:
            return incoming.pop(0)
        await asyncio.sleep(leaves_after)
        return {"type": "http.disconnect"}

    async def send(message):
        if len(sent) >= reads:
            await asyncio.sleep(60)
        sent.append(message)

    scope = {"path": "/api/v1/x", "method": "GET", "headers": list(headers), **asked}
    # Playwright, once another test has started it, keeps an event loop running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(front.Front(app)(scope, receive, send), 20)).result()
    return sent


def test_a_chunked_upload_reaches_django_whole_with_its_length():
    start, body = exchange(echo, [b"ab", b"c"], headers=[(b"transfer-encoding", b"chunked")])
    assert (start["headers"], body["body"]) == ([(b"content-length", b"3")], b"abc")


@pytest.mark.parametrize("header", [(b"content-length", b"11"), (b"transfer-encoding", b"chunked")])
@pytest.mark.parametrize(("when_empty", "status", "sizes"), [(401, 401, [0]), (422, 201, [0, 11])])
def test_a_large_import_is_read_only_from_someone_who_may_send_it(settings, header, when_empty, status, sizes):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE, seen = 10, []

    async def importer(scope, receive, send):
        seen.append(len((await receive())["body"]))
        await send({"type": "http.response.start", "status": 201 if seen[-1] else when_empty, "headers": []})

    sent = exchange(importer, [b"x" * 11], headers=[header], method="POST", path="/api/v1/campaigns/1/import")
    assert (sent[0]["status"], seen) == (status, sizes)


def test_a_stalled_upload_is_told_that_it_was_not_saved():
    start, body = exchange(echo, [b"ab"], finished=False)
    assert start["status"] == 408 and b"Not saved" in body["body"]


def test_an_upload_that_is_abandoned_never_reaches_django():
    assert exchange(echo, [b"ab"], finished=False, leaves_after=0) == []


@pytest.mark.parametrize(("parts", "headers"), [([b"x" * 6, b"x" * 5], []), ([], [(b"content-length", b"11")])])
def test_a_body_over_the_cap_is_refused_whether_or_not_it_was_announced(settings, parts, headers):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 10
    assert exchange(echo, parts, headers=headers)[0]["status"] == 413
    assert exchange(echo, [b"x" * 10])[0]["status"] == 200


def test_only_large_uploads_are_turned_away_when_their_room_is_spent(monkeypatch):
    monkeypatch.setattr(front, "UPLOAD_BUDGET", 0)
    assert [exchange(echo, [b"x" * size])[0]["status"] for size in (100, 100_000)] == [200, 503]


async def echo_all(scope, receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": []})
    while True:
        message = await receive()
        await send({"type": "http.response.body", "body": message["body"], "more_body": True})
        if not message["more_body"]:
            return


def test_a_large_body_passes_both_ways_unchanged(monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY", 10)
    monkeypatch.setattr(front, "_PIECE", 4)
    start, *parts = exchange(echo_all, [bytes(range(7)), bytes(range(7, 45))])
    assert start["headers"] == [(b"content-length", b"45")]
    assert b"".join(part["body"] for part in parts) == bytes(range(45))
    assert [part.get("more_body", False) for part in parts] == [True] * (len(parts) - 1) + [False]


def test_large_bodies_wait_on_disk_and_a_stalled_reader_is_given_up():
    tracemalloc.start()
    try:
        sent = exchange(echo_all, [bytes(2**20)] * 16, reads=3)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(sent) == 3 and sent[0]["headers"] == [(b"content-length", b"%d" % 2**24)]
    assert peak < 5 * 2**20


def test_with_no_room_on_disk_only_large_bodies_are_refused(settings, tmp_path):
    async def large_reply(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        for _ in range(3):
            await send({"type": "http.response.body", "body": bytes(spool.IN_MEMORY), "more_body": True})

    settings.DATA_DIR = tmp_path / "gone"
    asked = [exchange(echo, [b"small"]), exchange(echo, [bytes(2**20)]), exchange(large_reply, [])]
    assert [sent[0]["status"] for sent in asked] == [200, 503, 503]


def test_an_idle_stream_gets_heartbeats_and_is_forgotten_when_its_client_leaves():
    start, *parts = exchange(subscribe, [], leaves_after=0.3)
    assert start["headers"] == []
    assert b": still here\n\n" in [part["body"] for part in parts]
    assert front.hub.seats_here() == {}


def test_a_page_gets_heartbeats_that_its_script_can_see(monkeypatch):
    async def subscribe_a_page(scope, receive, send):
        hub.offered_stream.get().hears_heartbeat = True
        await subscribe(scope, receive, send)

    monkeypatch.setattr(front, "PAGE_HEARTBEAT_SECONDS", 0.02)
    _, *parts = exchange(subscribe_a_page, [], leaves_after=0.3)
    assert all(part["body"].startswith(b"event: heartbeat\ndata: still here\n\n") for part in parts[:2])


def test_a_stream_that_is_not_being_read_is_given_up():
    assert len(exchange(subscribe, [], reads=2)) == 2
    assert front.hub.seats_here() == {}


@pytest.mark.parametrize(("first_takes", "order"), [(0.01, ["first", "second"]), (1, ["second", "first"])])
def test_fragments_take_turns_but_a_slow_one_holds_nobody_up(monkeypatch, first_takes, order):
    monkeypatch.setattr(front, "TURN_SECONDS", 0.3)
    finished = []

    async def app(scope, receive, send):
        await asyncio.sleep(first_takes if scope["path"] == "first" else 0)
        finished.append(scope["path"])
        await echo(scope, receive, send)

    async def receive():
        return {"type": "http.request"}

    async def both():
        serve, scope = front.Front(app), {"method": "GET", "headers": [(b"hx-request", b"true")]}
        await asyncio.gather(*(serve({**scope, "path": path}, receive, AsyncMock()) for path in ("first", "second")))

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, both()).result()
    assert finished == order
