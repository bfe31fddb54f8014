"""Access ends when it is ended: devices, links, claims and open screens."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from campaigns.changes import log
from campaigns.live.hub import Stream, hub
from campaigns.models import Campaign, Claim, Credential, Seat
from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE, seats_for
from rules.common.refusal import Refusal
from tests.campaigns.seats.test_seats import claim, do, seat_of
from tests.support import cast
from tests.support.cast import HTMX
from tests.support.factories import SubjectFactory

IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone) Safari/605"}
PAGE = {"Accept": "text/html,*/*"}


@pytest.fixture
def hero(campaign, owner):
    return SubjectFactory(campaign=campaign, character=True, seat=owner)


@pytest.fixture
def cora(campaign):
    return cast.co_gm(campaign)


def make_link(client, seat):
    drawer = client.post(f"{seat.campaign.url}seats/{seat.id}/keys", {"kind": "link"}, headers=HTMX).text
    return re.search(r"/key#([\w-]+)", drawer)[1]


def enter(token, client=None):
    client = client or Client(headers=IPHONE)
    client.landed = client.post("/key", {"token": token})
    return client


def opens(token):
    return enter(token).landed.status_code == 303


def credential(token):
    return Credential.objects.get(digest=seating.digest_of(token))


def device(client, seat):
    return Credential.objects.get(digest=seating.digest_of(client.cookies[DEVICE_COOKIE].value), seat=seat)


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).replace("&#39;", "'").split())


def told(seat):
    seat.campaign.refresh_from_db()
    return [f"{entry.text} {entry.detail}".strip() for entry in reversed(log.listed(seat).entries)]


def ask(client, campaign, subject):
    waiting = client.post(f"/join/{campaign.join_code}/claim", {"subject": subject.id})["Location"]
    return waiting, Claim.objects.latest("created").id


@pytest.mark.parametrize(("answer", "old_stays"), [({"sign_out": True}, False), ({"same_person": True}, True)])
def test_a_co_gm_gets_their_own_seat_on_a_new_phone(campaign, cora, gm_client, browser_of, answer, old_stays):
    sheet, old = SubjectFactory(campaign=campaign, character=True, seat=cora), browser_of(cora)
    link, seats = make_link(old, cora), Seat.objects.count()
    new, _, asked = claim(campaign, sheet)
    assert "Cora, a GM, has that character" in words(gm_client.get(f"{campaign.url}log"))
    assert do(gm_client, campaign, "answer_claim", claim=asked, approve=True, holder=cora.id, **answer) == 200
    assert (seat_of(new, campaign), Seat.objects.count()) == (cora, seats)
    assert (seat_of(old, campaign) == cora, opens(link)) == (old_stays, old_stays)


def test_a_plain_yes_hands_a_co_gms_character_to_a_new_player(campaign, cora, gm_client):
    new, _, asked = claim(campaign, SubjectFactory(campaign=campaign, character=True, seat=cora))
    do(gm_client, campaign, "answer_claim", claim=asked, approve=True)
    assert seat_of(new, campaign).role == "player"


def test_a_character_left_with_a_removed_seat_goes_to_a_new_one(campaign, hero, owner, gm_client):
    Seat.objects.filter(pk=owner.id).update(removed=True)
    new, _, asked = claim(campaign, hero)
    do(gm_client, campaign, "answer_claim", claim=asked, approve=True)
    assert seat_of(new, campaign).subjects.get() == hero


def test_a_lost_phone_is_signed_out_of_every_seat_that_it_holds(campaign, gm, hero, gm_client, owner_client):
    enter(make_link(gm_client, gm), owner_client)
    _, _, asked = claim(campaign, hero)
    do(gm_client, campaign, "answer_claim", claim=asked, approve=True, sign_out=True)
    assert (seat_of(owner_client, campaign), seat_of(gm_client, campaign)) == (None, gm)


def test_a_claim_answered_after_the_character_changed_hands_gives_nobody_anothers_seat(campaign, gm_client):
    pregen = SubjectFactory(campaign=campaign, character=True, seat=None)
    (_, _, first), (late, _, second) = claim(campaign, pregen), claim(campaign, pregen)
    assert do(gm_client, campaign, "answer_claim", claim=first, approve=True, holder="nobody") == 200
    assert do(gm_client, campaign, "answer_claim", claim=second, approve=True, holder="nobody") == 409
    assert seat_of(late, campaign) is None
    assert "They would get Nia’s seat" in words(gm_client.get(f"{campaign.url}log"))


@pytest.mark.parametrize(
    ("kind", "drawer", "fields"), [("remove_seat", "remove", {}), ("set_role", "demote", {"role": "player"})]
)
def test_what_a_co_gm_made_for_other_seats_ends_with_their_rank(
    campaign, gm, cora, owner, gm_client, browser_of, kind, drawer, fields
):
    theirs = browser_of(cora)
    link, for_olive, own = make_link(theirs, gm), make_link(theirs, owner), make_link(gm_client, gm)
    hidden = enter(link)
    made_as_gm = make_link(hidden, gm)
    warning = words(gm_client.get(f"{campaign.url}seats/{cora.id}/{drawer}"))
    assert "GM's device (Safari on iPhone)" in warning and "Olive's private link" in warning
    assert do(gm_client, campaign, kind, seat=cora.id, **fields) == 200
    assert [opens(token) for token in (link, for_olive, made_as_gm, own)] == [False, False, False, True]
    assert (seat_of(hidden, campaign), seat_of(gm_client, campaign)) == (None, gm)


def test_a_co_gm_keeps_no_seat_by_approving_their_own_claim(campaign, cora, hero, owner, gm_client, browser_of):
    theirs, honest = browser_of(cora), Client()
    for client in (theirs, honest):
        do(browser_of(cora), campaign, "answer_claim", claim=ask(client, campaign, hero)[1], approve=True)
    do(gm_client, campaign, "remove_seat", seat=cora.id)
    assert (seat_of(theirs, campaign), seat_of(honest, campaign)) == (None, owner)


def test_making_and_using_a_link_is_told_to_its_seat_and_the_gms(gm, cora, owner, teammate, browser_of):
    link = make_link(browser_of(cora), owner)
    enter(link, enter(link))
    expected = [
        "Cora made a private link for Olive.",
        "Safari on iPhone came in by Olive's private link. Cora made it.",
    ]
    assert (told(gm), told(owner), told(teammate)) == (expected, expected, [])


def test_the_seats_page_says_how_each_got_in(db):
    laptop = Client()
    recovery = re.search(r"/key#([\w-]+)", laptop.post("/start", {"name": "Night Shift"}).text)[1]
    campaign, phone = Campaign.objects.get(), Client()
    phone.post(f"/join/{campaign.join_code}/seat", {"name": "Nia"})
    nia = Seat.objects.get(name="Nia")
    tablet, borrowed = enter(make_link(laptop, nia)), Client()
    asked = ask(borrowed, campaign, SubjectFactory(campaign=campaign, character=True, seat=nia))[1]
    do(laptop, campaign, "answer_claim", claim=asked, approve=True)
    enter(recovery, laptop)
    page = laptop.get(f"{campaign.url}seats").text

    def line(row):
        return " ".join(re.search(rf'id="credential-{row.id}".*?</li>', page, re.S)[0].split())

    assert "Started the campaign" in line(device(laptop, Seat.objects.get(role="gm")))
    assert "Made when the campaign was started" in line(credential(recovery))
    assert "Came in by the player link" in line(device(phone, nia))
    assert "Made by GM" in line(nia.credentials.get(kind="link"))
    assert re.search(r"Came in by the link of <time.*>\d+ \w+ \d+</time>, which GM made", line(device(tablet, nia)))
    assert "Claimed a character, and was let in by GM" in line(device(borrowed, nia))


@pytest.mark.parametrize("signed_out_first", [False, True])
def test_an_intruders_claim_is_marked_and_lapses_with_their_seat(
    campaign, hero, teammate, gm_client, teammate_client, signed_out_first
):
    waiting, asked = ask(teammate_client, campaign, hero)
    assert "That device already sits here as Theo" in words(gm_client.get(f"{campaign.url}log"))
    if signed_out_first:
        teammate_client.post(f"{campaign.url}sign-out")
    do(gm_client, campaign, "remove_seat", seat=teammate.id)
    assert "is theirs" not in gm_client.get(f"{campaign.url}log").text
    assert do(gm_client, campaign, "answer_claim", claim=asked, approve=True) == 409
    assert "This request has lapsed" in teammate_client.get(waiting).text
    assert seat_of(teammate_client, campaign) is None


def test_a_claim_by_a_replaced_player_link_says_so(campaign, hero, gm_client):
    claim(campaign, hero)
    assert "has since been replaced" not in gm_client.get(f"{campaign.url}log").text
    do(gm_client, campaign, "replace_link")
    assert "has since been replaced" in gm_client.get(f"{campaign.url}log").text


def test_revoking_a_link_names_its_devices_and_signs_them_out(campaign, owner, owner_client):
    link, other = make_link(owner_client, owner), make_link(owner_client, owner)
    intruder, tablet = enter(link), enter(other, Client())
    drawer = words(owner_client.get(f"{campaign.url}credentials/{credential(link).id}/revoke"))
    assert "Olive's device (Safari on iPhone)" in drawer and "A browser" not in drawer
    do(owner_client, campaign, "revoke_credential", credential=credential(link).id)
    assert [seat_of(one, campaign) for one in (intruder, tablet, owner_client)] == [None, owner, owner]
    assert told(owner)[-1] == "Olive revoked Olive's private link. Also revoked: Olive's device (Safari on iPhone)."


def test_a_link_made_by_an_intruder_who_signed_out_still_goes_with_the_first(campaign, owner, owner_client):
    link = make_link(owner_client, owner)
    intruder = enter(link)
    back_door = make_link(intruder, owner)
    intruder.post(f"{campaign.url}sign-out")
    again = enter(back_door)
    do(owner_client, campaign, "revoke_credential", credential=credential(link).id)
    assert (opens(back_door), seat_of(again, campaign)) == (False, None)


def test_the_device_that_revokes_its_own_link_stays_in_with_the_new_one(campaign, gm):
    old = seating.issue(gm, "link")
    laptop = enter(old)
    new = make_link(laptop, gm)
    assert "and stays in" in laptop.get(f"{campaign.url}credentials/{credential(old).id}/revoke").text
    do(laptop, campaign, "revoke_credential", credential=credential(old).id)
    assert (seat_of(laptop, campaign), opens(old), opens(new)) == (gm, False, True)


@pytest.mark.parametrize("onward", [False, True])
def test_a_devices_links_go_with_it_only_if_asked(campaign, owner, owner_client, gm_client, onward):
    link = make_link(owner_client, owner)
    do(gm_client, campaign, "revoke_credential", credential=device(owner_client, owner).id, onward=onward)
    assert (seat_of(owner_client, campaign), opens(link)) == (None, not onward)


def test_a_link_from_before_the_records_warns_of_the_devices_that_may_have_used_it(
    campaign, owner, gm_client, browser_of
):
    link, phone = seating.issue(owner, "link"), browser_of(owner)
    assert "may have come in by it" in gm_client.get(f"{campaign.url}credentials/{credential(link).id}/revoke").text
    do(gm_client, campaign, "revoke_credential", credential=credential(link).id)
    assert seat_of(phone, campaign) == owner


def test_a_write_that_waited_while_its_device_was_signed_out_is_refused(campaign, gm, owner):
    token = seating.issue(owner, "device")
    (waiting,) = seats_for(token, "device")
    cast.do(gm, "revoke_credential", credential=credential(token).id)
    with pytest.raises(Refusal) as refusal:
        cast.do(waiting, "add_thread", text="Too late")
    assert refusal.value.status == 401


@pytest.mark.sqlite
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL delivers only after a real commit.")
def test_the_stream_of_each_seat_that_loses_a_device_is_cut(
    campaign, cora, owner, teammate, gm_client, browser_of, django_capture_on_commit_callbacks
):
    phone = enter(make_link(browser_of(cora), owner))
    streams = {seat: Stream(lambda: None) for seat in (owner, teammate)}
    for seat, stream in streams.items():
        hub.subscribe(stream, campaign.id, seat.id, False)
    with django_capture_on_commit_callbacks(execute=True):
        do(gm_client, campaign, "remove_seat", seat=cora.id)
    for stream in streams.values():
        hub.unsubscribe(stream)
    assert (streams[owner].closed, streams[teammate].closed) == (True, False)
    assert phone.get(f"{campaign.url}stream?seat={owner.id}").status_code == 401


def shown_as(response):
    return Seat.objects.get(pk=re.search(r'data-seat="(\w+)"', response.text)[1]).role


@pytest.fixture
def tv(campaign, gm_client):
    """The address at which the GM's own browser lands, having opened the spectator link."""
    token = re.search(r"/key#([\w-]+)", gm_client.post(f"{campaign.url}spectator-link", headers=HTMX).text)[1]
    return enter(token, gm_client).landed["Location"]


