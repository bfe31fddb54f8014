import pytest

from tests.people.verbs import character


@pytest.fixture
def hero(campaign, owner):
    return character(campaign, "Hero North", owner)
