import pytest

from campaigns import seats
from tests import cast
from tests.kult.agent import AGENT
from tests.playtest import Party


@pytest.fixture
def gm(db):
    return seats.start_campaign("The Ward", "kult")


@pytest.fixture
def marta(owner):
    return cast.make(owner, name="Marta", **AGENT)


@pytest.fixture
def agent():
    return Party("kult").make(**AGENT)
