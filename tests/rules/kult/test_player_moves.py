"""The player moves' sums outside of taking Harm, at their edges."""

import pytest

from rules.engine.operations.run import OperationRunner, happen
from rules.packs.schema.moves import Move
from rules.packs.schema.operations import Step
from tests.rules.kult.agent import AGENT, write_trait
from tests.support import cast
from tests.support.playtest import Party
from tests.table.homebrew.verbs import upload


@pytest.fixture
def pair():
    party = Party("kult")
    return party.make(name="Marta", **AGENT), party.make(name="Jonas", **AGENT)


def dodge(agent, **fields):
    """Reflexes is 0, so the dice alone make 11."""
    return agent.roll("Avoid Harm", 6, 5, **fields).total


@pytest.mark.parametrize(
    ("faces", "pick", "total"),
    [((9, 9), "Help", 13), ((9, 9), "Hinder", 9), ((6, 6), "Help", 12), ((6, 6), "Hinder", 10)],
)
@pytest.mark.parametrize("fields", [{}, {"use_forward": True}])
def test_help_and_hinder_count_unasked_and_once(pair, faces, pick, total, fields):
    marta, jonas = pair
    marta.roll("Help or Hinder", *faces, stat="reflexes", pick=[pick], answer={"who": "Jonas"})
    assert not jonas.preview("Avoid Harm").toggles
    assert [dodge(marta), dodge(jonas, **fields), dodge(jonas)] == [11, total, 11]


def test_help_and_hindrance_add_up_and_lapse_with_the_session(pair):
    marta, jonas = pair
    marta.roll("Help or Hinder", 9, 9, stat="reflexes", pick=["Hinder"], answer={"who": "Jonas"})
    marta.roll("Help or Hinder", 6, 6, stat="reflexes", pick=["Help"], answer={"who": "Jonas"})
    assert sum(term.value for term in jonas.preview("Avoid Harm").terms) == -1
    jonas.run(lambda edit: happen(edit, "session_end"))
    assert dodge(jonas) == 11


def test_a_disadvantage_leaves_help_for_the_next_open_roll(gm, owner, marta):
    flaw, jonas = write_trait(owner, marta, "Stalked", "disadvantage", rolls=True), cast.make(gm, **AGENT)
    answers = {"strong:0~who": marta}
    cast.act(gm, jonas, "roll", move="Help or Hinder", faces=[9, 9], chosen=["strong:0"], answers=answers)
    totals = [cast.act(owner, marta, "roll", move=m, faces=[5, 5]).data["tray"]["total"] for m in (flaw, "Avoid Harm")]
    assert totals == [10, 12]


@pytest.mark.parametrize(
    ("faces", "chosen", "total", "stability"),
    [
        ([9, 9], ["strong:1"], 12, 10),
        ([9, 9], ["strong:2"], 11, 9),
        ([6, 6], ["weak:3", "weak:3:0"], 12, 10),
        ([6, 6], ["weak:3", "weak:3:1"], 11, 10),
        ([6, 6], ["weak:4", "weak:4:0"], 11, 10),
        ([6, 6], ["weak:4", "weak:4:1"], 11, 9),
    ],
)
def test_another_character_goes_along_or_refuses(pair, faces, chosen, total, stability):
    marta, jonas = pair
    marta.act("roll", move="Influence Other", faces=faces, chosen=chosen, answers={f"{chosen[-1]}~who": "Jonas"})
    assert (dodge(jonas), jonas.sheet.state.stability, marta.sheet.state.stability) == (total, stability, 10)


def test_a_failed_influence_helps_only_against_the_one_who_tried(pair):
    marta, jonas = pair
    marta.roll("Influence Other", 1, 1, pick=["against you"], answer={"who": "Jonas"})
    assert [dodge(jonas), dodge(jonas, on=["sway you"]), dodge(jonas)] == [11, 12, 11]


@pytest.mark.parametrize(("faces", "switches"), [((9, 9), 1), ((6, 6), 1), ((1, 1), 0)])
def test_observing_twice_gives_one_bonus(agent, faces, switches):
    for _ in range(2):
        agent.roll("Observe a Situation", *faces)
    assert len(agent.preview("Avoid Harm").toggles) == switches
    assert dodge(agent, on=["observed"] * switches) == 11 + switches


