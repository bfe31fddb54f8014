"""The GM is told when what they give out belongs on a case that no player knows."""

from campaigns.models import Case
from campaigns.web.address import url
from tests.support.cast import do
from tests.table.cases.verbs import NEXT, clue, discern, shared_case

REMINDER = "No player knows the case <b>The Toll</b>"


def test_the_gm_is_reminded_of_a_case_until_a_player_knows_it(gm, gm_client, owner, hero):
    case = Case.objects.get(pk=do(gm, "open_case", title="The Toll").data["thing"])
    clues = clue(gm, "Mud", case=case), clue(gm, "Loose")
    places = [*(url("who_knows", gm.campaign_id, pk) for pk in clues), gm.campaign.url]

    def reminded():
        return [REMINDER in gm_client.get(place).text for place in places]

    assert reminded() == [True, True, False]
    discern(owner, hero, NEXT)
    assert reminded() == [True, True, True]
    shared_case(gm, "Another")
    assert reminded() == [True, False, False]
    do(gm, "add_scene", place_name="The pier", stage=True)
    do(gm, "add_to_scene", scene=gm.campaign.scene_id, id=clues[0])
    assert reminded() == [True, False, True]
    do(gm, "reveal", id=case.id, to=[hero])
    assert reminded() == [False, False, False]
