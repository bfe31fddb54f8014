"""What differs on Windows and macOS, as far as Linux can show it."""

import importlib.util
import logging
import socket
import sys
import threading
import time

import pytest
from django.contrib.staticfiles.utils import matches_patterns

from tests.support.servers import ROOT
from umfsite.assets.storage import HashedStorage
from umfsite.management.commands import serve
from umfsite.web.logs import InUtc


@pytest.mark.parametrize("name", ["js/app.js", r"js\app.js", r"js\net\live.js"])
def test_a_module_has_its_imports_hashed_whichever_way_its_path_leans(name):
    assert matches_patterns(name, [pattern for pattern, _ in HashedStorage.patterns])


def test_log_times_are_in_utc_where_the_process_is_not(monkeypatch):
    record = logging.makeLogRecord({"created": 0})
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5")
        time.tzset()
        stamp = InUtc().formatTime(record, "%H:%M")
    time.tzset()
    assert stamp == "00:00"


@pytest.mark.parametrize(
    ("system", "terminal", "opens"), [("win32", True, 1), ("darwin", True, 1), ("darwin", False, 0), ("linux", True, 0)]
)
def test_the_browser_opens_from_a_terminal_that_has_a_desktop(monkeypatch, system, terminal, opens):
    opened = []
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    with socket.create_server(("127.0.0.1", 0)) as listener, monkeypatch.context() as patch:
        patch.setattr(serve.webbrowser, "open", opened.append)
        patch.setattr(threading.Thread, "start", threading.Thread.run)
        patch.setattr(sys.stdout, "isatty", lambda: terminal)
        patch.setattr(sys, "platform", system)
        serve._open_browser(listener)
        assert opened == [f"http://127.0.0.1:{listener.getsockname()[1]}"] * opens


@pytest.fixture
def start(tmp_path):
    """The start script, as it would be in a clone whose pins are in pins.txt."""
    (tmp_path / "scripts").mkdir()
    copy = tmp_path / "scripts/start.py"
    copy.write_bytes((ROOT / "scripts/start.py").read_bytes())
    script = importlib.util.module_from_spec(spec := importlib.util.spec_from_file_location("start", copy))
    spec.loader.exec_module(script)
    return script


@pytest.mark.slow
def test_the_start_script_says_what_it_does_and_installs_until_that_has_worked(start, tmp_path, capfd):
    (tmp_path / "pins.txt").write_text("--no-index\nno-such-library==1\n")
    with pytest.raises(SystemExit, match="Couldn't install"):
        start.install("pins.txt")
    assert "Making a private Python environment" in capfd.readouterr().err
    (tmp_path / "pins.txt").write_text("--no-index\npip\n")
    start.install("pins.txt")
    assert capfd.readouterr().err.startswith("Installing the libraries in pins.txt")
    start.install("pins.txt")
    assert capfd.readouterr().err == ""


def test_the_start_script_names_the_python_that_it_needs(start):
    start.CANDIDATES = [["no-such-python"]]
    with pytest.raises(SystemExit, match=r"Python 3\.11 or newer"):
        start.install("pins.txt")
