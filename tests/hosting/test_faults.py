"""Things that go wrong to a real server. Each is bounded, and stays on loopback."""

import json
import signal
import socket
import subprocess
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
import requests

from tests.hosting.stored import column, log_of
from tests.hosting.tables import Table
from tests.support.servers import wait_for

THREADS = "SELECT text FROM campaigns_thread"


def slow(value):
    return pytest.param(value, marks=pytest.mark.slow)


def stalled_client(server, request):
    """Sends this much, then neither sends nor reads."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect(("127.0.0.1", server.port))
    client.sendall(request.encode())
    return client


def half_an_upload(table):
    return table.raw("POST", "do", "Content-Length: 900\r\n") + "type="


def unread_stream(table):
    return table.raw("GET", "stream")


@pytest.mark.parametrize("kills", [1, slow(10)])
def test_kill_9_during_writes_loses_nothing_acknowledged(make_server, database, kills):
    server = make_server(database, used=True).start()
    table, acknowledged = Table(server.url), []

    def write_until_cut_off(name):
        for number in range(2000):
            try:
                assert table.write(f"{name}-{number}").ok
            except requests.RequestException:
                return f"{name}-{number}"
            acknowledged.append(f"{name}-{number}")
        raise AssertionError("the server was never killed")

    for kill in range(kills):
        with ThreadPoolExecutor(4) as pool:
            enough = len(acknowledged) + 40
            in_doubt = pool.map(write_until_cut_off, [f"{kill}{writer}" for writer in "abcd"])
            try:
                wait_for(lambda enough=enough: len(acknowledged) > enough)
            finally:
                server.kill()
        server.start()
        assert set(acknowledged) <= set(column(server, THREADS))
        # The writers never heard whether their last change was saved. A retry must count once either way.
        for text in in_doubt:
            assert table.write(text).ok
            acknowledged.append(text)
        assert sorted(column(server, THREADS)) == sorted(acknowledged)


@pytest.mark.parametrize("changes", [20, slow(200)])
def test_eight_writers_lose_nothing_and_see_no_error(make_server, database, changes, tmp_path):
    server = make_server(database, used=True).start("--workers", "2" if database == "postgresql" else "1")
    table = Table(server.url)
    for name in ("Anvil", "Boulder"):
        assert table.do({"type": "add_person", "name": name, "hp.max": 900}, once=name).ok
    targets = column(server, "SELECT id FROM campaigns_subject")

    def hit(writer):
        # Each reads a number and writes it back, which loses changes unless the campaign is locked.
        blows = ({"type": "harm_person", "subject": targets[number % 2], "amount": 1} for number in range(changes))
        return {table.do(blow, once=f"{writer}-{number}").status_code for number, blow in enumerate(blows)}

    with table.listen() as stream, ThreadPoolExecutor(8) as pool:
        stream.reach(log_of(server)[-1])
        statuses = pool.map(hit, range(8))
        assert server.run("backup", tmp_path / "busy.zip").returncode == 0
        assert set.union(*statuses) == {200}
        assert column(server, "SELECT hp FROM campaigns_profile") == [900 - 4 * changes] * 2
        assert stream.reach(log_of(server)[-1]) == log_of(server)[1:]
    with zipfile.ZipFile(tmp_path / "busy.zip") as backup:
        rows = json.loads(backup.read("manifest.json"))["rows"]
    assert rows["campaigns_entry"] == rows["campaigns_receipt"]
    assert "ERROR" not in server.log


@pytest.mark.postgresql
@pytest.mark.parametrize("mode", ["fast", slow("immediate")])
def test_every_stream_catches_up_after_postgresql_restarts(make_server, cluster, mode):
    server = make_server("postgresql", used=True).start()
    table = Table(server.url)
    with ExitStack() as stack:
        streams = [stack.enter_context(table.listen()) for _ in range(6)]
        table.write("Before")
        assert all(stream.reach(log_of(server)[-1]) for stream in streams)
        cluster.stop(mode)
        try:
            refused, ready = table.write("During"), requests.get(f"{server.url}/readyz")
            alive = requests.get(f"{server.url}/healthz")
        finally:
            cluster.start()
        assert (refused.status_code, ready.status_code, alive.status_code) == (503, 503, 200)
        assert "Not saved" in refused.text
        assert all(table.write(text).ok for text in ("During", *"abcdefgh"))
        log = log_of(server)
        for heard in (stream.reach(log[-1]) for stream in streams):
            # A page's stream replays only the newest of what it missed, and the page then fetches the rest.
            assert heard == [entry for entry in log if entry in heard]
    assert "Traceback" not in server.log


@pytest.mark.postgresql
def test_a_change_made_while_only_the_listener_is_cut_off_still_arrives(make_server):
    server = make_server("postgresql", used=True).start()
    table = Table(server.url)
    with table.listen() as stream:
        table.write("Before")
        stream.reach(log_of(server)[-1])
        listener = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock'"
        assert column(server, f"SELECT pg_terminate_backend(pid) FROM ({listener}) AS found") == [True]
        table.write("Unheard")
        assert stream.reach(log_of(server)[-1]) == log_of(server)


@pytest.mark.sqlite
def test_a_full_disk_says_not_saved_and_recovers(make_server):
    server = make_server()
    server.data.mkdir()
    # A small disk of the server's own, in a mount namespace that ends with it.
    small_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=40m disk "$0" && exec "$@"', str(server.data)]
    if subprocess.run(["env", *small_disk, "true"], capture_output=True).returncode:
        pytest.skip("filling a disk needs Linux's user namespaces")
    server.command = [*small_disk, *server.command]
    table = Table(server.start().url)
    filler = Path(f"/proc/{server.process.pid}/root{server.data}/filler")
    with suppress(OSError):
        filler.write_bytes(bytes(41 * 1024 * 1024))

    with table.listen() as stream:
        refused = next(text for text in map(str, range(2000)) if not table.write(text).ok)
        reply = table.write(refused)
        assert reply.status_code == 503 and "Not saved" in reply.text
        assert table.get(f"{table.path}log").ok
        filler.unlink()
        assert table.write(refused).ok
        wait_for(lambda: len(stream.data) > int(refused))
        assert [json.loads(data)["text"].split()[-1] for data in stream.data] == [*map(str, range(int(refused) + 1))]
    assert "disk is full" in server.log and "Traceback" not in server.log


@pytest.mark.sqlite
def test_stalled_uploads_and_slow_readers_freeze_nobody(shared_server):
    table = Table(shared_server.url)
    # More than the system will buffer for a client that doesn't read.
    downloads = "GET /static/ninja/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 6
    with ExitStack() as stack:
        for request in [half_an_upload(table), downloads, unread_stream(table)] * 12:
            stack.enter_context(stalled_client(shared_server, request))
        stream = stack.enter_context(table.listen())
        # Well under the 20 s after which the server would give up on the stalled clients.
        assert all(table.write(str(number), timeout=10).ok for number in range(20))
        assert wait_for(lambda: len(stream.cursors) == 20)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "sigterm"])
def test_it_stops_at_once_with_streams_open(make_server, database, how):
    server = make_server(database, used=True).start("--workers", "2" if database == "postgresql" else "1")
    table = Table(server.url)
    with ExitStack() as stack:
        stack.enter_context(stalled_client(server, half_an_upload(table)))
        for _ in range(50):
            assert b" 200 " in stack.enter_context(stalled_client(server, unread_stream(table))).recv(20)
        asked = time.monotonic()
        assert server.stop(how) == 0
        assert time.monotonic() - asked < 5
    # uvicorn logs an error if it has to wait out its grace period.
    assert "ERROR" not in server.log and "Traceback" not in server.log
