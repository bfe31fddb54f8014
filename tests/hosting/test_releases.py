"""What each earlier release stored opens whole in this one. store_release.py makes the files."""

import json
import lzma
import zipfile
from html import escape
from http.client import HTTPConnection

import pytest

from tests.hosting.store_release import RELEASES
from tests.hosting.stored import column
from tests.support import postgres
from tests.support.servers import Server

PAGES = ("", "people", "people/ties", "threads", "missions", "journal/sessions/1", "log", "homebrew", "files/export")
# The server purges these as they age.
FLEETING = ("campaigns_receipt", "campaigns_claim", "exchange_post")
WAYS = [
    pytest.param("in place", marks=pytest.mark.sqlite),
    pytest.param("restored", marks=pytest.mark.sqlite),
    pytest.param("restored to PostgreSQL", marks=pytest.mark.postgresql),
]


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(params=WAYS)
def server(request, release, tmp_path):
    variables = {}
    if "PostgreSQL" in request.param:
        cluster = postgres.Cluster().__enter__()
        request.addfinalizer(cluster.__exit__)
        variables["DATABASE_URL"] = cluster.new_database()
    with Server(tmp_path, **variables) as server:
        if request.param == "in place":
            server.data.mkdir()
            (server.data / "umf.sqlite3").write_bytes(lzma.decompress((release / "umf.sqlite3.xz").read_bytes()))
        else:
            done = server.run("restore", release / "backup.zip")
            assert done.returncode == 0, done.stderr
        yield server.start()


def ask(server, path, body=None, *, key="", device=""):
    headers = {"Authorization": f"Bearer {key}"} if key else {"Cookie": f"umf_device={device}; csrftoken={'c' * 32}"}
    headers |= {"X-CSRFToken": "c" * 32, "Content-Type": "application/x-www-form-urlencoded"}
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET" if body is None else "POST", path, body, headers)
    reply = connection.getresponse()
    reply.text = reply.read().decode(errors="replace")
    connection.close()
    return reply


def holds(now, then):
    """A later release may say more of a sheet, but nothing else."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


def test_it_opens_whole(release, server):
    with zipfile.ZipFile(release / "backup.zip") as backup:
        for table in json.loads(backup.read("manifest.json"))["rows"].keys() - FLEETING:
            names, *rows = map(json.loads, backup.read(f"tables/{table}.jsonl").splitlines())
            assert {row[names.index("id")] for row in rows} <= set(column(server, f"SELECT id FROM {table}")), table

    for stored in json.loads((release / "campaigns.json").read_text()):
        ids, ways_in = stored["ids"], stored["ways_in"]
        table, gm = f"/c/{ids['campaign']}/", ways_in["gm"]["key"]
        for seat, way in ways_in.items():
            statuses = [
                ask(server, "/key", f"token={way['link']}").status,
                ask(server, f"{table}log", device=way["device"]).status,
                ask(server, "/api/v1/seat", key=way["key"]).status,
            ]
            assert statuses == ([401, 401, 401] if seat == "revoked" else [303, 200, 200]), seat
        assert ask(server, f"/join/{ids['code']}").status == 200

        for page in (*PAGES, f"missions/{ids['mission']}", f"journal/notes/{ids['note']}"):
            assert ask(server, table + page, key=gm).status == 200, page
        assert ask(server, f"/people/{ids['npc']}/portrait", key=gm).text.startswith("RIFF")
        assert "ZQNAME" in ask(server, f"/people/{ids['hidden']}", key=gm).text
        assert "ZQ" not in ask(server, f"{table}files/export", key=ways_in["spectator"]["key"]).text
        for character, sheet in stored["sheets"].items():
            assert holds(json.loads(ask(server, f"/api/v1/characters/{character}", key=gm).text), sheet)
            assert escape(sheet["name"]) in ask(server, f"/ch/{character}/", key=gm).text

        assert ask(server, f"/ch/{ids['hero']}/roll?entry={ids['roll']}", key=gm).status == 200
        roll = json.dumps({"type": "roll", "move": ids["luck"]})
        assert ask(server, f"/api/v1/characters/{ids['hero']}/actions", roll, key=ways_in["owner"]["key"]).status == 200
