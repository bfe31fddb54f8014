"""The invitation, ready characters, and the name that stands in for a player's own."""

import re

import pytest
from django.test import Client

from campaigns.models import Entry, Seat, Subject
from campaigns.models.colours import COLOURS
from campaigns.seats import seating
from campaigns.web.address import url
from characters.queries import active, everyone, spares
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import add, picture
from tests.campaigns.pictures.verbs import give_picture
from tests.characters.builder.conftest import words
from tests.characters.builder.test_loose_ends import loose_ends
from tests.characters.concepts.test_concept_pages import choose
from tests.exchange.archive.tables import bring, export, restore
from tests.support.cast import HTMX, act, do, make, post
from tests.support.playtest import book
from tests.table.homebrew.verbs import fresh, last_entry, undo


@pytest.fixture
def link(campaign):
    return f"/join/{campaign.join_code}"


@pytest.fixture
def roxie(gm, gm_client, campaign):
    choose(gm_client, campaign, then="leave")
    return spares(gm)[0].id


def take(client, link, character):
    return client.post(f"{link}/take", {"character": character}, headers=HTMX)["HX-Redirect"]


def test_an_empty_invitation_draws_nothing_empty(client, link):
    page = words(client.get(link))
    assert "You are invited to Night Shift Make a character Join without a character" in page


def test_it_shows_the_cover_the_pitch_and_the_party_to_whoever_has_the_link(gm, owner, campaign, client, link, roxie):
    hero, gone, npc = make(owner), make(owner, name="Old Tom"), add(gm, "Anna", revealed=True).id
    act(owner, gone, "retire")
    for subject in (hero, npc):
        do(gm, "set_portrait", subject=subject, image=picture())
    do(gm, "set_pitch", pitch="The <b>dead</b> are restless.")
    give_picture(gm, campaign)
    page = client.get(link)
    assert "The <b>dead</b> are restless. The party so far Hero North Dedicated Make a character Take" in words(page)
    images = re.findall(r'<img[^>]*\ssrc="([^"]+)"', page.text)
    assert [client.get(address)["Content-Type"] for address in images] == ["image/webp"] * 2
    assert client.get(f"{link}/portrait/{npc}").status_code == 404
    hidden = give_picture(gm, Subject.objects.get(pk=npc), size=(50, 20))
    assert client.get(f"{link}/cover/{hidden}").status_code == 404
    mine = words(client.get(f"{link}/mine"))
    assert "Hero North" in mine and "Old Tom" in mine and "Roxie" not in mine
    do(gm, "replace_link")
    assert {client.get(address).status_code for address in (*images, f"{link}/mine", f"{link}/ready")} == {404}


def test_joining_without_a_character(client, link, campaign):
    landed = client.post(f"{link}/seat", {"name": "Nia", "build": "false"}, follow=True)
    assert landed.request["PATH_INFO"] == f"{campaign.url}party" and Seat.objects.get(name="Nia").named


def test_a_ready_character_is_out_of_the_party_until_it_is_taken(gm, gm_client, campaign, client, link, roxie):
    assert not active(gm) and f"party-{roxie}" not in gm_client.get(campaign.url).text
    assert roxie not in gm_client.get(f"{campaign.url}whisper").text
    assert "Roxie Werewolf bouncer · 23 HP" in words(client.get(f"{link}/ready"))
    assert take(client, link, roxie) == take(client, link, roxie) == f"/ch/{roxie}/"
    (member,) = active(gm)
    assert (member.subject.seat.name, member.subject.seat.role) == ("Roxie", "player") and Seat.objects.count() == 2
    assert "Take a ready character" not in words(Client().get(link))


def test_the_second_to_tap_is_told_and_gets_no_seat(owner_client, campaign, link, roxie):
    first, second = Client(), Client()
    take(first, link, roxie)
    seats, holder = Seat.objects.count(), Subject.objects.get().seat
    assert "no longer free" in words(second.get(take(second, link, roxie)))
    assert "no longer free" in post(owner_client, campaign, "take_character", character=roxie).text
    assert (Seat.objects.count(), Subject.objects.get().seat) == (seats, holder)


def test_only_a_ready_character_can_be_taken(gm, owner, teammate, client, link):
    hero, unclaimed = make(owner), make(gm, name="Loose")
    do(gm, "leave_character", character=unclaimed)
    do(gm, "leave_character", character=unclaimed, spare=False)
    for character in (hero, unclaimed, add(gm, "Hidden").id, "none"):
        assert take(client, link, character).endswith("?missed")
    with pytest.raises(Refusal, match="has a player already"):
        do(gm, "leave_character", character=hero)
    assert Subject.objects.get(pk=hero).seat == owner and Seat.objects.count() == 3