def test_a_spectators_tab_stays_one_in_the_gms_browser(campaign, gm, owner, gm_client, tv):
    assert shown_as(gm_client.get(campaign.url, headers=PAGE)) == "gm"
    gm_client.post(f"{campaign.url}seats/{gm.id}/choose")
    gm_client.post(f"{campaign.url}view-as", {"seat": owner.id})
    reloaded = gm_client.get(tv, headers=PAGE)
    assert shown_as(reloaded) == "spectator" and "Switch to" not in reloaded.text
    from_tv = {**PAGE, "Referer": f"http://testserver{tv}"}
    for path in (campaign.url, f"{campaign.url}people?q=a", f"{campaign.url}log", "/rules/umf/"):
        followed = gm_client.get(path, headers=from_tv, follow=True)
        assert shown_as(gm_client.get(followed.redirect_chain[-1][0], headers=PAGE)) == "spectator"
    assert gm_client.get(f"{campaign.url}missions", headers=from_tv, follow=True).status_code == 403


def test_a_spectators_tab_goes_dark_with_its_link_and_not_to_the_gms_table(campaign, gm, gm_client, tv):
    watching = Seat.objects.get(role="spectator")
    gm_client.post(f"{campaign.url}spectator-link", {"open": False})
    from_tv = {"Referer": f"http://testserver{tv}"}
    assert gm_client.get(tv, headers=PAGE).status_code == 401
    assert gm_client.get(f"{campaign.url}stream?seat={watching.id}", headers=from_tv).status_code == 401
    asking = {**HTMX, **from_tv, "UMF-Seat": watching.id}
    assert gm_client.get(f"{campaign.url}refresh", headers=asking).status_code == 401
    assert seat_of(gm_client, campaign) == gm


