"""A player's phone on the GM's network, over plain HTTP."""

import pytest

from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE
from tests.browser.conftest import LAN_NAME
from tests.browser.idle import caught_up
from tests.support import sheets


@pytest.fixture
def hero(owner):
    return sheets.hero_north(owner)


@pytest.fixture
def on_lan(phone, server):
    """on_lan(seat, path): a small phone with no service worker, Web Locks or crypto.randomUUID."""

    def make(seat, path):
        address = f"http://{LAN_NAME}:{server.port}"
        page = phone(base_url=address, service_workers="allow", viewport={"width": 360, "height": 640})
        page.context.add_cookies([{"name": DEVICE_COOKIE, "value": seating.issue(seat, "device"), "url": address}])
        page.goto(path)
        assert not page.evaluate("Boolean(navigator.serviceWorker || navigator.locks || crypto.randomUUID)")
        return caught_up(page)

    return make


@pytest.fixture
def sheet(on_lan, owner, hero):
    return on_lan(owner, f"/ch/{hero}/")
