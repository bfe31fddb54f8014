"""Each release's database and backup open whole in this one, and tell each seat what that release told it."""

import json
import zipfile
from html import escape

import pytest

from tests.hosting.releases.answers import answers_to
from tests.hosting.releases.kept import answers_of, ask, campaigns_of, each_release, markers, unpack_database
from tests.hosting.stored import column
from tests.support import postgres
from tests.support.servers import Server

# The server purges these as they age.
FLEETING = (
    "campaigns_receipt",
    "campaigns_claim",
    "exchange_post",
    "exchange_importjob",
    "exchange_previewline",
    "exchange_convertedfile",
)
WAYS = [
    pytest.param("in place", marks=pytest.mark.sqlite),
    pytest.param("restored", marks=pytest.mark.sqlite),
    pytest.param("restored to PostgreSQL", marks=pytest.mark.postgresql),
]


@pytest.fixture
def server(way, release, request, tmp_path):
    variables = {}
    if "PostgreSQL" in way:
        cluster = postgres.Cluster().__enter__()
        request.addfinalizer(cluster.__exit__)
        variables["DATABASE_URL"] = cluster.new_database()
    with Server(tmp_path, **variables) as server:
        if way == "in place":
            unpack_database(release, server)
        else:
            done = server.run("restore", release / "backup.zip")
            assert done.returncode == 0, done.stderr
        yield server.start()


def holds(now, then):
    """A later release may say more of a thing, but nothing else."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(name in now and holds(now[name], value) for name, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


@each_release
@pytest.mark.parametrize("way", WAYS)
def test_it_opens_whole_and_to_the_same_people(release, way, server):
    check_rows(server, release)
    for stored in campaigns_of(release):
        # Once the rows are in, a restored SQLite file is read as one that was there all along.
        if way != "restored":
            check_answers(server, stored, answers_of(release)["seats"][stored["ids"]["game"]])
        check_ways_in(server, stored)
        check_play(server, stored)


def check_rows(server, release):
    with zipfile.ZipFile(release / "backup.zip") as backup:
        for table in json.loads(backup.read("manifest.json"))["rows"].keys() - FLEETING:
            names, *rows = map(json.loads, backup.read(f"tables/{table}.jsonl").splitlines())
            assert {row[names.index("id")] for row in rows} <= set(column(server, f"SELECT id FROM {table}")), table


def check_answers(server, stored, answers):
    ids = stored["ids"]
    assert "ZQNAME" in set(answers["gm"]["read"]) - set(answers["owner"]["read"])
    assert "ZQDIARY" in answers["owner"]["read"] and answers["spectator"]["read"] == []
    for seat, then in answers.items():
        now = answers_to(server, ids, stored["ways_in"][seat])
        assert set(now["read"]) <= set(then["read"]), seat
        assert now["exported"] == then["exported"], seat
        # Which page a campaign's own address opens depends on the day.
        del then["pages"][f"/c/{ids['campaign']}/"]["heading"]
        for kind in ("pages", "calls"):
            for path, answer in then[kind].items():
                assert holds(now[kind][path], answer), (seat, path, now[kind][path])


def check_ways_in(server, stored):
    ids = stored["ids"]
    for seat, way_in in stored["ways_in"].items():
        statuses = [
            ask(server, "/key", f"token={way_in['link']}").status,
            ask(server, f"/c/{ids['campaign']}/threads", device=way_in["device"]).status,
            ask(server, "/api/v1/seat", key=way_in["key"]).status,
        ]
        assert statuses == ([401, 401, 401] if seat == "revoked" else [303, 200, 200]), seat
    assert ask(server, f"/join/{ids['code']}").status == 200
    newcomer = json.loads(ask(server, "/api/v1/join", json.dumps({"code": ids["code"], "name": "New"})).text)
    export = ask(server, f"/api/v1/campaigns/{ids['campaign']}/export", key=newcomer["key"]).text
    assert "Anna Forth" in export and markers(export) == set()


def check_play(server, stored):
    ids, gm, owner = stored["ids"], stored["ways_in"]["gm"]["key"], stored["ways_in"]["owner"]["key"]
    for page in ("missions", "log", "homebrew"):
        assert ask(server, f"/c/{ids['campaign']}/{page}", key=gm).status == 200, page
    assert ask(server, f"/people/{ids['npc']}/portrait", key=gm).text.startswith("RIFF")
    for character, sheet in stored["sheets"].items():
        assert holds(json.loads(ask(server, f"/api/v1/characters/{character}", key=gm).text), sheet)
        assert escape(sheet["name"]) in ask(server, f"/ch/{character}/", key=gm).text
    assert ask(server, f"/ch/{ids['hero']}/roll?entry={ids['roll']}", key=gm).status == 200
    roll = json.dumps({"type": "roll", "move": ids["luck"]})
    assert ask(server, f"/api/v1/characters/{ids['hero']}/actions", roll, key=owner).status == 200
