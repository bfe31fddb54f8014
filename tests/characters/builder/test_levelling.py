from urllib.parse import parse_qsl

import pytest

from characters.queries import member
from tests.characters.builder.conftest import buttons, make, tags, words
from tests.support.cast import HTMX, act, sheet_of
from tests.support.playtest import move_id


def veteran(seat, level=1, xp=10, moves=("Expert Witness", "Push", "Poltergeist")):
    character = make(seat, *moves, ready=True, background="law-enforcement", edge="damage")
    act(seat, character, "numbers", level=level)
    act(seat, character, "xp", amount=xp)
    return character


def test_short_of_xp_it_says_the_cost(owner, owner_client):
    assert "Level 2 costs 8 XP, and Hero has 7." in words(owner_client.get(f"/ch/{veteran(owner, xp=7)}/level-up"))


def test_level_6_moves_open_with_the_level_itself(owner, owner_client):
    at_4, at_5 = (buttons(owner_client.get(f"/ch/{veteran(owner, level, 12)}/level-up")) for level in (4, 5))
    assert at_4["Tough-Minded"] == "Ask GM" and at_5["Tough-Minded"].startswith("Take for level")


def test_a_free_move_keeps_the_picker_open(owner, owner_client):
    character = veteran(owner, moves=("Expert Witness", "Crusader"))
    draft = {"moves.0.id": move_id("Object Reading")}
    assert buttons(owner_client.get(f"/ch/{character}/level-up", draft))["Poltergeist"] == "Take free"
    draft["moves.1.id"] = move_id("Poltergeist")
    assert "Raise one score" in words(owner_client.get(f"/ch/{character}/level-up", draft))


def test_the_summary_shows_hp_load_and_leftover_xp_and_stores_nothing(owner, owner_client):
    character = veteran(owner)
    stored = member(owner, character).row.state
    shown = words(owner_client.get(f"/ch/{character}/level-up", {"stage": "rest", "score": "con"}))
    assert "Level 1 2 CON 9 (+0) 10 (+0) HP 17 / 17 18 / 18 Load 1 / 9 1 / 9 XP 10 2" in shown
    shown = words(owner_client.get(f"/ch/{character}/level-up", {"stage": "rest", "score": "str"}))
    assert "STR 8 (−1) 9 (+0) HP 17 / 17 17 / 17 Load 1 / 9 1 / 10" in shown
    assert member(owner, character).row.state == stored


def test_a_moves_choices_travel_with_the_draft(owner, owner_client):
    character, move = veteran(owner), move_id("Telepathy")
    reply = owner_client.post(f"/ch/{character}/level-up/take?move={move}", {"choices.telepathy": "int"})
    assert "Your Telepathy stat: INT" in words(owner_client.get(reply.url))
    assert "Telepathy" not in tags(owner, character)


@pytest.mark.parametrize(("level", "asked"), [(4, False), (5, True), (6, False)])
def test_only_level_6_asks_for_damage_or_a_talent(level, asked, owner, owner_client):
    shown = words(owner_client.get(f"/ch/{veteran(owner, level, 15)}/level-up", {"stage": "rest"}))
    assert ("+1 damage or a talent" in shown) == asked


def test_a_named_talent_is_the_level_6_choice(owner, owner_client):
    character = veteran(owner, 5, 12)
    owner_client.post(f"/ch/{character}/do", {"type": "level_up", "score": "dex", "talent": "Locks"}, headers=HTMX)
    sheet = sheet_of(owner, character)
    assert (sheet.state.level, sheet.open_edges, [line.text for _, line in sheet.talents]) == (6, [], ["Locks"])


def test_level_10_offers_the_three_ways_on(owner, owner_client):
    shown = words(owner_client.get(f"/ch/{veteran(owner, 10, 17)}/level-up"))
    assert all(way in shown for way in ("Retire to safety", "Take an apprentice", "Change playbook"))


def test_changing_playbook_at_level_10_keeps_scores_and_hp(owner):
    character = veteran(owner, 10, 17)
    before = sheet_of(owner, character)
    act(owner, character, "playbook", playbook="genius")
    after = sheet_of(owner, character)
    assert after.base_hp != before.base_hp
    assert (after.max_hp, after.state.scores) == (17, before.state.scores)


@pytest.mark.parametrize("blood", [0, 5])
def test_one_who_turns_vampire_with_a_level_says_how_much_blood_they_start_with(owner, owner_client, blood):
    character = veteran(owner)
    take = f"/ch/{character}/level-up/take?move=umf/vampire/vampiric-advantages"
    assert "Blood to start with" in words(owner_client.get(take))
    draft = owner_client.post(take, {"choices.bloodline": "fast", "starts.blood": blood}).url.partition("?")[2]
    owner_client.post(
        f"/ch/{character}/do", {"type": "level_up", "score": "dex", **dict(parse_qsl(draft))}, headers=HTMX
    )
    assert sheet_of(owner, character).counter("blood").value == blood
