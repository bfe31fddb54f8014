import pytest

from bench.cases.city import shaped
from bench.large import large


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_measured_city_has_something_on_each_page(db, browser_of):
    city = shaped(large.__wrapped__(0.03))
    player = browser_of(city.built.table.players[0])
    assert "data-pin=" in player.get(f"{city.place.campaign.url}city").text
    assert "Held by" in player.get(f"{city.place.url}/dossier").text
    assert "Members" in player.get(f"{city.faction.url}/dossier").text
