import pytest

from campaigns.seats import seating
from tests.rules.kult.agent import AGENT
from tests.support import cast
from tests.support.playtest import Party


@pytest.fixture
def gm(db):
    return seating.start_campaign("The Ward", "kult")


@pytest.fixture
def marta(owner):
    return cast.make(owner, name="Marta", **AGENT)


@pytest.fixture
def agent():
    return Party("kult").make(**AGENT)
