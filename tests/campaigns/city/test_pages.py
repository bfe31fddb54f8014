"""What the city, its list and its dossiers show."""

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Subject
from tests.campaigns.people.verbs import add
from tests.support.cast import do
from tests.support.factories import MapFactory, MembershipFactory, PinFactory, SubjectFactory, WhereaboutsFactory


def read(client, path, selector):
    return [" ".join(one.text.split()) for one in BeautifulSoup(client.get(path).text, "html.parser").select(selector)]


def names(client, campaign, query=""):
    return read(client, f"{campaign.url}people?{query}", "#people b")


@pytest.mark.extended
def test_three_hundred_people_are_paged_as_people_count(gm_client, campaign):
    everyone = [f"Ghoul {number}" for number in range(300)]
    Subject.objects.bulk_create(SubjectFactory.build(campaign=campaign, name=name) for name in everyone)
    assert [name for page in range(1, 7) for name in names(gm_client, campaign, f"page={page}")] == everyone
    assert names(gm_client, campaign, "page=nonsense") == everyone[:50]
    assert read(gm_client, f"{campaign.url}city", "#city-tree .branch") == ["Elsewhere 99+"]
    assert read(gm_client, f"{campaign.url}city?fold=open:elsewhere", "#city-tree a") == [
        *everyone[:30],
        "See them all",
    ]


def test_filters(gm, gm_client, hero):
    dig = add(gm, "The Dig", kind="place")
    elodie = add(gm, "Élodie", tags="vampire, Old Money", in_scene=True, inside=dig.id)
    add(gm, "anna", role="Assistant", status="Missing", revealed=True)
    do(gm, "reveal", id=elodie.id, to=[hero.id])
    do(gm, "add_alias", subject=elodie.id, name="The Widow")
    expected = {
        "": ["anna", "Élodie", "The Dig"],
        "q=elodei": ["Élodie"],
        "q=widow": ["Élodie"],
        "q=assistant": ["anna"],
        "kind=place": ["The Dig"],
        "kind=character": ["Hero North"],
        "show=revealed": ["anna"],
        "show=gm": ["The Dig"],
        f"show={hero.id}": ["anna", "Élodie"],
        "show=scene": ["Élodie"],
        "tag=old+money": ["Élodie"],
        "status=missing": ["anna"],
        f"under={dig.id}": ["Élodie"],
        "kind=%00&tag=%00&q=%00&under=%00": [],
    }
    assert {query: names(gm_client, gm.campaign, query) for query in expected} == expected


def test_players_read_the_look_and_only_the_status_that_was_shared(gm, owner_client):
    anna = add(gm, "Anna", look="A long coat", role="Spy", status="Missing", revealed=True)
    assert read(owner_client, f"{gm.campaign.url}people", "#people li") == ["Anna A long coat"]
    do(gm, "share_detail", subject=anna.id, field="status", to="all")
    do(gm, "edit_person", subject=anna.id, status="Dead")
    assert read(owner_client, anna.url, ".detail") == ["StatusMissing"]
    assert [names(owner_client, gm.campaign, f"status={word}") for word in ("missing", "dead")] == [["Anna"], []]


def test_the_tree_by_district_and_by_faction(gm, gm_client):
    loop, crew = add(gm, "The Loop", kind="place"), add(gm, "Crew", kind="faction")
    bar = add(gm, "Bar", kind="place", inside=loop.id)
    add(gm, "Anna", inside=bar.id, factions=[crew.id])
    do(gm, "add_turf", faction=crew.id, place=bar.id)
    city, rows = f"{gm.campaign.url}city", "#city-tree .branch > :first-child"
    assert read(gm_client, city, rows) == ["The Loop", "Bar", "Anna", "Elsewhere", "Crew"]
    assert read(gm_client, f"{city}?fold=shut:{loop.id}", rows) == ["The Loop", "Elsewhere", "Crew"]
    assert read(gm_client, f"{city}?by=faction", rows) == ["Crew", "Anna", "Bar", "Elsewhere", "The Loop"]
    assert read(gm_client, f"{city}?at={crew.id}", "#city-tree .is-turf") == ["Bar"]


def test_a_dossier_opens_with_no_box_and_only_a_place_that_had_numbers_shows_any(gm, gm_client):
    bare, haunted = add(gm, "Bar", kind="place", notes="Dark."), add(gm, "House", kind="place", hp={"max": 9})
    assert read(gm_client, bare.url, "#dossier :is(input, textarea, select)") == []
    boxes = [read(gm_client, f"{one.url}?edit=all", "[name='hp.max']") for one in (bare, haunted)]
    assert [len(found) for found in boxes] == [0, 1]


def test_kult_has_its_own_word_for_ties(kult_gm, browser_of):
    anna, otto = add(kult_gm, "Anna"), add(kult_gm, "Otto")
    do(kult_gm, "add_relation", source=anna.id, text="fears", target=otto.id)
    assert read(browser_of(kult_gm), anna.url, ".dossier-head h2") == ["Relations"]


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("who", ["gm", "owner"])
def test_queries_stay_flat_as_the_city_doubles(who, request, campaign):
    client, known = request.getfixturevalue(f"{who}_client"), {"campaign": campaign, "revealed": True}
    loop, crew = (SubjectFactory(kind=kind, **known) for kind in ("place", "faction"))
    chart = MapFactory(**known)

    def grown():
        for one in SubjectFactory.create_batch(3, **known):
            WhereaboutsFactory(subject=one, place=loop, **known)
            MembershipFactory(subject=one, faction=crew, **known)
            PinFactory(map=chart, subject=one, **known)
        with CaptureQueriesContext(connection) as queries:
            for query in (f"at={loop.id}", f"at={crew.id}&by=faction"):
                assert one.name in client.get(f"{campaign.url}city?{query}").text
        return len(queries)

    grown()
    assert grown() == grown()
