"""What the test client would hide: the server's own log, and the reading of a request before Django has one."""

import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.hosting.conftest import used_server
from tests.support.servers import wait_for

pytestmark = pytest.mark.sqlite

CREATE_KEY = "the-hosts-own-key"


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    with used_server(request, tmp_path_factory.mktemp("server"), UMF_CREATE_KEY=CREATE_KEY).start() as server:
        yield server


def ask(server, path, body=None, **headers):
    try:
        return build_opener(ProxyHandler({})).open(Request(server.url + path, body, headers))
    except HTTPError as error:
        return error


@pytest.fixture
def made(server):
    return json.load(ask(server, "/api/v1/campaigns", b'{"name": "Night Shift"}', **{"X-Create-Key": CREATE_KEY}))


def test_the_log_holds_no_key_even_from_requests_gone_wrong(server, made):
    key, code = made["key"], made["join_code"]
    ask(server, f"/join/{code}/seat", b"")
    ask(server, "/key", f"token={key}".encode(), Referer=made["join_url"], Origin=made["join_url"])
    for path in (f"/{key}", f"/key?{key}", f"/c/{key}/", f"/join/{code}/nothing", f"/api/v1/npcs/{key}?key={key}"):
        ask(server, path, Authorization=f"Bearer {key}", Cookie=f"umf_device={key}")
    assert ask(server, f"/c/{made['id']}/safety/pause", b"", Authorization=f"Bearer {key}").status != 404
    ask(server, f"/join/{code}")
    wait_for(lambda: "GET /join/<code> 200" in server.log)
    assert [word for word in (key, code, CREATE_KEY, "pause") if word in server.log] == []


@pytest.mark.parametrize("parameter", ["charset=utf-7", "charset=unicode_escape", "charset=hex", "a*=none''%41"])
def test_a_request_cannot_choose_its_codec(server, made, parameter):
    headers = {"Authorization": f"Bearer {made['key']}", "Content-Type": f"text/plain; {parameter}"}
    reply = ask(server, f"/c/{made['id']}/search?q=%2B2AA-%5Cud800", **headers)
    assert reply.status == 200 and b"+2AA-\\ud800" in reply.read()
