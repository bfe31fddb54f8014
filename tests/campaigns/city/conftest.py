import pytest

from tests.support.factories import CharacterFactory


@pytest.fixture
def hero(campaign, owner):
    return CharacterFactory(campaign=campaign, subject__seat=owner).subject
