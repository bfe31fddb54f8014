import pytest

from tests.campaigns.people.verbs import character


@pytest.fixture
def hero(campaign, owner):
    return character(campaign, "Hero North", owner)
