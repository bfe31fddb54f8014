import pytest

from rules.common.refusal import Refusal
from rules.games import GAMES
from tests.support.playtest import Party

# Option: how often, and after how many advancements.
AWARE = {"active": (6, 0), "passive": (2, 0), "any": (1, 0), "own": (3, 0), "any-later": (2, 5), "other": (2, 5)}
AWARE |= {"retire": (1, 5), "switch": (1, 5), "rise": (1, 10)}
TRACKS = {"sleeper": {"memory": (5, 0), "wake": (1, 5)}, "agent": AWARE, "revenant": AWARE | {"other": (3, 5)}}


def advance(hero, option, **fields):
    hero.act("xp", amount=5)
    hero.act("level_up", option=option, **fields)


def problems(hero):
    return [flag.message for flag in hero.sheet.warnings() if flag.code == "advancement"]


def novice(archetype, **attributes):
    return Party("kult").make(archetype=archetype, attributes={"soul": -2, **attributes})


@pytest.mark.parametrize("archetype", TRACKS)
def test_each_track_has_its_options(archetype):
    track = GAMES["kult"].track(novice(archetype).sheet)
    assert {one.id: (one.option.times, one.option.after) for one in track} == TRACKS[archetype]
    assert {one.id for one in track if one.problem} == {key for key, (_, after) in TRACKS[archetype].items() if after}


def test_an_advancement_costs_five_xp_and_a_hook_gives_one(agent):
    agent.act("xp", amount=4)
    with pytest.raises(Refusal, match="costs 5 XP"):
        agent.act("level_up", option="active", attribute="soul")
    agent.act("dramatic_hook", text="Call home")
    (key,) = agent.sheet.state.hooks
    agent.act("finish_hook", key=key)
    with pytest.raises(Refusal, match="already"):
        agent.act("finish_hook", key=key)
    agent.act("level_up", option="active", attribute="soul")
    assert (agent.sheet.state.xp, agent.sheet.attribute("soul")) == (0, -1)


@pytest.mark.parametrize(
    ("archetype", "option", "attribute", "cap"),
    [
        ("agent", "active", "reason", 3),
        ("agent", "passive", "reflexes", 3),
        ("agent", "any", "reason", 4),
        ("revenant", "active", "reason", 4),
        ("revenant", "passive", "reflexes", 4),
        ("revenant", "any", "reflexes", 5),
    ],
)
@pytest.mark.parametrize("past", [0, 1])
def test_passing_a_cap_warns_and_does_not_block(archetype, option, attribute, cap, past):
    hero = novice(archetype, **{attribute: cap - 1 + past})
    advance(hero, option, attribute=attribute)
    assert (hero.sheet.attribute(attribute), len(problems(hero))) == (cap + past, past)


@pytest.mark.parametrize(
    "fields", [{"option": "passive", "attribute": "soul"}, {"option": "wake"}, {"option": "rise", "archetype": "doll"}]
)
def test_a_choice_that_does_not_fit_is_refused(agent, fields):
    with pytest.raises(Refusal) as refused:
        advance(agent, **fields)
    assert (refused.value.status, agent.sheet.state.xp) == (422, 5)


def test_a_sleeper_wakes_and_goes_all_the_way():
    hero = novice("sleeper")
    for _ in range(5):
        advance(hero, "memory", note="The cellar")
    assert hero.sheet.advantages_due == 0
    advance(hero, "wake", archetype="seeker")
    assert (hero.sheet.tier, hero.sheet.advantages_due) == ("Aware", 3)
    for tier, next_one in (("Aware", "disciple"), ("Enlightened", None)):
        assert hero.sheet.tier == tier
        for attribute in ("reason", "intuition", "perception", "coolness", "violence", "charisma"):
            advance(hero, "active", attribute=attribute)
        for option in ("own", "own", "other"):
            advance(hero, option)
        advance(hero, "any-later", attribute="soul")
        advance(hero, "rise", archetype=next_one)
    assert (problems(hero), hero.sheet.advantages_due, hero.sheet.attribute("reason")) == ([], 9, 2)


def test_switching_costs_an_advantage_and_retiring_leaves_the_party(agent):
    advance(agent, "switch", archetype="ronin")
    assert (agent.sheet.tagline, agent.sheet.advantages_due) == ("Ronin", 2)
    assert problems(agent) == ["Became the Ronin: Opens after 5 advancements."]
    advance(agent, "retire")
    assert agent.sheet.state.retired
