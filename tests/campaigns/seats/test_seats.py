import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from campaigns.models import Campaign, Claim, Credential, Entry, Seat, Subject
from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE
from tests.support.cast import HTMX, make, post
from tests.support.factories import SubjectFactory


@pytest.fixture
def hero(campaign, owner):
    return SubjectFactory(campaign=campaign, character=True, seat=owner)


def do(client, campaign, type, **fields):
    return post(client, campaign, type, **fields).status_code


def seat_of(client, campaign):
    found = re.search(r'data-seat="(\w+)"', client.get(f"{campaign.url}seats").text)
    return found and Seat.objects.get(pk=found[1])


def claim(campaign, subject):
    phone = Client()
    waiting = phone.post(f"/join/{campaign.join_code}/claim", {"subject": subject.id, "name": "Nia"})["Location"]
    return phone, waiting, Claim.objects.latest("created").id


def test_a_name_starts_a_campaign_whose_recovery_link_opens_the_gms_seat(db, client):
    response = client.post("/start", {"name": "Night Shift"}, headers=HTMX)
    campaign, cookie = Campaign.objects.get(), response.cookies[DEVICE_COOKIE]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    assert "Night Shift" in client.get("/").text
    token, laptop = re.search(r"/key#([\w-]+)", response.text)[1], Client()
    assert laptop.post("/key", {"token": token[:-1]}).status_code == 401
    assert laptop.post("/key", {"token": token})["Location"] == campaign.url
    assert seat_of(laptop, campaign).is_gm
    assert not {token, cookie.value} & set(Credential.objects.values_list("digest", flat=True))


def test_a_host_can_ask_for_a_key(db, client, settings):
    settings.CREATE_KEY = "sesame"
    assert client.post("/start", {"name": "A", "create_key": "séance"}).status_code == 403
    assert not Campaign.objects.exists()
    assert client.post("/start", {"name": "A", "create_key": "sesame"}).status_code == 200


def test_opening_the_player_link_shows_the_party_and_changes_nothing(campaign, owner, client):
    make(owner)
    SubjectFactory(campaign=campaign, name="The mole")
    before = Seat.objects.count()
    response = client.get(f"/join/{campaign.join_code}")
    assert "Hero North" in response.text and "The mole" not in response.text
    assert DEVICE_COOKIE not in response.cookies
    assert Seat.objects.count() == before


def test_a_device_gets_one_seat_a_name_and_can_switch(campaign, client):
    for name in ("Nia", "", "Sam"):
        assert client.post(f"/join/{campaign.join_code}/seat", {"name": name})["Location"] == f"{campaign.url}new"
    assert sorted(Seat.objects.values_list("name", flat=True)) == ["GM", "Nia", "Sam"]
    assert seat_of(client, campaign).name == "Sam"
    for name, status in (("GM", 404), ("Nia", 303)):
        assert client.post(f"{campaign.url}seats/{Seat.objects.get(name=name).id}/choose").status_code == status
    assert seat_of(client, campaign).name == "Nia"


def test_a_planted_cookie_is_never_adopted(campaign, client):
    client.cookies[DEVICE_COOKIE] = "planted"
    assert client.post(f"/join/{campaign.join_code}/seat").cookies[DEVICE_COOKIE].value != "planted"


def test_only_the_gm_replaces_the_link_and_spectators_never_see_it(
    campaign, gm_client, owner_client, spectator, browser_of
):
    screen = browser_of(spectator)
    assert screen.get(f"{campaign.url}invite").status_code == 404
    assert campaign.join_code not in screen.get(f"{campaign.url}seats").text
    assert owner_client.post(f"{campaign.url}invite").status_code == 403
    assert "This is the new link" in gm_client.post(f"{campaign.url}invite", headers=HTMX).text
    assert Client().get(f"/join/{campaign.join_code}").status_code == 404
    assert seat_of(owner_client, campaign).name == "Olive"


@pytest.mark.parametrize("sign_out", [False, True])
def test_a_lost_phone_is_replaced_on_the_gms_word(campaign, hero, owner, gm_client, owner_client, sign_out):
    phone, waiting, asked = claim(campaign, hero)
    assert seat_of(phone, campaign) is None
    assert phone.get(waiting, headers=HTMX).status_code == 204
    assert Client().get(waiting).status_code == 404
    assert do(owner_client, campaign, "answer_claim", claim=asked, approve=True) == 403
    assert do(gm_client, campaign, "answer_claim", claim=asked, approve=True, sign_out=sign_out) == 200
    assert phone.get(waiting)["Location"] == campaign.url
    assert seat_of(phone, campaign) == owner
    assert seat_of(owner_client, campaign) == (None if sign_out else owner)


def test_a_refused_claim_opens_nothing(campaign, hero, gm_client):
    phone, waiting, asked = claim(campaign, hero)
    do(gm_client, campaign, "answer_claim", claim=asked, approve=False)
    assert "The GM said no" in phone.get(waiting).text
    assert do(gm_client, campaign, "answer_claim", claim=asked, approve=True) == 409
    assert seat_of(phone, campaign) is None


