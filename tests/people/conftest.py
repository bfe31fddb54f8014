import pytest

from campaigns.models import Subject


@pytest.fixture
def hero(campaign, owner):
    return Subject.objects.create(campaign=campaign, kind="character", name="Hero North", revealed=True, seat=owner)
