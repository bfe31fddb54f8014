"""`umf campaigns` and `umf erase`, beside a server that goes on serving."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from random import Random

import psycopg
import pytest
import requests

from rules.common.sizes import MB, parse_size
from tests.campaigns.people.verbs import picture
from tests.exchange.archive.zips import noise
from tests.hosting.conftest import SQLITE_UNLESS_SLOW
from tests.hosting.tables import Table


def on_disk(server):
    if url := server.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            return database.execute("SELECT pg_database_size(current_database())").fetchone()[0]
    return sum(file.stat().st_size for file in server.data.glob("umf.sqlite3*"))


@pytest.mark.parametrize("database", SQLITE_UNLESS_SLOW)
def test_erasing_gives_the_space_back_while_another_table_plays(make_server, database):
    server = make_server(database).start()
    api, other = f"{server.url}/api/v1", Table(server.url)

    def start(name):
        made = requests.post(f"{api}/campaigns", json={"name": name}, timeout=60).json()
        program = requests.Session()
        program.headers["Authorization"] = f"Bearer {made['key']}"
        handout = program.post(f"{api}/campaigns/{made['id']}/handouts?title=Both have it", picture()).json()
        return made["id"], program, handout["pages"][0]["url"]

    (_, keeper, shared), (large, program, _) = start("Twin"), start("twin")
    assert other.do({"type": "rename_campaign", "name": "Ночь\x1b[2J"}, "rename").ok
    rng = Random(1)
    assert program.post(f"{api}/campaigns/{large}/handouts?title=Big", noise(rng, (1500, 1500))).ok
    for number in range(40):
        note = {"title": f"Page {number}", "text": rng.randbytes(24_000).hex()}
        assert program.post(f"{api}/campaigns/{large}/notes", json=note).ok
    archive = program.get(f"{api}/campaigns/{large}/archive").content
    assert other.do({"type": "delete_campaign"}, "delete").ok
    playing = Table(server.url)

    # As a pipe is on Windows.
    server.environment["PYTHONIOENCODING"] = "cp1252"
    lines = server.run("campaigns").stdout.splitlines()
    size = parse_size(" ".join(lines[0].split()[1:3]))
    assert lines[0].startswith(large) and 5 * MB < size < 10 * MB
    assert len(lines) == 4 and sum(" deleted " in line for line in lines) == 1 and "\x1b" not in "".join(lines)
    for arguments, words in (([large], "Add --yes"), (["Twin", "--yes"], "More than one")):
        refused = server.run("erase", *arguments)
        assert refused.returncode == 1 and words in refused.stderr

    before = on_disk(server)
    with ThreadPoolExecutor(1) as thread:
        erasing, taps = thread.submit(server.run, "erase", large, "--yes"), 0
        while not wait([erasing], 0.2).done:
            assert playing.write(f"Tap {(taps := taps + 1)}").ok
    assert erasing.result().returncode == 0, erasing.result().stderr
    assert on_disk(server) < before - 0.7 * size
    if database == "sqlite":
        assert b"Page 39" not in (server.data / "umf.sqlite3").read_bytes()
    assert program.get(f"{api}/campaigns/{large}/notes").status_code == 401 and keeper.get(shared).ok

    back = requests.post(f"{api}/campaigns/import", archive, timeout=180).json()
    assert back["skipped"] == [] and "ERROR" not in server.log


@pytest.mark.sqlite
def test_a_file_from_an_earlier_release_is_rewritten_at_the_start(make_server):
    server = make_server(used=True)
    with closing(sqlite3.connect(server.data / "umf.sqlite3", isolation_level=None)) as old:
        old.executescript(f"""
            PRAGMA auto_vacuum = NONE; VACUUM;
            CREATE TABLE kept AS SELECT zeroblob({20 * MB}); CREATE TABLE gone AS SELECT * FROM kept; DROP TABLE gone;
        """)
    before = on_disk(server)
    server.start()
    assert on_disk(server) < before - 15 * MB and "Rewriting the database file once" in server.log
    with closing(sqlite3.connect(server.data / "umf.sqlite3")) as new:
        assert new.execute("PRAGMA auto_vacuum").fetchone() == (2,)
