"""Cases and their leads."""

import pytest

from campaigns.cases.queries import cases_for, open_leads
from campaigns.models import Case, Lead, Mission
from rules.common.refusal import Refusal
from table.search.queries import find
from tests.campaigns.people.verbs import add
from tests.support.cast import do
from tests.table.cases.verbs import clue, fresh, places, shared_case


def test_a_missions_side_is_the_gms_until_shared_and_outlives_it(gm, owner, owner_client, hero):
    do(gm, "add_mission", name="The butler did it")
    mission = Mission.objects.get()
    scene = do(gm, "add_scene", name="Hall", mission=mission.id).data["scene"]
    do(gm, "write_scene_clue", scene=scene, text="Mud")
    case = Case.objects.get(pk=do(gm, "open_case", mission=mission.id, title="Who did it?").data["thing"])
    assert (list(places(gm, case)), owner_client.get(case.url).status_code) == (["Mud"], 404)
    with pytest.raises(Refusal, match="already"):
        do(gm, "open_case", mission=mission.id, title="Again")
    do(gm, "reveal", id=case.id, to=[hero])
    page = owner_client.get(f"{gm.campaign.url}case").text
    assert "Who did it?" in page and "butler" not in page and "Mud" not in page
    do(gm, "delete_mission", mission=mission.id)
    assert list(cases_for(owner)) == [case]


def test_a_players_own_case_is_everyones_and_becomes_current_when_picked(gm, owner, teammate, case):
    own = do(owner, "open_case", title="Who is Sam?").data["thing"]
    assert [one.id for one in cases_for(teammate)] == [case.id, own]
    do(teammate, "pick_case", case=own)
    clue(gm, "A badge", to="all")
    assert (places(owner, case), list(places(owner, Case.objects.get(pk=own)))) == ({}, ["A badge"])


def test_a_reveal_never_lands_on_a_case_that_its_readers_dont_know(gm, owner, case):
    do(gm, "open_case", title="Next week")
    clue(gm, "A badge", to="all")
    assert list(places(owner, case)) == ["A badge"]


def test_the_case_page_lists_its_own_clues_and_those_of_no_case(gm, owner_client, hero):
    first = shared_case(gm, "First")
    do(gm, "pin_to_case", case=first.id, id=clue(gm, "Stray", to="all"), pinned=False)
    clue(gm, "Of the first", to="all")
    shared_case(gm, "Second")
    current, earlier = (owner_client.get(url).text for url in (f"{gm.campaign.url}case", first.url))
    listed = [page[page.index('id="clues"') : page.index('id="handouts"')] for page in (current, earlier)]
    assert [("Stray" in one, "Of the first" in one) for one in listed] == [(True, False), (True, True)]


def test_a_lead_links_only_to_whom_its_reader_knows(gm, owner_client, case):
    anna, otto = add(gm, "Anna", revealed=True), add(gm, "Otto")
    do(gm, "add_lead", case=case.id, text="Ask [[Anna]] about [[Otto]]")
    page = owner_client.get(case.url).text
    assert anna.url in page and otto.url not in page


def test_a_lead_has_one_taker_and_is_open_until_it_or_its_case_is_done(gm, owner, teammate, hero, ally, case):
    lead = do(owner, "add_lead", case=case.id, text="Search the tunnels").data["lead"]
    do(owner, "take_lead", lead=lead, character=hero)
    with pytest.raises(Refusal, match="Hero North is on that lead"):
        do(teammate, "take_lead", lead=lead, character=ally)
    assert [one.taker_id for one in open_leads(teammate)] == [hero]
    assert find(fresh(teammate), "tunnels")[0].url == f"{case.url}#lead-{lead}"
    for kind, fields in (("edit_lead", {"lead": lead, "done": True}), ("edit_case", {"case": case.id, "closed": True})):
        entry = do(gm, kind, **fields)
        assert not open_leads(teammate)
        do(gm, "undo", entry=entry.id)
    do(gm, "delete_character", character=hero)
    assert Lead.objects.get().taker is None
