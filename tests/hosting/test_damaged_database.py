"""`umf restore --replace` over a SQLite file that has gone bad."""

import sqlite3
from contextlib import closing

import pytest

from tests.hosting.conftest import used_server
from tests.hosting.tables import Table
from tests.hosting.test_backups import fail, rewritten, succeed

pytestmark = pytest.mark.sqlite


@pytest.fixture(scope="module")
def sound(request, tmp_path_factory):
    """A database's bytes, and a backup of it."""
    with used_server(request, tmp_path_factory.mktemp("sound")).start() as server:
        Table(server.url).write("The bell")
        server.stop()
        backup = server.data / "backup.zip"
        succeed(server, "backup", backup)
    assert threads_in(server.data / "umf.sqlite3") == [("The bell",)]
    return (server.data / "umf.sqlite3").read_bytes(), backup


def threads_in(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT text FROM campaigns_thread").fetchall()


def a_bad_page(content):
    start = content.index(b"The bell") // 4096 * 4096
    return content[:start] + b"\xa5" * 4096 + content[start + 4096 :]


DAMAGE = {
    "a bad page": a_bad_page,
    "no header": lambda content: bytes(100) + content[100:],
    "a garbled text": lambda content: content.replace(b"The bell", b"The b\xff\xfel"),
}


@pytest.fixture
def damaged(make_server, sound):
    def make(how):
        server, content = make_server(), DAMAGE[how](sound[0])
        server.data.mkdir()
        (server.data / "umf.sqlite3").write_bytes(content)
        return server, content

    return make


@pytest.mark.parametrize("how", DAMAGE)
def test_the_backup_is_restored_and_the_damaged_file_kept(damaged, sound, how):
    server, content = damaged(how)
    said = succeed(server, "restore", sound[1], "--replace")
    (kept,) = server.data.glob("damaged-*.sqlite3")
    assert kept.read_bytes() == content and kept.name in said
    assert threads_in(server.data / "umf.sqlite3") == [("The bell",)]


def test_without_replace_or_with_a_bad_backup_the_file_stays_where_it_is(damaged, sound):
    server, content = damaged("a bad page")
    assert "damaged. Add --replace" in fail(server, "restore", sound[1])
    bad = rewritten(sound[1], lambda name, rows: rows[:5] if "thread" in name else rows)
    assert "Nothing was changed" in fail(server, "restore", bad, "--replace")
    assert (server.data / "umf.sqlite3").read_bytes() == content and not list(server.data.glob("damaged-*"))
