import pytest

from tests.support import cast
from tests.table.cases.verbs import shared_case


@pytest.fixture
def hero(owner):
    return cast.make(owner)


@pytest.fixture
def ally(teammate):
    return cast.make(teammate, name="Ally West")


@pytest.fixture
def case(gm, hero, ally):
    return shared_case(gm)
