import pytest

from characters.queries import party
from rules.games import GAMES
from tests.characters.builder.conftest import make, words
from tests.support.cast import HTMX, act, sheet_of
from tests.support.factories import SubjectFactory
from tests.support.playtest import book

STEPS = [step.id for step in GAMES["umf"].build_steps]


def test_choosing_a_playbook_begins_one_draft_with_16_in_the_core_stat(owner, owner_client, campaign):
    for _ in range(2):
        reply = owner_client.post(f"{campaign.url}begin", {"playbook": "tough"}, headers={"Idempotency-Key": "tap"})
    (draft,) = party(owner)
    assert reply.url == f"/ch/{draft.id}/build/playbook"
    assert (draft.state.ready, draft.sheet.score("con"), draft.subject.name) == (False, 16, "")


def test_going_back_to_choose_again_leaves_no_draft_behind_unless_it_was_worked_on(owner, owner_client, campaign):
    for playbook in ("tough", "dedicated"):
        owner_client.post(f"{campaign.url}begin", {"playbook": playbook})
    (draft,) = party(owner)
    assert draft.state.playbook == "dedicated"
    act(owner, draft.id, "describe", details={"income": "Finder"})
    owner_client.post(f"{campaign.url}begin", {"playbook": "tough"})
    assert len(party(owner)) == 2


def test_the_playbooks_say_who_has_one_and_a_draft_is_offered_to_its_own_seat(
    hero, campaign, owner_client, teammate_client
):
    mine, theirs = (words(client.get(f"{campaign.url}new")) for client in (owner_client, teammate_client))
    assert words(teammate_client.get(f"{campaign.url}new/playbooks")).count("Taken by Hero") == 1
    assert "Carry on" in mine and "Carry on" not in theirs


@pytest.mark.extended
@pytest.mark.parametrize("playbook", book().playbooks)
def test_every_step_shows_and_every_gap_leads_to_one(playbook, owner, owner_client):
    character = make(owner, playbook=playbook)
    for step in STEPS:
        assert book().playbooks[playbook].name in words(owner_client.get(f"/ch/{character}/build/{step}"))
    reached = {}
    for gap in sheet_of(owner, character).gaps():
        reply = owner_client.get(f"/ch/{character}/build/{gap.code}")
        reached[gap.code] = reply.url.rpartition("/")[2] if reply.status_code == 302 else reply.status_code
    assert reached == {"background": "playbook", "look": 200, "gear": 200, "drive": 200, "moves": 200}


def test_an_unknown_step_is_not_found(hero, owner_client):
    assert owner_client.get(f"/ch/{hero}/build/nonsense").status_code == 404


@pytest.mark.parametrize(
    "path",
    ["build/stats", "add-move", "level-up", "take?move=umf/psychic/push", "choices?move=umf/dedicated/deep-wisdom"],
)
def test_only_its_player_and_the_gm_get_in(path, hero, gm_client, owner_client, teammate_client, stranger_client):
    clients = (owner_client, gm_client, teammate_client, stranger_client)
    assert [client.get(f"/ch/{hero}/{path}").status_code for client in clients] == [200, 200, 403, 404]


def test_a_spectator_cannot_begin(spectator, browser_of, campaign):
    client = browser_of(spectator)
    assert client.get(f"{campaign.url}new").status_code == 403
    assert client.post(f"{campaign.url}begin", {"playbook": "tough"}).status_code == 403


def test_the_review_lists_gaps_until_they_are_filled(hero, owner, owner_client, campaign):
    before = words(owner_client.get(f"/ch/{hero}/build/review"))
    act(owner, hero, "describe", details={"income": "Finder"})
    owner_client.post(f"{campaign.url}do", {"type": "add_wish", "character": hero, "kind": "dread", "text": "Too late"})
    after = words(owner_client.get(f"/ch/{hero}/build/review"))
    for gap in ("An income", "A dread"):
        assert gap in before and gap not in after
    assert "A desire" in after


def test_a_write_in_can_be_cleared_again(hero, owner, owner_client):
    for text, stored in (("Petite", {"body": "Petite"}), ("", {})):
        owner_client.post(f"/ch/{hero}/do", {"type": "describe", "details.body": text}, headers=HTMX)
        assert sheet_of(owner, hero).state.details == stored


def test_ties_offer_drafts_and_known_npcs_but_no_hidden_one(hero, teammate, owner_client, campaign):
    make(teammate, name="", playbook="tough")
    SubjectFactory(campaign=campaign, name="Sam", revealed=True)
    SubjectFactory(campaign=campaign, name="The Duchess")
    shown = words(owner_client.get(f"/ch/{hero}/build/ties"))
    assert "Unnamed Tough Sam" in shown and "Duchess" not in shown
