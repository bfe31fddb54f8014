import pytest

from tests.exchange.archive.tables import played


@pytest.fixture(params=["umf", "kult"])
def either(request, db):
    return played(request.param, turns=4)


@pytest.fixture
def table(db):
    return played("umf", turns=0)
