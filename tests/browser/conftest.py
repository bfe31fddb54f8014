"""The real server in its own process, and Chromium playing phones and desktops against it.

A test that asks for `server` shares the server's database, so the cast's fixtures and the models work as usual.
"""

import os
import sys
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from campaigns.models import Campaign, Picture
from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE
from exchange.intake.models import ImportJob
from rules.models import GameVersion
from tests.exchange.discord.stand_in import StandIn
from tests.support import loaded_dice, programs
from tests.support.servers import Server

expect.set_options(timeout=15_000)

# Chromium reports every refused or failed request on the console; tests look at what the page makes of those.
REFUSED = "Failed to load resource: the server responded with a status of 4"
EXPECTED = ("Failed to load resource: net::", REFUSED)
# Under any name but localhost, plain HTTP has no clipboard API, no service worker and no secure cookies.
LAN_NAME = "gm-laptop.test"
MAP_LAN_NAME = [f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1", "--no-proxy-server"]
COUNT_TAPS = "addEventListener('pointerdown', (event) => event.isTrusted && window.countTap(), true)"


@pytest.fixture(scope="package")
def chromium():
    # Playwright's event loop in this thread would make Django refuse to query.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=programs.chromium(), args=MAP_LAN_NAME)
        yield browser
        browser.close()
        # Under that loop Django opened a connection of its own, which would outlive the test database.
        connection.close()


@pytest.fixture(scope="package")
def discord():
    """So that the server never calls the real one."""
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture(scope="package")
def running_server(chromium, django_db_setup, tmp_path_factory, discord):
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        database = f"sqlite:///{name}"
    else:
        database = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    server = Server(tmp_path_factory.mktemp("server"), DATABASE_URL=database, UMF_DISCORD_STAND_IN=discord.url)
    server.command = [sys.executable, loaded_dice.__file__]
    with server.start():
        yield server


@pytest.fixture
def db(django_db_setup, django_db_blocker):
    """Commits for real, so that the server sees it. Flushing afterwards would take the seeded rules too."""
    with django_db_blocker.unblock():
        yield
        Campaign.objects.all().delete()
        # These can outlive a campaign, or belong to none.
        for model in (ImportJob, GameVersion, Picture):
            model.objects.all().delete()


@pytest.fixture
def server(running_server, db):
    return running_server


@pytest.fixture
def dice(server):
    """dice.load(4, 3): the next two d6 that the server rolls."""
    loaded = loaded_dice.Dice(server.data)
    yield loaded
    loaded.load()


@pytest.fixture
def elsewhere(server):
    """elsewhere(seat, type, **fields): act through the server. On SQLite, `perform` here reaches no stream."""

    def act(seat, type, /, **fields):
        headers = {"Authorization": f"Bearer {seating.issue(seat)}", "HX-Request": "true"}
        body = urlencode({"type": type, **fields}, doseq=True).encode()
        build_opener(ProxyHandler({})).open(Request(f"{server.url}{seat.campaign.url}do", body, headers)).close()

    return act


@pytest.fixture
def device(chromium, server):
    """device(seat, path, **options): a page on a device of its own. `page.taps` counts presses."""
    contexts, faults = [], []

    def heard(message):
        # Listening for responses would tell the same, and have Playwright report every file of every page.
        if message.text.startswith(REFUSED) and "/static/" in (url := message.location["url"]):
            faults.append(f"{message.text} {url}")
        elif message.type == "error" and not message.text.startswith(EXPECTED):
            faults.append(message.text)

    def make(seat=None, path=None, **options):
        # Each new device would otherwise download the whole reference to read offline.
        options.setdefault("service_workers", "block")
        context = chromium.new_context(**{"base_url": server.url, "reduced_motion": "reduce", **options})
        contexts.append(context)
        if seat:
            context.add_cookies([{"name": DEVICE_COOKIE, "value": seating.issue(seat, "device"), "url": server.url}])
        page = context.new_page()
        page.taps = 0
        page.expose_function("countTap", lambda: setattr(page, "taps", page.taps + 1))
        page.add_init_script(COUNT_TAPS)
        page.heard = heard
        page.on("console", heard)
        page.on("pageerror", lambda error: faults.append(str(error)))
        if path:
            page.goto(path)
        return page

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def phone(device):
    size = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
    return lambda seat=None, path=None, **options: device(seat, path, **{**size, **options})


@pytest.fixture
def desktop(device):
    size = {"viewport": {"width": 1440, "height": 900}}
    return lambda seat=None, path=None, **options: device(seat, path, **{**size, **options})
