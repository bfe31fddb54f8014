"""Stability, wounds, Harm and relations, against the GM screen's tables."""

import pytest

from rules.common.refusal import Refusal
from rules.games import GAMES
from tests.rules.kult.agent import write_trait
from tests.support import cast
from tests.support.playtest import book

# Value, name, and the modifiers to disadvantages, Keep it Together and See Through the Illusion.
STABILITY = [
    (10, "Composed", 0, 0, 0),
    (9, "Uneasy", -1, 0, 0),
    (8, "Unfocused", -1, 0, 0),
    (7, "Shaken", -2, -1, 0),
    (6, "Distressed", -2, -1, 0),
    (5, "Neurotic", -2, -1, 0),
    (4, "Anxious", -3, -2, 1),
    (3, "Irrational", -3, -2, 1),
    (2, "Unhinged", -3, -2, 1),
    (1, "Broken", -3, -2, 1),
]


def wounds(agent):
    return [(wound["severity"], wound["stabilized"]) for wound in agent.sheet.summary()["wounds"]]


def hurt(agent, severity, stabilized=False):
    agent.act("wound", severity=severity)
    key = agent.sheet.summary()["wounds"][-1]["id"]
    agent.act("tend_wound", key=key, stabilized=stabilized)
    return key


@pytest.mark.parametrize(("value", "name", "disadvantage", "keep", "see"), STABILITY)
def test_each_step_of_stability(owner, marta, value, name, disadvantage, keep, see):
    flaw = write_trait(owner, marta, "Stalked", "disadvantage", rolls=True)
    cast.act(owner, marta, "stability", amount=value - 10)

    def total(move):
        return cast.act(owner, marta, "roll", move=move, faces=[5, 5]).data["tray"]["total"]

    assert cast.sheet_of(owner, marta).summary()["stability"] == {"value": value, "name": name}
    assert total(flaw) == 10 + disadvantage
    assert total("Keep it Together") == 12 + keep
    assert total("See Through the Illusion") == 8 + see
    assert total("Investigate") == 13


def test_stability_stops_at_its_ends_and_broken_calls_for_a_gm_move(agent):
    assert not agent.act("stability", amount=3).owed
    assert agent.sheet.state.stability == 10
    assert [owed.text for owed in agent.act("stability", amount=-20).owed] == ["Broken: make a move"]
    assert agent.sheet.state.stability == 1
    assert not agent.act("stability", amount=-1).owed


@pytest.mark.parametrize("critical", [None, "open", "stabilized"])
@pytest.mark.parametrize(("open_", "stabilized"), [(o, s) for o in range(5) for s in range(5 - o)])
def test_each_state_of_wounds(agent, open_, stabilized, critical):
    for tended in [False] * open_ + [True] * stabilized:
        hurt(agent, "serious", tended)
    if critical:
        hurt(agent, "critical", critical == "stabilized")
    penalty = {(False, False): 0, (True, False): -1, (False, True): -1, (True, True): -2}[bool(open_), bool(critical)]
    assert agent.roll("Investigate", 5, 5).total == 13 + penalty


def test_a_fifth_serious_wound_is_critical_and_a_sixth_is_the_gms(agent):
    for _ in range(6):
        report = agent.act("wound", severity="serious")
    assert wounds(agent) == [("serious", False)] * 4 + [("critical", False)]
    assert [owed.kind for owed in report.owed] == ["ruling"]


def test_a_critical_wound_heals_by_way_of_a_stabilized_serious_one(agent):
    key = hurt(agent, "critical")
    agent.act("heal_wound", key=key)
    assert wounds(agent) == [("serious", True)]
    agent.act("heal_wound", key=key)
    assert wounds(agent) == []


@pytest.mark.parametrize(("numbed", "total"), [("", 11), ("serious", 12), ("all", 13)])
def test_painkillers_suspend_only_the_serious_penalty(agent, numbed, total):
    hurt(agent, "serious")
    hurt(agent, "critical")
    agent.act("numb", wounds=numbed)
    assert agent.roll("Investigate", 5, 5).total == total


