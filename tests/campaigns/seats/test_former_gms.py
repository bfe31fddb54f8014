"""What a co-GM could still do, or undo, once they are a GM no longer."""

import pytest
from django.test import Client

from campaigns.deleted.queries import deletions_for
from campaigns.models import Claim, Note, Seat, Thread
from campaigns.recaps.absence import missed
from campaigns.web.address import url
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import add
from tests.campaigns.seats.test_access_ends import enter, make_link
from tests.campaigns.seats.test_seats import do, seat_of
from tests.support import cast


@pytest.fixture
def cora(campaign):
    return cast.co_gm(campaign)


def test_a_device_that_they_let_into_a_gms_seat_goes_with_them(gm, cora, campaign, gm_client, browser_of):
    spare = Client()
    spare.post(f"/join/{campaign.join_code}/claim", {"subject": cast.make(gm)})
    do(browser_of(cora), campaign, "answer_claim", claim=Claim.objects.get().id, approve=True, same_person=True)
    assert seat_of(spare, campaign) == gm
    do(gm_client, campaign, "remove_seat", seat=cora.id)
    assert (seat_of(spare, campaign), seat_of(gm_client, campaign)) == (None, gm)


@pytest.mark.parametrize("leaving", [{"kind": "remove_seat"}, {"kind": "set_role", "role": "player"}])
def test_stepping_down_never_shuts_every_gm_out(gm, cora, campaign, browser_of, leaving):
    new_phone, fields = enter(make_link(browser_of(cora), gm)), dict(leaving)
    with pytest.raises(Refusal, match="no GM could get in"):
        cast.do(cora, fields.pop("kind"), seat=cora.id, **fields)
    assert seat_of(new_phone, campaign) == gm


def test_a_demoted_gm_undoes_their_own_play_and_none_of_their_prep(gm, cora):
    hero, mole, vex = cast.make(cora), add(gm, "The mole", revealed=True), add(gm, "Vex", revealed=True)
    prep = [
        cast.do(cora, "edit_person", subject=mole.id, revealed=False),
        cast.do(cora, "delete_person", subject=vex.id),
        cast.do(cora, "end_session", answers=[False] * 3),
    ]
    hit = cast.act(cora, hero, "damage", amount=3)
    cast.do(gm, "set_role", seat=cora.id, role="player")
    cora = Seat.objects.get(pk=cora.id)
    assert deletions_for(cora).items == []
    for entry in prep:
        with pytest.raises(Refusal, match="Only whoever did that, or the GM"):
            cast.do(cora, "undo", entry=entry.id)
    cast.do(cora, "undo", entry=hit.id)
    assert [(one.what, one.entry.actor) for one in deletions_for(gm).items] == [("Vex", "Cora")]


def test_a_demoted_gm_keeps_what_they_wrote_as_a_player_and_none_of_their_prep(gm, owner):
    def write(words):
        seat = Seat.objects.get(pk=owner.id)
        cast.do(seat, "add_thread", text=words, secret=True)
        return cast.do(seat, "add_note", title=words).data["note"]

    for evening in (1, 2):
        write(f"Diary {evening}")
        cast.do(gm, "set_role", seat=owner.id, role="gm")
        write("Prep")
        deletion = cast.do(gm, "delete_note", note=write("Old prep"))
        # A second GM's screen may still offer the promotion.
        cast.do(gm, "set_role", seat=owner.id, role="gm")
        cast.do(gm, "set_role", seat=owner.id, role="player")
        cast.do(gm, "undo", entry=deletion.id)
    olive = Seat.objects.get(pk=owner.id)
    assert sorted(Note.objects.visible_to(olive).values_list("title", flat=True)) == ["Diary 1", "Diary 2"]
    assert sorted(Thread.objects.visible_to(olive).values_list("text", flat=True)) == ["Diary 1", "Diary 2"]
    assert (Note.objects.visible_to(gm).count(), Thread.objects.visible_to(gm).count()) == (6, 6)


def test_what_they_deleted_as_a_player_is_still_theirs_to_bring_back(gm, owner):
    cast.do(owner, "delete_note", note=cast.do(owner, "add_note", title="Diary").data["note"])
    for role in ("gm", "player"):
        cast.do(gm, "set_role", seat=owner.id, role=role)
    assert [one.what for one in deletions_for(owner).items] == ["Diary"]


def test_a_demoted_gm_was_not_away_from_the_sessions_that_they_ran(gm, cora):
    cast.do(cora, "start_session")
    add(cora, "Vex", revealed=True)
    cast.do(cora, "end_session", answers=[False] * 3)
    cast.do(gm, "set_role", seat=cora.id, role="player")
    assert missed(Seat.objects.get(pk=cora.id)) == []


def test_a_device_let_into_a_gms_seat_goes_with_the_device_that_let_it_in(gm, cora, campaign, gm_client, browser_of):
    third = cast.co_gm(campaign)
    as_third, spare, lost_phone = enter(make_link(browser_of(cora), third)), Client(), Client()
    spare.post(f"/join/{campaign.join_code}/claim", {"subject": cast.make(gm)})
    do(as_third, campaign, "answer_claim", claim=Claim.objects.get().id, approve=True, same_person=True)
    lost_phone.post(f"/join/{campaign.join_code}/claim", {"subject": cast.make(owner := cast.owner(campaign))})
    do(as_third, campaign, "answer_claim", claim=Claim.objects.get(state="waiting").id, approve=True)
    assert seat_of(spare, campaign) == gm
    do(gm_client, campaign, "remove_seat", seat=cora.id)
    assert (seat_of(spare, campaign), seat_of(lost_phone, campaign)) == (None, owner)


def test_removing_a_seat_says_that_discord_goes_on(gm, cora, campaign, gm_client):
    drawer = url("remove_seat", campaign.id, cora.id)
    assert "Discord" not in gm_client.get(drawer).text
    cast.do(cora, "connect_discord", address=f"https://discord.com/api/webhooks/{'1' * 18}/{'t' * 30}")
    assert "still go to Discord" in gm_client.get(drawer).text
