import re
import socket
import sqlite3
from contextlib import closing

import pytest
import requests

from tests.support.servers import free_port

pytestmark = pytest.mark.sqlite


def refusal(server, *options):
    """The one line with which the server declines to start."""
    done = server.run("serve", "--port", server.port, *options)
    assert done.returncode == 1
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


def test_a_taken_port_is_one_line(make_server):
    server = make_server()
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"Port {server.port} is already in use" in refusal(server)


def test_an_unreachable_database_is_one_line_without_its_password(make_server):
    port = free_port()
    line = refusal(make_server(DATABASE_URL=f"postgres://umf:hunter2@127.0.0.1:{port}/umf"))
    assert f"127.0.0.1:{port}" in line and "refused" in line and "hunter2" not in line


def test_an_unwritable_data_folder_is_one_line(make_server, tmp_path):
    # Permissions don't stop root; a file in the way stops anyone.
    (tmp_path / "file").touch()
    assert f"data folder {tmp_path}/file/data" in refusal(make_server(UMF_DATA_DIR=f"{tmp_path}/file/data"))


def test_a_damaged_database_is_one_line(make_server):
    server = make_server()
    server.data.mkdir()
    (server.data / "umf.sqlite3").write_text("a shopping list " * 100)
    assert "not a database" in refusal(server)


def test_a_bad_setting_is_one_line(make_server):
    assert "UMF_URL" in refusal(make_server(UMF_URL="umf.example.org"))


def test_sqlite_is_served_by_one_process_only(make_server, shared_server):
    assert "SQLite allows one process" in refusal(make_server(), "--workers", 2)
    assert "Another server is using" in refusal(make_server(UMF_DATA_DIR=str(shared_server.data)))


def test_a_database_from_a_newer_release_is_left_alone(make_server):
    server = make_server()
    server.data.mkdir()
    with closing(sqlite3.connect(server.data / "umf.sqlite3")) as db, db:
        db.execute("CREATE TABLE django_migrations (id, app, name, applied)")
        db.execute("INSERT INTO django_migrations VALUES (1, 'campaigns', '9999_future', '2030-01-01')")
    assert "newer release" in refusal(server)


def test_a_restart_keeps_the_key_and_collects_nothing(make_server):
    server = make_server().start()
    key, manifest = server.data / "secret_key", server.data / "static" / "staticfiles.json"
    before = key.read_text(), manifest.stat().st_mtime_ns
    assert server.url in server.log
    assert len(before[0]) >= 50 and key.stat().st_mode & 0o077 == 0
    assert server.stop() == 0
    server.start()
    assert (key.read_text(), manifest.stat().st_mtime_ns) == before


def test_pages_are_compressed_and_carry_the_policy(shared_server):
    page = requests.get(shared_server.url)
    assert page.status_code == 200
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert (page.headers["Referrer-Policy"], page.headers["Content-Encoding"]) == ("same-origin", "gzip")
    assert re.search("private|no-store", page.headers["Cache-Control"])


def test_check_deploy_is_clean_only_with_an_https_address(make_server):
    check = "check", "--deploy", "--fail-level", "WARNING"
    done = make_server(UMF_URL="https://umf.example.org").run(*check)
    assert done.returncode == 0, done.stderr
    assert "SECURE_SSL_REDIRECT" in make_server().run(*check).stderr