@pytest.mark.parametrize(("faces", "band"), [((3, 6), "miss"), ((4, 6), "weak"), ((8, 6), "weak"), ((9, 6), "strong")])
def test_the_bands_and_no_xp_for_failing(agent, faces, band):
    assert agent.roll("Avoid Harm", *faces).band == band
    assert agent.sheet.state.xp == 0


def test_blows_wait_in_turn_and_armor_counts_unless_ignored(agent):
    agent.act("take_gear", item="kult/gear/heavy-armor")
    agent.act("harm", amount=3)
    agent.act("harm", amount=1, ignores_armor=True)
    assert [agent.roll("Endure Injury", 5, 6).total for _ in range(3)] == [11 + 1 + 2 - 3, 11 + 1 - 1, 11 + 1 + 2]


@pytest.mark.parametrize(("faces", "waiting"), [((8, 7), 0), ((7, 7), 1), ((1, 1), 1)])
def test_only_a_full_success_avoids_harm(agent, faces, waiting):
    agent.act("harm", amount=2)
    agent.roll("Avoid Harm", *faces)
    assert len(agent.sheet.state.threats) == waiting


def test_a_roll_names_only_what_counts(agent):
    assert [term.label for term in agent.preview("Endure Injury").terms] == ["Fortitude"]


def test_harm_belongs_to_endure_injury_alone(agent):
    with pytest.raises(Refusal, match="only in Endure Injury"):
        agent.act("roll", move="Investigate", harm=2)


def test_the_harm_tables():
    tables = GAMES["kult"].harm_tables(book("kult"))
    assert [[harm for harm, _ in rows] for rows in tables.values()] == [[1, 2, 2, 3, 4], [1, 2, 3, 4]]


@pytest.mark.parametrize(("weapon", "harm"), [(None, 1), ("light-firearm", 2), ("heavy-firearm", 3), ("chainsaw", 4)])
def test_a_weapon_deals_its_harm(agent, weapon, harm):
    if weapon:
        agent.act("take_gear", item=f"kult/gear/{weapon}")
    assert agent.roll("Engage in Combat", 9, 9).damage.amount == harm


@pytest.mark.parametrize(
    ("pick", "stability", "penalty"),
    [
        ("Angry", 9, -1),
        ("Sad", 9, -1),
        ("Scared", 9, -1),
        ("Guilt-ridden", 9, -1),
        ("Obsessed", 10, -1),
        ("Distracted", 10, -2),
        ("Haunted", 10, -1),
    ],
)
def test_each_condition_applies_itself(agent, pick, stability, penalty):
    agent.roll("Keep it Together", 5, 5, pick=[pick], answer={"adjust": "The door"})
    assert (list(agent.sheet.conditions.values()), agent.sheet.state.stability) == ([pick], stability)
    assert [one.strength for one in agent.sheet.state.relations.values()] == ([1] if pick == "Obsessed" else [])
    assert agent.roll("Investigate", 5, 5).total == 13
    assert agent.roll("Investigate", 5, 5, on=["the way"]).total == 13 + penalty


@pytest.mark.parametrize(("pick", "stability"), [("Emotional", 8), ("Life-changing", 6)])
def test_trauma_applies_itself(agent, pick, stability):
    agent.roll("Keep it Together", 1, 1, pick=[pick])
    assert agent.sheet.state.stability == stability


@pytest.mark.parametrize(("strength", "after"), [(0, [6, 6, 6]), (1, [7, 6, 4]), (2, [8, 6, 2])])
def test_relations_move_stability_by_their_strength(agent, strength, after):
    agent.act("stability", amount=-4)
    agent.act("relation", name="Jonas", strength=strength)
    (key,) = agent.sheet.state.relations
    for what, stability in zip(("comfort", "hurt", "died"), after, strict=True):
        agent.act("relation_scene", key=key, what=what)
        assert agent.sheet.state.stability == stability
