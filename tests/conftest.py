"""One fixed cast: a GM, the owner of a character, a teammate, and a stranger who runs another campaign."""

import gc
from functools import partial

import pytest
from django.test import Client

from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE
from rules import library, seeding
from rules.packs import official
from tests.support import cast
from tests.support.factories import give_homebrew

pytest_plugins = ["tests.support.tiers", "pytester"]
# As the server has it. Collecting the tests makes many objects and frees few.
gc.set_threshold(10_000)


@pytest.fixture
def gm(db):
    return cast.gm()


@pytest.fixture
def campaign(gm):
    return gm.campaign


@pytest.fixture
def owner(campaign):
    return cast.owner(campaign)


@pytest.fixture
def teammate(campaign):
    return cast.teammate(campaign)


@pytest.fixture
def spectator(campaign):
    return cast.spectator(campaign)


@pytest.fixture
def stranger(db):
    return cast.stranger()


@pytest.fixture
def kult_gm(db):
    return cast.gm("kult", "The Long Winter")


@pytest.fixture
def homebrew(campaign):
    """homebrew(**sections): gives the campaign a pack of these rules."""
    return partial(give_homebrew, campaign)


@pytest.fixture
def browser_of():
    """browser_of(seat): a client with that seat's device cookie."""

    def make(seat, **options):
        client = Client(**options)
        client.cookies[DEVICE_COOKIE] = seating.issue(seat, "device")
        return client

    return make


@pytest.fixture
def program_of():
    """program_of(seat): a client that sends a key of that seat's."""
    return lambda seat: Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {seating.issue(seat)}"})


@pytest.fixture
def gm_client(gm, browser_of):
    return browser_of(gm)


@pytest.fixture
def owner_client(owner, browser_of):
    return browser_of(owner)


@pytest.fixture
def teammate_client(teammate, browser_of):
    return browser_of(teammate)


@pytest.fixture
def stranger_client(stranger, browser_of):
    return browser_of(stranger)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """The official rules, read into memory before a transactional test can empty their tables."""
    with django_db_blocker.unblock():
        seeding.seed()
        for folder in official.FOLDER.iterdir():
            library.catalogue(folder.name)
    # As the server does, so that the collector leaves the rules alone.
    gc.freeze()
