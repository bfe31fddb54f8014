"""What a co-GM could still do, or undo, once they are a GM no longer."""

import pytest
from django.test import Client

from campaigns.deleted.queries import deletions_for
from campaigns.models import Claim, Seat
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
