"""Choosing a concept, the loose ends that it leaves, and concepts of a table's own."""

import pytest

from campaigns.models import Subject, Thread
from characters.queries import everyone, member
from characters.sheet.ties import Ties, gaps
from rules.engine.building.concepts import preview
from rules.games import GAMES
from tests.characters.builder.conftest import words
from tests.characters.builder.test_loose_ends import loose_ends
from tests.support import cast
from tests.support.cast import HTMX, act, do, hero_north, make, post
from tests.support.factories import SeatFactory
from tests.support.games import DRAWN_APART
from tests.table.homebrew.verbs import error, fresh, named, rules, send, undo, upload, write

WOLF = "umf/concept/werewolf-bouncer"
EXORCIST = {"id": "homebrew/exorcist", "name": "Exorcist", "line": "Out, <b>out</b>.", "playbook": "dedicated"}


def choose(client, campaign, concept=WOLF, key="", **fields):
    form = {"concept": concept, "name": "Roxie", **fields}
    return client.post(f"{campaign.url}new/make", form, headers={**HTMX, "Idempotency-Key": key})


def test_looking_stores_nothing_and_play_now_makes_one_whole_character(owner, owner_client, campaign):
    assert "Werewolf bouncer You work the door." in words(owner_client.get(f"{campaign.url}new"))
    page = words(owner_client.get(f"{campaign.url}new/concept/{WOLF}"))
    assert "23 HP · 1 armor" in page and "All 6 moves" in page and "like your STR +2" in page
    assert not everyone(owner)
    # A retry, and then a second press after going Back.
    first, again, back = (choose(owner_client, campaign, key=key)["HX-Redirect"] for key in ("one", "one", "two"))
    (roxie,) = everyone(owner)
    assert first == again == back == f"/ch/{roxie.id}/"
    assert (roxie.name, roxie.state.ready, roxie.subject.colour, roxie.sheet.hp) == ("Roxie", True, "lime", 23)


def test_change_things_opens_the_builder_filled_in(owner, owner_client, campaign):
    builder = choose(owner_client, campaign, then="change")["HX-Redirect"]
    assert builder.endswith("/build/playbook") and not everyone(owner)[0].state.ready
    review = words(owner_client.get(builder.replace("playbook", "review")))
    assert "Sledgehammer" in review and "Still to choose Ties and dread" in review
    assert "Carry on" in words(owner_client.get(f"{campaign.url}new"))


def test_play_now_after_going_back_from_the_builder_gives_a_finished_character(owner, owner_client, campaign):
    builder = choose(owner_client, campaign, then="change")["HX-Redirect"]
    assert choose(owner_client, campaign, then="change")["HX-Redirect"] == builder
    sheet = choose(owner_client, campaign)["HX-Redirect"]
    (roxie,) = everyone(owner)
    assert roxie.state.ready and sheet == f"/ch/{roxie.id}/"


def test_a_second_werewolf_gets_another_name_and_colour(owner, owner_client, teammate_client, campaign):
    choose(owner_client, campaign)
    assert "Roxie is one already" in words(teammate_client.get(f"{campaign.url}new"))
    page = teammate_client.get(f"{campaign.url}new/concept/{WOLF}").text
    assert "Marcy" in page and '"Roxie"' not in page and 'id="primer"' in page
    choose(teammate_client, campaign, name="Marcy")
    assert len({one.subject.colour for one in everyone(owner)}) == 2
    assert 'id="primer"' not in owner_client.get(f"{campaign.url}new/concept/{WOLF}").text


def test_a_path_closed_while_its_concept_is_open(gm, owner, owner_client, campaign):
    do(gm, "set_house_rule", setting="closed_paths", values=["umf/shapeshifter"])
    assert "Werewolf" not in words(owner_client.get(f"{campaign.url}new"))
    assert "closed the Shapeshifter path" in choose(owner_client, campaign).json()["error"]["message"]
    assert owner_client.get(f"{campaign.url}new/concept/{WOLF}").status_code == 404 and not everyone(owner)


def test_each_loose_end_has_an_example_that_a_tap_takes(owner, owner_client, teammate_client, campaign):
    choose(owner_client, campaign)
    roxie, dread = everyone(owner)[0].id, "The wolf is happier than I am"
    ends = loose_ends(owner_client, roxie)
    assert ends.count("Such as") == 3 and "stronger door" in ends and "Dot Lachance" in ends
    assert "Such as" not in loose_ends(teammate_client, roxie)
    assert dread in words(owner_client.get(f"/ch/{roxie}/build/ties"))
    post(owner_client, campaign, "add_wish", character=roxie, kind="dread", text=dread)
    assert Thread.objects.get().text == dread and "friend's blood" not in words(
        owner_client.get(f"/ch/{roxie}/build/ties")
    )
    assert "Everyone I let in gets hurt" in loose_ends(owner_client, make(owner))


def test_a_kult_concept_says_what_is_left_to_the_rulebook(kult_gm, browser_of):
    player = browser_of(SeatFactory(campaign=kult_gm.campaign))
    page = words(player.get(f"{kult_gm.campaign.url}new/concept/kult/concept/detective"))
    assert "come from the rulebook" in page and "add your Perception +3" in page and "15+" in page


@pytest.mark.parametrize("game", DRAWN_APART)
def test_the_primer_stays_in_rules(game, client, db):
    assert "Say what you do 1 of 3" in words(client.get(f"/rules/{game}/"))


