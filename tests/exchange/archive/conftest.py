import pytest

from tests.exchange.archive.tables import played
from tests.support.games import DRAWN_APART


@pytest.fixture(params=DRAWN_APART)
def either(request, db):
    return played(request.param, turns=4)


@pytest.fixture
def table(db):
    return played("umf", turns=0)