def test_taking_counts_once_and_undoing_it_frees_the_character(gm, campaign, roxie):
    left, player = last_entry(campaign), seating.join(campaign.join_code)
    taken = do(player, "take_character", character=roxie)
    assert do(player, "take_character", character=roxie) == taken and fresh(player).name == "Roxie"
    with pytest.raises(Refusal):
        do(gm, "undo", entry=left.id)
    do(player, "undo", entry=taken.id)
    assert [one.id for one in spares(gm)] == [roxie] and fresh(player).name == "Player 1"


def test_a_claim_made_before_it_was_left_takes_it_off_the_invitation(gm, client, link):
    loose = make(gm, name="Loose")
    claim = client.post(f"{link}/claim", {"subject": loose}).url.rpartition("/")[2]
    do(gm, "leave_character", character=loose)
    do(gm, "answer_claim", claim=claim, approve=True)
    assert not spares(gm) and active(gm)[0].subject.seat.name == "Loose"


def test_a_characters_name_stands_in_until_the_player_gives_their_own(client, link, campaign, gm_client):
    client.post(f"{link}/seat")
    hero = choose(client, campaign)["HX-Redirect"].split("/")[2]
    seat = Seat.objects.get(role="player")
    assert seat.name == "Roxie"
    assert "Your own name" in loose_ends(client, hero) and "Your own name" not in loose_ends(gm_client, hero)
    renamed = do(seat, "rename_character", character=hero, name="Marcy")
    assert fresh(seat).name == "Marcy"
    asking = {"HX-Current-URL": f"/ch/{hero}/", "UMF-Cursor": renamed.id, **HTMX}
    reply = client.post(f"{campaign.url}do", {"type": "rename_seat", "seat": seat.id, "name": "Nia"}, headers=asking)
    assert 'id="loose-ends"' in reply.text and "Your own name" not in reply.text
    do(seat, "undo", entry=renamed.id)
    assert (fresh(seat).name, Subject.objects.get().name) == ("Nia", "Roxie")
    assert not Entry.objects.filter(text__contains="Player 1", quiet=False).exists()


def test_the_pitch_and_ready_characters_travel_in_a_file(gm, owner, roxie):
    do(gm, "set_pitch", pitch="Restless.")
    copy, _ = restore(export(gm))
    assert (copy.campaign.pitch, [one.name for one in spares(copy)]) == ("Restless.", ["Roxie"])
    bring(owner, export(gm, roxie))
    assert [one.subject.seat for one in active(gm)] == [owner]


def test_waiting_characters_use_up_no_colour_and_get_a_free_one_when_taken(gm, gm_client, owner, campaign):
    for _ in COLOURS:
        choose(gm_client, campaign, then="leave")
    choose(gm_client, campaign)
    waiting = spares(gm)
    assert {one.subject.colour for one in everyone(gm)} == {"lime"}
    for one in waiting[1:]:
        do(owner, "take_character", character=one.id)
    assert sorted(one.subject.colour for one in active(gm)) == sorted(COLOURS)
    undo(gm_client, campaign)
    assert [one.subject.colour for one in spares(gm)] == ["lime", "lime"]


def test_a_ready_character_that_was_retired_under_an_open_list_is_not_taken(gm, owner, roxie):
    act(gm, roxie, "retire")
    with pytest.raises(Refusal, match="no longer free"):
        do(owner, "take_character", character=roxie)


def test_the_party_is_named_by_class_and_not_by_race(db, client, browser_of):
    gm = seating.start_campaign("The Bell", "dw")
    thief = next(one for one in book("dw").concepts.values() if one.name == "Halfling burglar")
    browser_of(gm).post(url("make_from_concept", gm.campaign_id), {"concept": thief.id, "name": "Mouse"})
    assert "The party so far Mouse Thief Make" in words(client.get(f"/join/{gm.campaign.join_code}"))


def test_a_campaign_that_has_moved_first_asks_which_character_is_yours(gm, owner, link):
    make(owner)
    copy, _ = restore(export(gm))
    pages = (Client().get(address).text for address in (link, f"/join/{copy.campaign.join_code}"))
    assert [re.search(r"(?s)invitation-actions.*?btn-primary[^>]*>\s*([^<]*?)\s*<", page)[1] for page in pages] == [
        "Make a character",
        "That one is mine",
    ]
