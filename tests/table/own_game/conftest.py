import pytest

from tests.table.own_game.verbs import start


@pytest.fixture
def gm(db):
    return start()
