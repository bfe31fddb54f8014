import pytest

from campaigns.changes.perform import perform
from exchange.discord.actions import ConnectDiscord
from tests.exchange.discord.stand_in import ADDRESS, StandIn
from tests.support.cast import hero_north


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