def test_a_spectators_tab_can_deliver_a_write_that_the_gms_tab_stored(campaign, gm, gm_client, tv):
    headers = {**HTMX, "Referer": f"http://testserver{tv}", "UMF-Seat": gm.id}
    assert gm_client.post(f"{campaign.url}do", {"type": "add_thread", "text": "A"}, headers=headers).status_code == 200


def test_a_bookmark_of_the_watch_page_marks_its_tab_too(campaign, gm_client, tv):
    assert gm_client.get(f"{campaign.url}watch", headers=PAGE)["Location"] == tv


def gm_link(*arguments):
    call_command("gm_link", *arguments, stdout=(out := StringIO()))
    return out.getvalue().strip()


@pytest.mark.parametrize("from_host", [False, True])
def test_a_gm_on_a_new_device_brings_back_a_deleted_campaign(campaign, gm, owner, from_host):
    recovery, players = seating.issue(gm, "link"), seating.issue(owner, "link")
    cast.do(gm, "delete_campaign")
    assert re.search(rf"{campaign.id} .* Night Shift  \(deleted; its GM can bring it back until", gm_link())
    laptop = enter(gm_link("Night Shift").partition("#")[2] if from_host else recovery)
    assert "Bring it back" in laptop.get(laptop.landed["Location"]).text
    assert not opens(players)
    laptop.post(f"{campaign.url}restore")
    assert seat_of(laptop, campaign) == gm
    assert ("The server's host made a recovery link for GM." in told(gm)) == from_host
    assert told(owner)[-1] == "GM brought the campaign back."


def test_a_campaign_deleted_too_long_ago_is_neither_listed_nor_opened(campaign, gm):
    recovery = seating.issue(gm, "link")
    Campaign.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    assert campaign.id not in gm_link() and not opens(recovery)
    with pytest.raises(CommandError):
        gm_link(campaign.id)


def test_a_name_means_the_living_campaign_before_a_deleted_one(campaign, gm):
    cast.do(cast.gm(), "delete_campaign")
    assert seat_of(enter(gm_link("Night Shift").partition("#")[2]), campaign) == gm


def test_a_campaign_named_after_anothers_id_does_not_bar_its_recovery(gm, campaign):
    cast.gm("umf", campaign.id)
    assert seat_of(enter(gm_link(campaign.id).partition("#")[2]), campaign) == gm


def test_the_list_of_campaigns_sends_no_control_codes_to_the_terminal(db):
    cast.gm("umf", "Night\x1b[2JShift")
    assert gm_link().strip().endswith("Night [2JShift")
