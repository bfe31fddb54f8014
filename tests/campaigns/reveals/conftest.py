import pytest

from campaigns.models import Subject
from tests.support.cast import make
from tests.support.factories import SeatFactory


@pytest.fixture
def third(campaign):
    return SeatFactory(campaign=campaign, name="Tess")


@pytest.fixture
def hero(owner):
    return make(owner)


@pytest.fixture
def ally(teammate):
    return make(teammate, name="Ally West")


@pytest.fixture
def wren(third):
    return make(third, name="Wren Okafor")


@pytest.fixture
def spare(gm):
    """A character whom nobody has claimed."""
    pk = make(gm, name="Spare Hand")
    Subject.objects.filter(pk=pk).update(seat=None)
    return pk
