import json

import pytest

from campaigns.models import Entry, Secret, Thread
from tests.campaigns.people.verbs import add, picture
from tests.support.cast import do
from tests.support.factories import MissionFactory, RoleFactory

MARK = "Zanzibar"


def everything(client, seat, subject):
    """All that this seat can get of people: pages, and every entry that its stream would carry."""
    base = seat.campaign.url
    paths = [base + path for path in ("people", "people/ties", "threads", "log")] + [f"/people/{subject.id}"]
    entries = [[one.as_json(), one.detail, one.data] for one in Entry.objects.visible_to(seat)]
    return "".join(client.get(path).text for path in paths) + json.dumps(entries)


@pytest.mark.parametrize("field", ["role", "impulse", "moves", "status", "tags", "notes"])
def test_the_gms_texts_stay_behind_the_screen(field, gm, gm_client, owner, owner_client):
    anna = add(gm, "Anna", revealed=True, **{field: MARK})
    do(gm, "edit_person", subject=anna.id, look="A long coat", **{field: f"{MARK} again"})
    seen = everything(owner_client, owner, anna)
    assert "A long coat" in seen
    assert MARK not in seen
    assert MARK in everything(gm_client, gm, anna)
    for query in (f"q={MARK}", f"tag={MARK.lower()}+again"):
        assert "Anna</b>" not in owner_client.get(f"{gm.campaign.url}people?{query}").text


def test_hidden_things_change_nothing_that_a_player_is_sent(gm, owner, owner_client, hero):
    anna = add(gm, "Anna", revealed=True)
    do(gm, "add_relation", source=anna.id, text="trusts", target=hero.id, secret=False)

    def pages():
        paths = [f"{gm.campaign.url}{path}" for path in ("people", "people?show=scene", "people/ties", "threads")]
        shown = [
            owner_client.get(path).text.split("<body")[1]
            for path in [*paths, f"/people/{anna.id}", f"/people/{hero.id}"]
        ]
        return shown, Entry.objects.visible_to(owner).count()

    before = pages()
    numbers = {"hp": {"max": 12}, "armor": 2, "damage": "d8", "piercing": 1, "block": {"combat": 3}}
    do(gm, "edit_person", subject=anna.id, in_scene=True, **numbers)
    do(gm, "harm_person", subject=anna.id, amount=5)
    do(gm, "add_secret", subject=anna.id, text="She is dead")
    do(gm, "add_relation", source=anna.id, text="hunts", target=hero.id)
    otto = add(gm, "Otto", look="Tall", secrets=["He lies"])
    do(gm, "set_portrait", subject=otto.id, image=picture())
    do(gm, "edit_secret", secret=otto.secrets.get().id, revealed=True)
    do(gm, "add_relation", source=anna.id, text="pays", target=otto.id, secret=False)
    thread = do(gm, "add_thread", text="Otto waits", about=otto.id).data["thread"]
    Thread.objects.filter(pk=thread).update(owner=hero, kind="entanglement")
    do(gm, "use_thread", thread=thread)
    mission = MissionFactory(campaign=gm.campaign, name="The Dig")
    for subject in (anna, hero):
        RoleFactory(campaign=gm.campaign, mission=mission, subject=subject)
    assert pages() == before


def test_a_hidden_person_is_a_404_to_everyone_else(gm, gm_client, owner_client, stranger_client, spectator, browser_of):
    otto = add(gm, "Otto")
    do(gm, "set_portrait", subject=otto.id, image=picture())
    for path in ("", "/portrait", "/harm", "/dossier", "/merge"):
        assert gm_client.get(f"/people/{otto.id}{path}").status_code == 200
        for client in (owner_client, stranger_client, browser_of(spectator)):
            assert client.get(f"/people/{otto.id}{path}").status_code == 404


def test_the_gms_drawers_are_closed_to_players(gm, gm_client, owner_client, hero):
    anna = add(gm, "Anna", revealed=True)
    do(gm, "add_relation", source=anna.id, text="trusts", target=hero.id, secret=False)
    paths = [f"/people/{anna.id}/{name}" for name in ("harm", "merge")]
    for path in [*paths, f"{gm.campaign.url}foes/add?name=an"]:
        assert (gm_client.get(path).status_code, owner_client.get(path).status_code) == (200, 403)


def test_each_reveal_is_its_own_public_entry(gm, owner, owner_client):
    anna = add(gm, "Anna", look="A long coat", secrets=["She is dead", MARK])
    do(gm, "edit_person", subject=anna.id, revealed=True)
    do(gm, "edit_secret", secret=Secret.objects.get(text="She is dead").id, revealed=True)
    entries = Entry.objects.visible_to(owner).filter(subject=anna).order_by("seq")
    assert [(one.kind, one.text, one.detail) for one in entries] == [
        ("reveal", "Revealed: Anna", "A long coat"),
        ("reveal", "Revealed about Anna: She is dead", ""),
    ]
    assert entries[1].data == {"secret": Secret.objects.get(revealed=True).id}
    assert "She is dead" in owner_client.get(f"/people/{anna.id}").text
    assert MARK not in everything(owner_client, owner, anna)


def test_hiding_while_renaming_tells_players_without_the_new_name(gm, owner, owner_client):
    anna = add(gm, "Anna", revealed=True)
    entry = do(gm, "edit_person", subject=anna.id, name=MARK, revealed=False)
    assert (entry.audience, entry.subject) == ("all", None)
    assert MARK not in everything(owner_client, owner, anna)


def test_merging_a_secret_duplicate_reveals_none_of_it(gm, gm_client, owner, owner_client, hero):
    anna = add(gm, "Anna", revealed=True)
    twin = add(gm, MARK, look=MARK, secrets=[MARK])
    do(gm, "edit_secret", secret=twin.secrets.get().id, revealed=True)
    do(gm, "add_relation", source=twin.id, text=MARK, target=hero.id, secret=False)
    do(gm, "add_thread", text=MARK, about=twin.id)
    do(gm, "set_portrait", subject=twin.id, image=picture())
    assert do(gm, "merge_people", subject=anna.id, into=twin.id).subject == anna
    assert MARK not in everything(owner_client, owner, anna)
    assert owner_client.get(f"/people/{anna.id}/portrait").status_code == 404
    assert f"Anna is also known as {MARK}" in gm_client.get(f"/people/{anna.id}").text
