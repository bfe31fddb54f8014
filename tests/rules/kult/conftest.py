import pytest

from tests.rules.kult.agent import AGENT
from tests.support import cast
from tests.support.playtest import Party


@pytest.fixture
def gm(db):
    return cast.gm("kult", "The Ward")


@pytest.fixture
def marta(owner):
    return cast.make(owner, name="Marta", **AGENT)


@pytest.fixture
def agent():
    return Party("kult").make(**AGENT)