@pytest.mark.parametrize("made_by_gm", [False, True])
def test_claiming_an_unowned_or_gms_character_gives_a_players_seat(campaign, gm, gm_client, made_by_gm):
    holder = gm if made_by_gm else None
    pregen = SubjectFactory(campaign=campaign, kind="character", revealed=True, seat=holder)
    phone, _, asked = claim(campaign, pregen)
    do(gm_client, campaign, "answer_claim", claim=asked, approve=True, sign_out=True)
    seat = seat_of(phone, campaign)
    assert (seat.name, seat.role, seat.subjects.get()) == ("Nia", "player", pregen)
    assert seat_of(gm_client, campaign) == gm


def test_removing_a_seat_shuts_every_door_and_keeps_the_character(
    campaign, hero, owner, gm_client, owner_client, program_of
):
    bot, link = program_of(owner), seating.issue(owner, "link")
    assert do(gm_client, campaign, "remove_seat", seat=owner.id) == 200
    assert [client.get(f"{campaign.url}log").status_code for client in (bot, owner_client)] == [401, 401]
    assert Client().post("/key", {"token": link}).status_code == 401
    assert Client().get(f"/join/{campaign.join_code}").status_code == 404
    assert Subject.objects.get().seat is None
    assert do(gm_client, campaign, "undo", entry=Entry.objects.latest("seq").id) == 409


def test_a_campaign_always_keeps_a_gm(campaign, gm, owner, gm_client, owner_client):
    assert do(gm_client, campaign, "set_role", seat=gm.id, role="player") == 409
    assert do(gm_client, campaign, "remove_seat", seat=gm.id) == 409
    assert do(owner_client, campaign, "set_role", seat=owner.id, role="gm") == 403
    assert do(gm_client, campaign, "set_role", seat=owner.id, role="gm") == 200
    assert do(owner_client, campaign, "set_role", seat=gm.id, role="player") == 200


def test_a_sheet_is_lent_and_given_back(campaign, hero, teammate, stranger, gm_client, teammate_client):
    assert do(teammate_client, campaign, "lend_sheet", subject=hero.id, seat=teammate.id) == 403
    assert do(gm_client, campaign, "lend_sheet", subject=hero.id, seat=stranger.id) == 404
    do(gm_client, campaign, "lend_sheet", subject=hero.id, seat=teammate.id)
    assert Subject.objects.get().played_by(teammate)
    do(teammate_client, campaign, "lend_sheet", subject=hero.id, seat="")
    assert not Subject.objects.get().played_by(teammate)


def test_a_program_key_is_made_used_and_revoked(campaign, gm, owner, owner_client, teammate_client):
    assert owner_client.post(f"{campaign.url}seats/{gm.id}/keys", {"kind": "key"}).status_code == 403
    made = owner_client.post(f"{campaign.url}seats/{owner.id}/keys", {"kind": "key", "label": "Dice bot"}, headers=HTMX)
    key = re.search(r'id="program-key" value="([\w-]+)', made.text)[1]
    bot = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {key}"})
    assert do(bot, campaign, "add_thread", text="From a bot") == 200
    assert not bot.get(f"{campaign.url}log").cookies
    assert "Dice bot" not in teammate_client.get(f"{campaign.url}seats").text
    credential = Credential.objects.get(kind="key").id
    assert do(teammate_client, campaign, "revoke_credential", credential=credential) == 404
    assert do(owner_client, campaign, "revoke_credential", credential=credential) == 200
    assert bot.get(f"{campaign.url}log").status_code == 401


def test_strangers_and_forged_requests_get_nothing(campaign, owner, stranger_client, browser_of):
    assert Client().get(f"{campaign.url}log").status_code == 401
    assert stranger_client.get(f"{campaign.url}log").status_code == 404
    assert do(browser_of(owner, enforce_csrf_checks=True), campaign, "add_thread", text="Forged") == 403
    assert browser_of(owner, headers={"Authorization": "Bearer wrong"}).get(f"{campaign.url}log").status_code == 401


def test_signing_out_leaves_the_seats_other_devices(campaign, owner, owner_client, browser_of):
    laptop = browser_of(owner)
    owner_client.post(f"{campaign.url}sign-out")
    assert (seat_of(owner_client, campaign), seat_of(laptop, campaign)) == (None, owner)


def test_gm_link_lists_campaigns_and_prints_a_working_link(campaign, gm, client):
    def run(*arguments):
        call_command("gm_link", *arguments, stdout=(out := StringIO()))
        return out.getvalue()

    assert campaign.id in run()
    client.post("/key", {"token": run("night shift").strip().split("#")[1]})
    assert seat_of(client, campaign) == gm
    with pytest.raises(CommandError, match="No campaign"):
        run("Day Shift")
