"""What the check of the set-up makes of each way to arrive. A trusted proxy has been believed by then."""

import re

import pytest

from umfsite import environment

PUBLIC = "https://laptop.example.org"
TUNNEL = {"Host": "laptop.example.org", "X-Forwarded-For": "203.0.113.9"}


@pytest.fixture
def visit(client, settings):
    def findings(headers, public="", lan=False, sender="127.0.0.1", secure=True):
        settings.PUBLIC_URL, settings.LAN, settings.HTTPS, settings.CREATE_KEY = public, lan, bool(public), "key"
        settings.ALLOWED_HOSTS = environment.allowed_hosts("" if lan else public)
        settings.SECURE_SSL_REDIRECT = bool(public) and not lan
        page = client.get("/check", headers=headers, REMOTE_ADDR=sender, secure=secure)
        assert page.status_code == 200
        findings.text = page.text
        return re.findall(r'<div id="(\w+)"[^>]*data-verdict="\w+"\s*>', page.text)

    return findings


@pytest.mark.parametrize(
    ("headers", "how", "found"),
    [
        ({"Host": "127.0.0.1:8000"}, {}, "this_computer"),
        ({"Host": "192.168.1.20:8000"}, {"lan": True}, "this_network"),
        ({"Host": "192.168.1.20:8000"}, {"lan": True, "public": PUBLIC}, "this_network"),
        ({"Host": "192.168.1.20:8000"}, {"public": PUBLIC}, "other_address"),
        (TUNNEL, {"public": PUBLIC, "sender": "203.0.113.9"}, "public_address proxy_trusted"),
        (TUNNEL, {"public": PUBLIC}, "public_address proxy_not_trusted"),
        (TUNNEL, {"public": PUBLIC, "sender": "203.0.113.9", "secure": False}, "public_address proxy_says_http"),
        (TUNNEL, {}, "no_public_address proxy_not_trusted"),
        (TUNNEL, {"public": "https://last-week.example.org", "lan": True}, "other_address proxy_not_trusted"),
        ({**TUNNEL, "Host": "localhost:8000"}, {"public": PUBLIC}, "host_rewritten proxy_not_trusted"),
        ({"Host": "laptop.example.org"}, {"public": PUBLIC}, "public_address nobody_named"),
    ],
)
def test_each_way_to_arrive_is_named(visit, headers, how, found):
    assert visit(headers, **how) == found.split()


def test_it_gives_the_setting_that_mends_the_proxy(visit):
    visit(TUNNEL, public=PUBLIC, sender="172.18.0.4")
    assert "UMF_TRUSTED_PROXIES=172.18.0.4" in visit.text


def test_it_asks_only_for_the_settings_that_are_missing(visit):
    for public, lan in (("", False), ("", True), (PUBLIC, True)):
        visit({"Host": "127.0.0.1:8000"}, public=public, lan=lan)
        assert ("needs a tunnel" in visit.text, "--lan" in visit.text) == (not public, not lan)


def test_the_invitation_has_a_second_link_only_if_it_differs(campaign, gm_client, settings):
    settings.LAN_URL = "http://192.168.1.20:8000"
    for public, has_two in (("", False), (settings.LAN_URL, False), (PUBLIC, True)):
        settings.PUBLIC_URL = public
        assert ("Wi-Fi link" in gm_client.get(f"{campaign.url}invite").text) == has_two


def test_a_strange_host_stays_text(visit):
    assert visit({"Host": "[<b>"}, public=PUBLIC) == ["other_address"]
    assert "[&lt;b&gt;" in visit.text


def test_a_public_server_with_no_create_key_is_pointed_out(client, settings):
    settings.PUBLIC_URL = PUBLIC
    assert "UMF_CREATE_KEY" in client.get("/check", headers=TUNNEL).text