@pytest.mark.parametrize(
    ("faces", "pick", "harm", "ammo"),
    [((9, 9), [], 3, 2), ((6, 6), ["strike back"], 3, 2), ((6, 6), ["glancing"], 2, 2), ((6, 6), ["ammunition"], 3, 0)],
)
def test_engaging_with_gear_that_has_harm_and_no_distance(agent, faces, pick, harm, ammo):
    agent.stored["gear"] = {"gun": {"name": "Nail gun", "damage": 3, "ammo": 2, "max_ammo": 2}}
    tray = agent.roll("Engage in Combat", *faces, pick=pick)
    assert (tray.damage.amount, agent.sheet.state.gear["gun"].ammo) == (harm, ammo)


def test_a_failed_attack_deals_nothing(agent):
    assert agent.roll("Engage in Combat", 1, 1).damage is None


def test_a_condition_twice_costs_stability_twice_and_hinders_once(agent):
    for _ in range(2):
        agent.roll("Keep it Together", 5, 5, pick=["Angry"])
    assert (agent.sheet.state.stability, dodge(agent, on=["Anger"])) == (8, 10)


def test_an_obsession_stops_at_vital(agent):
    for _ in range(3):
        agent.roll("Keep it Together", 5, 5, pick=["Obsessed"], answer={"adjust": "The door"})
    assert [one.strength for one in agent.sheet.state.relations.values()] == [2]


def test_a_relation_dies_once_and_comforts_no_more(agent):
    agent.act("relation", name="Jonas", strength=2)
    (key,) = agent.sheet.state.relations
    for what in ("died", "died", "hurt", "comfort"):
        agent.act("relation_scene", key=key, what=what)
        assert agent.sheet.state.stability == 10 - 2 * 2
    agent.act("relation", key=key, name="Jonas", strength=2, dead=False)
    agent.act("relation_scene", key=key, what="comfort")
    assert agent.sheet.state.stability == 8


def test_painkillers_do_not_outlast_the_wounds_that_they_were_for(agent):
    for _ in range(2):
        agent.act("wound", severity="serious")
    agent.act("numb", wounds="serious")
    for key in list(agent.sheet.state.wounds):
        assert dodge(agent) == 11
        agent.act("heal_wound", key=key)
    agent.act("wound", severity="serious")
    assert dodge(agent) == 10


def test_a_homebrew_move_gives_or_heals_as_many_wounds_as_it_says_and_can_bring_harm(agent):
    def adjust(what, amount):
        done = Step.model_validate({"do": [{"do": "adjust", "what": what, "amount": amount}]}).do
        agent.run(lambda edit: OperationRunner(edit).run("key", done, Move(id="homebrew/move", name="Move")))
        return len(agent.sheet.state.wounds)

    assert [adjust("serious-wound", amount) for amount in (2, 0, -1, -5)] == [2, 2, 1, 0]
    adjust("harm", 3)
    assert agent.roll("Endure Injury", 5, 5).total == 10 + 1 - 3


def test_a_homebrew_moves_armor_counts(gm, owner, marta, gm_client):
    pack = b"game: kult\nmoves: [{id: homebrew/hide, in_path: kult/advantages, name: Hide, effects: [{effect: armor}]}]"
    assert upload(gm_client, gm.campaign, pack).status_code == 200
    cast.act(owner, marta, "take_trait", move="homebrew/hide")
    assert cast.act(owner, marta, "roll", move="Endure Injury", faces=[5, 5]).data["tray"]["total"] == 10 + 1 + 1


@pytest.mark.parametrize(("faces", "pick", "left"), [((9, 9), [], [3]), ((1, 1), ["All of the Harm"], [3, 0])])
def test_a_stored_call_to_avoid_harm_that_names_no_harm_is_still_answered(agent, faces, pick, left):
    agent.act("harm", amount=3)
    agent.stored["threats"]["old"] = {"move": "kult/player/avoid-harm", "modifier": -2}
    assert agent.roll("Avoid Harm", *faces, pick=pick).total == sum(faces) - 2
    assert [threat.harm for threat in agent.sheet.state.threats.values()] == left


def test_a_look_keeps_its_capitals(agent):
    agent.act("describe", details={"eyes": "tired", "clothes": "NYPD jacket"})
    assert agent.sheet.look == "Tired eyes. Clothes: NYPD jacket"


def test_a_complication_speaks_of_harm_and_a_gun_with_uncounted_shots_can_run_out(agent):
    agent.stored["gear"] = {"gun": {"name": "Pistol", "damage": 2, "tags": ["room"]}}
    told = repr(agent.roll("Engage in Combat", 6, 6, pick=["ammunition"]).outcomes)
    assert "−1 Harm" in told and "no ammo to spend" not in told