def test_the_gm_saves_a_character_as_a_concept_and_can_take_it_back(gm, gm_client, owner, owner_client, campaign):
    hero = hero_north(owner)
    for line in ("First try", "Sees too much"):
        do(gm, "save_concept", character=hero, name="Finder", line=line, names="Ada, Bea,")
    listed = words(owner_client.get(f"{campaign.url}new"))
    assert listed.count("Finder") == 1 and listed.index("Finder Sees too much") < listed.index("Vampire")
    concept = named(campaign, "Finder", "concepts")
    assert concept.names == ["Ada", "Bea"]
    assert "Finder" in words(owner_client.get(f"{campaign.url}search/hits?q=finder"))
    assert "See the character" in words(owner_client.get(f"{campaign.url}homebrew-rule/{concept.id}"))
    undo(gm_client, campaign)
    assert named(campaign, "Finder", "concepts").line == "First try"
    do(gm, "delete_character", character=hero)
    made = choose(owner_client, campaign, concept.id)["HX-Redirect"].split("/")[2]
    assert "umf/psychic/object-reading" in member(fresh(owner), made).sheet.moves
    do(gm, "delete_rule", section="concepts", id=concept.id)
    assert choose(owner_client, campaign, concept.id, name="Ada").status_code == 422
    assert "Everyone I let in gets hurt" in loose_ends(owner_client, made)


def test_a_saved_concept_holds_no_secret(kult_gm):
    agent = make(kult_gm, archetype="agent")
    act(kult_gm, agent, "dark_secret", name="MARKER")
    act(kult_gm, agent, "write_trait", kind="disadvantage", name="MARKER")
    for name in ("Cold Files", "Tail", "Cover", "Learned Later"):
        act(kult_gm, agent, "write_trait", kind="advantage", name=name)
    do(kult_gm, "save_concept", character=agent, name="Spy")
    concept = named(kult_gm.campaign, "Spy", "concepts")
    assert "marker" not in concept.model_dump_json().lower()
    sheet = preview(GAMES["kult"], rules(kult_gm.campaign), concept)
    assert [held.move.name for held in sheet.moves.values()] == ["Cold Files", "Tail", "Cover"]
    assert list(sheet.warnings()) == []


def test_a_pack_brings_concepts_from_the_gm_alone(gm, gm_client, owner_client, campaign):
    move = {"id": "homebrew/moves/banish", "name": "Banish", "summary": "Send it home."}
    pack = {"moves": [move], "concepts": [{**EXORCIST, "moves": [move["id"]]}]}
    assert "Only the GM" in upload(owner_client, campaign, pack).text
    assert "Use 18 or less" in upload(gm_client, campaign, {"concepts": [{**EXORCIST, "stats": {"wis": 30}}]}).text
    assert upload(gm_client, campaign, pack).status_code == 200
    assert "&lt;b&gt;out" in owner_client.get(f"{campaign.url}new").text
    assert "Banish. Send it home." in words(owner_client.get(f"{campaign.url}new/concept/homebrew/exorcist"))
    refused = post(gm_client, campaign, "delete_rule", section="moves", id=move["id"])
    assert "Banish is part of Exorcist" in refused.json()["error"]["message"] and not Subject.objects.exists()


def test_the_gm_edits_a_saved_concept_in_a_form_and_a_player_cannot(gm, gm_client, owner, owner_client, campaign):
    hero = hero_north(owner)
    do(gm, "save_concept", character=hero, name="Finder")
    before = named(campaign, "Finder", "concepts")
    form = f"concepts/edit/{before.id}"
    typed = {"name": "Seeker", "emblem": "eye", "names": "Ada\nBea", "entanglements": "Mo: I owe him: a lot"}
    after = write(gm_client, campaign, form, typed)
    assert (after.id, after.emblem, after.names) == (before.id, "eye", ["Ada", "Bea"])
    assert (after.moves, after.stats, after.gear) == (before.moves, before.stats, before.gear)
    assert after.examples.entanglements[0].model_dump() == {"name": "Mo", "text": "I owe him: a lot"}
    assert "Put a name and a colon" in error(send(gm_client, campaign, form, {"entanglements": "No name"}))[1]
    assert "18 or less" in error(send(gm_client, campaign, form, {"extra": "stats: {str: 40}"}))[1]
    assert owner_client.get(f"{campaign.url}homebrew/{form}").status_code == 403
    sent = {"name": "Free lunch", "playbook": "fast"}
    assert owner_client.post(f"{campaign.url}homebrew/concepts/save", sent, headers=HTMX).status_code == 403
    do(gm, "save_concept", character=hero, name="Seeker")
    assert named(campaign, "Seeker", "concepts").examples == after.examples


@pytest.mark.parametrize(("game", "playbook"), [("umf", "fast"), ("dw", "thief"), ("kult", "agent")])
def test_a_bare_characters_loose_ends_have_examples(db, browser_of, game, playbook):
    seat = cast.gm(game)
    client = browser_of(seat)
    client.post(f"{seat.campaign.url}begin", {"playbook": playbook}, headers=HTMX)
    (bare,) = everyone(seat)
    ties = Ties(bare)
    # A pick is any move at all, and the words of an edge are its two examples.
    unaided = [gap for gap in gaps(bare, ties) if not ties.example_for(gap) and not gap.message.startswith("+1")]
    assert len(gaps(bare, ties)) > 3 and {gap.code for gap in unaided} <= {"moves"}, unaided
