import pytest

from campaigns import seats


@pytest.fixture
def kult_gm(db):
    return seats.start_campaign("The Illusion", "kult")
