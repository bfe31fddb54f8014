"""KULT's pack against the counts and numbers on the GM screen."""

import pytest

from rules.packs import loading, official
from rules.packs.catalogue import Catalogue

PLAYER = "kult/player/"


@pytest.fixture(scope="module")
def kult():
    return Catalogue(loading.merged(list(loading.read_files(official.FOLDER / "kult").values())))


def adjusted(part):
    return {operation.what: operation.amount for operation in part.do if operation.do == "adjust"}


def rows(kult, table):
    return [row.text for row in kult.tables[f"kult/{table}"].rows]


def test_nothing_points_at_a_missing_rule(kult):
    assert list(loading.faults_in(kult.packs[0], kult)) == []


def test_eleven_moves_roll_their_attributes_and_have_a_miss(kult):
    stats = {move.name: move.roll.stats for move in kult.common}
    assert len(stats.pop("Help or Hinder")) == 10
    assert stats == {
        "Avoid Harm": ["reflexes"],
        "Endure Injury": ["fortitude"],
        "Keep it Together": ["willpower"],
        "Act Under Pressure": ["coolness"],
        "Engage in Combat": ["violence"],
        "Influence Other": ["charisma"],
        "See Through the Illusion": ["soul"],
        "Read a Person": ["intuition"],
        "Observe a Situation": ["perception"],
        "Investigate": ["reason"],
    }
    assert all(move.roll.miss for move in kult.common)


def test_keep_it_together_has_seven_conditions_and_two_traumas(kult):
    move = kult.moves[PLAYER + "keep-it-together"]
    started = {option.do[0].state: adjusted(option) for option in move.roll.weak.options}
    assert started == {
        **{state: {"stability": -1} for state in ("angry", "sad", "scared", "guilt-ridden")},
        "obsessed": {"relation": 1},
        "distracted": {},
        "haunted": {},
    }
    penalties = {effect.only_if: effect.amount for effect in move.effects if effect.when}
    assert penalties == {f"state('{state}')": -2 if state == "distracted" else -1 for state in started}
    assert [adjusted(option) for option in move.roll.miss.options] == [{}, {}, {"stability": -2}, {"stability": -4}]


def test_endure_injury_wounds(kult):
    roll = kult.moves[PLAYER + "endure-injury"].roll
    assert [adjusted(option) for option in roll.weak.options] == [{}, {}, {"serious-wound": 1}]
    assert [adjusted(option) for option in roll.miss.options] == [{}, {"critical-wound": 1}, {}]
    assert [adjusted(option) for option in roll.miss.options[0].options] == [{}, {"serious-wound": 1}]


def test_help_or_hinder_moves_an_allys_roll(kult):
    roll = kult.moves[PLAYER + "help-or-hinder"].roll
    given = [(o.do[0].to, o.do[0].amount) for o in roll.strong.options + roll.weak.options]
    assert given == [("ally", 2), ("ally", -2), ("ally", 1), ("ally", -1)]


def test_archetypes_by_tier(kult):
    tiers = [playbook.summary for playbook in kult.playbooks.values()]
    assert tiers == ["Sleeper"] + ["Aware"] * 20 + ["Enlightened"] * 4


def test_gm_moves_by_realm_and_the_horror_contract(kult):
    counts = [len(group.entries) for group in kult.gm_lists.values() if group.kind == "moves"]
    assert counts == [15, 4, 5, 6, 11, 12, 7, 9, 4]
    assert len(kult.gm_lists["kult/horror-contract"].entries) == 9


@pytest.mark.parametrize(
    ("table", "count"),
    {
        "wounds/serious": 8,
        "wounds/critical": 9,
        "dark-secrets": 17,
        "npc/drive": 12,
        "npc/clothes": 51,
        "npc/face": 100,
        "npc/body": 100,
        "npc/eyes": 50,
    }.items(),
)
def test_lists_are_whole(kult, table, count):
    assert len(set(rows(kult, table))) == len(rows(kult, table)) == count


def test_misprints_are_mended(kult):
    assert "Heavy metal" in rows(kult, "npc/clothes")
    assert {"Captivating", "Elfin", "Square-jawed"} <= set(rows(kult, "npc/face"))


def test_harm(kult):
    assert [row[:6] for row in rows(kult, "harm/accidents")] == [f"Harm {n}" for n in (1, 2, 3, 4)]
    assert [row[:6] for row in rows(kult, "harm/weapons")] == [f"Harm {n}" for n in (1, 2, 2, 3, 4)]
    assert [item.damage for item in kult.gear.values() if item.tags] == [1, 2, 2, 2, 3, 4, 4]


def test_npc_moves_by_area_and_tier(kult):
    counts, ids = {}, set()
    for tier in kult.sections["foe_tiers"].values():
        counts.setdefault(tier.area, []).append(len(tier.moves))
        ids.update(move.id for move in tier.moves)
    assert counts == {"Combat": [7, 10, 13, 9, 9], "Influence": [7, 8, 8, 10, 10], "Magic": [8, 13, 18, 11, 7]}
    assert len(ids) == 148


def test_npc_moves_carry_their_numbers(kult):
    buttons = {move.id[5:]: move.buttons for tier in kult.sections["foe_tiers"].values() for move in tier.moves}
    (shock,), (counter,), (drain,) = buttons["combat/shock"], buttons["combat/counter"], buttons["magic/drain-life"]
    assert (shock.move, shock.harm) == (PLAYER + "endure-injury", 2)
    assert (counter.move, counter.modifier) == (PLAYER + "avoid-harm", -2)
    assert (adjusted(drain), drain.heals) == ({"serious-wound": 1}, 2)
    assert [adjusted(button) for button in buttons["influence/expose"]] == [{"stability": -2}, {"stability": -4}]
    assert adjusted(buttons["combat/tear-limb"][0]) == {"critical-wound": 1}
    assert (buttons["combat/cover"][0].armor, buttons["magic/ward"][0].armor) == (2, 1)
