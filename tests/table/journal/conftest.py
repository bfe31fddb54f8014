import pytest

from rules import library, models
from rules.packs.schema.pack import Pack


@pytest.fixture
def homebrew(campaign):
    def add(**sections):
        campaign.pack = models.Pack.objects.create(game="umf")
        campaign.save(update_fields=["pack"])
        for row in library.rows_for(Pack.model_validate({"game": "umf", **sections}), campaign.pack):
            row.save()

    return add
