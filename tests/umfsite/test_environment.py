"""Reading the settings, and finding the address to share."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns.web.address import base_url
from umfsite import environment
from umfsite.server import network


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        *[("UMF_URL", url, environment.public_url) for url in ("ftp://a", "https://a/umf", "https://a:x", "http://[")],
        *[
            ("DATABASE_URL", url, lambda: environment.database(Path()))
            for url in ("mysql://a/b", "nonsense", "postgres://a:port/b", "postgres://a", "sqlite://:memory:")
        ],
        ("UMF_TRUSTED_PROXIES", "*", environment.trusted_proxies),
        ("UMF_LOG_LEVEL", "loud", environment.log_level),
    ],
)
def test_a_bad_value_is_refused_by_name(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read()


def test_the_public_address_is_spelled_as_browsers_spell_an_origin(monkeypatch):
    monkeypatch.setenv("UMF_URL", "HTTPS://Umf.Example.org:443/")
    assert environment.public_url() == "https://umf.example.org"


@pytest.mark.parametrize(
    ("interfaces", "default_route", "first"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "", "192.168.1.20"),
        ({"tun0": "10.8.0.2", "wlan0": "192.168.1.20"}, "10.8.0.2", "192.168.1.20"),
        ({"bridge100": "192.168.64.1", "en0": "10.0.0.7"}, "", "10.0.0.7"),
        ({"Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1", "Intel Wi-Fi 6": "10.0.0.7"}, "", "10.0.0.7"),
        ({"en5": "192.168.2.1", "en0": "10.0.0.7"}, "10.0.0.7", "10.0.0.7"),
    ],
)
def test_the_wifi_comes_before_containers_vpns_and_side_networks(monkeypatch, interfaces, default_route, first):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=("fe80::1", 0, 0)), SimpleNamespace(ip=address)])
        for name, address in interfaces.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_default_route_address", lambda: default_route)
    found = network.lan_addresses()
    assert found[0] == first and set(found) == set(interfaces.values()) - {"127.0.0.1"}


@pytest.mark.parametrize(
    ("public", "lan", "asked", "shared"),
    [
        ("", "", "localhost:8000", "http://localhost:8000"),
        ("", "http://192.168.1.20:8000", "127.0.0.1:8000", "http://192.168.1.20:8000"),
        ("", "http://192.168.1.20:8000", "laptop.local:8000", "http://laptop.local:8000"),
        ("https://umf.example.org", "http://192.168.1.20:8000", "localhost:8000", "https://umf.example.org"),
    ],
)
def test_shared_links_use_an_address_that_others_can_reach(rf, settings, public, lan, asked, shared):
    settings.PUBLIC_URL, settings.LAN_URL = public, lan
    assert base_url(rf.get("/", headers={"Host": asked})) == shared
