import json
import os
import shutil
import time
import zipfile
from datetime import timedelta
from types import SimpleNamespace

import pytest
import requests
from django.db import connection
from django.utils import timezone

from tests.hosting.conftest import SQLITE_UNLESS_SLOW
from tests.hosting.stored import column, every_row
from tests.hosting.tables import Table
from tests.table.own_game.verbs import FERRY
from umfsite.backups import automatic
from umfsite.shrinking import used_bytes

NAME = 'Żółć 🎲 "quoted"\r\n\u2028'


def release(name):
    return {"DJANGO_SETTINGS_MODULE": "tests.hosting.specimen.settings", "SPECIMEN_RELEASE": name}


def succeed(server, *arguments):
    done = server.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def fail(server, *arguments):
    done = server.run(*arguments)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def rewritten(path, edit):
    """A copy of a backup, with `edit(name, content)` applied to its files."""
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(path.with_name("edited.zip"), "w") as copy:
        for name in source.namelist():
            copy.writestr(name, edit(name, source.read(name)))
    return copy.filename


@pytest.mark.parametrize("database", SQLITE_UNLESS_SLOW)
def test_back_up_wipe_restore_and_compare_every_row(make_server, database, tmp_path):
    file, old = tmp_path / "backup.zip", make_server(database, used=True, **release("old")).start()
    table = Table(old.url)
    table.write("Żółć 🎲")
    succeed(old, "backup", file)
    assert file.stat().st_mode & 0o077 == 0
    assert "Stop it" in fail(old, "restore", file, "--replace")
    rows = every_row(old)
    old.kill()

    new = make_server(database, **release("old"))
    succeed(new, "restore", file)
    assert every_row(new) == rows
    assert len(rows["specimen_thing"]) == 2 and rows["campaigns_entry"] and rows["rules_move"]
    assert (new.data / "secret_key").read_text() == (old.data / "secret_key").read_text()
    assert "--replace" in fail(new, "restore", file)

    table.url = new.start().url
    assert table.write("After the restore").ok
    assert table.links_work()
    new.stop()
    # Damage that shows only once the tables have been dropped and half filled.
    later = every_row(new)
    damaged = rewritten(file, lambda name, data: data[:-9] if "specimen_thing." in name else data)
    assert "Nothing was changed" in fail(new, "restore", damaged, "--replace")
    assert every_row(new) == later != rows

    assert "before-restore" in succeed(new, "restore", file, "--replace")
    assert every_row(new) == rows


@pytest.mark.postgresql
def test_a_backup_carries_a_server_from_sqlite_to_postgresql_and_back(make_server, tmp_path):
    laptop = make_server(used=True, **release("old"))
    hosted, back = (make_server(kind, **release("old")) for kind in ("postgresql", "sqlite"))
    table = Table(laptop.start().url)
    table.write("Żółć 🎲")
    own = requests.post(f"{laptop.url}/api/v1/campaigns", json={"name": "Ours", "game_file": FERRY}, timeout=60).json()
    for source, target in ((laptop, hosted), (hosted, back)):
        succeed(source, "backup", tmp_path / "backup.zip")
        succeed(target, "restore", tmp_path / "backup.zip")
    assert every_row(back) == every_row(laptop)
    assert column(hosted, "SELECT nextval('specimen_thing_id_seq')") == [3]

    table.url = hosted.start().url
    assert table.write("From PostgreSQL").ok
    characters, key = f"{hosted.url}/api/v1/campaigns/{own['id']}/characters", {"Authorization": f"Bearer {own['key']}"}
    assert (
        requests.post(characters, json={"name": "Odile", "playbook": "pilot"}, headers=key, timeout=60).json()["hp"][
            "max"
        ]
        == 8
    )
    assert table.links_work()


# PostgreSQL is the stricter about this, and releases/ restores an older release's backup to both.
@pytest.mark.parametrize(
    "database",
    [pytest.param("postgresql", marks=pytest.mark.postgresql), pytest.param("sqlite", marks=pytest.mark.slow)],
)
def test_an_older_releases_backup_is_migrated_and_a_newer_ones_refused(make_server, database, tmp_path):
    old, new = make_server(database, used=True, **release("old")), make_server(database, **release("new"))
    succeed(old, "migrate")
    succeed(old, "backup", tmp_path / "old.zip")
    succeed(new, "restore", tmp_path / "old.zip")
    assert column(new, "SELECT title FROM specimen_thing ORDER BY id") == ["", NAME]
    succeed(new, "backup", tmp_path / "new.zip")
    assert "newer release" in fail(old, "restore", tmp_path / "new.zip", "--replace")


@pytest.mark.sqlite
def test_an_upgrade_first_takes_a_backup_that_the_older_release_can_go_back_to(make_server):
    server = make_server(**release("old"))
    server.start().stop()
    rows = every_row(server)
    assert not list(server.data.glob("backups/before-upgrade-*"))
    server.environment |= release("new")
    server.start().stop()
    assert every_row(server) != rows
    server.environment |= release("old")
    succeed(server, "restore", "--replace", *server.data.glob("backups/before-upgrade-*"))
    assert every_row(server) == rows


@pytest.mark.sqlite
def test_the_wrong_file_is_one_line_and_stays_as_it_was(make_server, tmp_path):
    server, notes, future = make_server(), tmp_path / "notes.txt", tmp_path / "future.zip"
    notes.write_text("Session notes")
    with zipfile.ZipFile(future, "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": 2}))
    assert "not a file from `umf backup`" in fail(server, "restore", notes)
    assert "newer release" in fail(server, "restore", future)
    assert "No such file" in fail(server, "restore", tmp_path / "missing.zip")
    assert "not a backup" in fail(server, "backup", notes)
    assert "nothing to back up" in fail(server, "backup", future)
    assert notes.read_text() == "Session notes" and zipfile.ZipFile(future).namelist() == ["manifest.json"]


@pytest.mark.sqlite
@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite is backed up unasked")
@pytest.mark.django_db(transaction=True)
def test_one_backup_a_day_is_taken_and_the_last_seven_kept(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, start, taken = tmp_path, timezone.now(), []
    upgrade = automatic.keep("before-upgrade")
    for day in range(9):
        for minute in (0, 1):
            monkeypatch.setattr(timezone, "now", lambda d=day, m=minute: start + timedelta(days=d, minutes=m))
            automatic.keep_daily()
        (today,) = set(tmp_path.glob("backups/daily-*")) - set(taken)
        os.utime(today, (0, time.time() - 25 * 3600))
        taken.append(today)
    assert set(tmp_path.glob("backups/*")) == {upgrade, *taken[2:]}


@pytest.mark.sqlite
@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite is backed up unasked")
def test_the_daily_backup_waits_for_room_and_may_go_below_the_floor(db, settings, tmp_path, monkeypatch, caplog):
    settings.DATA_DIR = tmp_path
    for free, backups in ((used_bytes(), 0), (3 * used_bytes(), 1)):
        monkeypatch.setattr(shutil, "disk_usage", lambda _, free=free: SimpleNamespace(free=free))
        automatic.keep_daily()
        assert len(list(tmp_path.glob("backups/daily-*"))) == backups
    assert caplog.text.count("There is no daily backup") == 1
