import pytest

from campaigns.writing import perform
from exchange.discord.actions import ConnectDiscord
from tests.cast import hero_north
from tests.discord.stand_in import ADDRESS, StandIn


@pytest.fixture(autouse=True)
def discord(settings):
    with StandIn() as stand_in:
        settings.DISCORD_STAND_IN = stand_in.url
        yield stand_in


@pytest.fixture
def connected(gm):
    perform(gm, ConnectDiscord(address=ADDRESS))


@pytest.fixture
def hero(owner):
    return hero_north(owner)
