"""What a release stored, and asking a server about it. Only HTTP is used, so any release's server can be asked."""

import json
import lzma
import re
from http.client import HTTPConnection
from pathlib import Path

import pytest

RELEASES = Path(__file__).parents[2] / "files" / "releases"
SEATS = ("gm", "owner", "spectator")

each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)


def campaigns_of(release):
    return json.loads((release / "campaigns.json").read_text(encoding="utf-8"))


def answers_of(release):
    return json.loads(lzma.decompress((release / "answers.json.xz").read_bytes()))


def unpack_database(release, server):
    server.data.mkdir()
    (server.data / "umf.sqlite3").write_bytes(lzma.decompress((release / "umf.sqlite3.xz").read_bytes()))


def markers(text):
    """The secrets in a text. Each is one word that starts with ZQ."""
    return set(re.findall(r"\bZQ[A-Z]+", text))


def ask(server, path, body=None, *, key="", device=""):
    headers = {"Authorization": f"Bearer {key}"} if key else {"Cookie": f"umf_device={device}; csrftoken={'c' * 32}"}
    headers |= {"X-CSRFToken": "c" * 32, "Content-Type": "application/x-www-form-urlencoded"}
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET" if body is None else "POST", path, body, headers)
    reply = connection.getresponse()
    reply.content = reply.read()
    reply.text = reply.content.decode(errors="replace")
    connection.close()
    return reply


def follow(server, path, **way_in):
    while (reply := ask(server, path, **way_in)).status in (301, 302, 303):
        path = reply.getheader("Location")
    return reply
