"""Six characters from level 1 to 10, earning their XP by missing."""

import pytest

from rules.common.refusal import Refusal
from rules.engine.building.move_choices import questions
from tests.rules.book.verbs import MISS, STRONG, WEAK, modifier, roll
from tests.support.playtest import Party, move_id

# Each level's moves have "+" between them. Constitution goes from 9 to 18.
SCORES = {"str": 16, "dex": 12, "con": 9, "int": 13, "wis": 15, "cha": 8}


def answer_all(hero):
    while found := [q for held in hero.sheet.moves.values() for q in questions(hero.sheet, held.move) if q.is_open]:
        question = found[0]
        answers = [*question.options, "This", "That", "The other"][: question.count]
        hero.act("choose", move=question.move.id, choices={question.choice.id: answers})


def career(playbook, background, first, later, choices=None, at_level=None):
    hero = Party().make(*first, playbook=playbook, background=background, scores=SCORES, edge="damage", choices=choices)
    assert len(later) == 9
    for level, moves in enumerate([first, *(one.split(" + ") for one in later)], 1):
        if level > 1:
            # Level + 7, counted from the level being left.
            hero.act("xp", amount=level + 5)
            assert not hero.sheet.can_level
            hero.roll("Celebrate", 1, 2)
            hero.act("level_up", score="con", moves=[move_id(m) for m in moves], edge="damage" if level == 6 else None)
        (at_level or {}).get(level, lambda _: None)(hero)
        answer_all(hero)
        sheet = hero.sheet
        assert (sheet.state.level, sheet.state.xp, hero.pending, sheet.picks.open_slots) == (level, 0, [], [])
        assert [flag.message for flag in sheet.warnings()] == []
    hero.act("xp", amount=17)
    with pytest.raises(Refusal, match="Level 10 is the top"):
        hero.act("level_up", score="str")
    return hero


def test_a_vampire():
    later = ["Vamp Out", "Bloodbond", "Two Bloodlines + Dominate", "Fog the Mind"]
    later += ["Grace", "Blood Fuel", "Terrifying", "Coterie", "Plaything"]
    bloodline = {"Vampiric Advantages": {"bloodline": "fast"}}
    hero = career("fast", "petty-criminal", ["Vampiric Advantages", "Celerity"], later, bloodline)
    roll(hero, "Vampiric Thirst", STRONG)
    hero.use("Dominate:")
    assert (hero.sheet.max_hp, hero.held("Blood"), len(hero.preview("Volley", signature=True).dice)) == (24, 8, 4)


def test_a_werewolf():
    def trade_up(hero):
        hero.use("Give up Minor Regeneration")
        hero.act("take_move", move="Hybrid Form")

    first = ["Shapeshift", "In the Blood", "Minor Regeneration", "Sledgehammer"]
    later = ["Healing Shift", "Packmate", "Protean", "Spontaneous Form"]
    later += ["Regenerate", "Scent of Fear", "Bigger and Weirder", "Full Protean", "Relentless"]
    hero = career("strong", "soldier", first, later, at_level={6: trade_up})
    hero.use("Rest a few minutes")
    assert (hero.sheet.max_hp, hero.held("Regeneration"), "Minor Regeneration" in hero.move_names) == (26, 13, False)
    roll(hero, "Hack and Slash", WEAK)
    blow = roll(hero, "Hack and Slash", WEAK, on=["Strength matters", "just hacked"], dice=[4] * 4).damage
    assert blow.amount == 3 + 2 + 2 + 8 + 8 + 1


def test_a_dragon():
    later = ["Stress Reaction", "Behold My True Form", "Wisdom of Antiquity", "Fuel"]
    later += ["Amplify", "New Shape", "Dish It Out", "Shake It Off", "Suppress"]
    hero = career("strong", "soldier", ["Fire-Breathing Lizard", "Always a Price"], later)
    hero.use("double hold")
    assert (hero.use("Breathe fire", dice=[6, 6]).data["damage"]["amount"], hero.held("Dragon hold")) == (22, 5)
    assert len(hero.sheet.state.choices["umf/dragon/always-a-price:spells"]) == 5


def test_an_angel():
    later = ["The Gates Are Barred", "Stoic", "Teleport", "Beseech"]
    later += ["Burning Bright", "Regenerate", "Crusader", "Tough-Minded", "Amplify"]
    hero = career("dedicated", "law-enforcement", ["Nomen", "To My Hand"], later)
    tray = hero.roll("Channel Divinity", 1, 5, 4, on=["Divine"], answer={"cast": "umf/cleric/heal"})
    assert (tray.total, hero.sheet.hp) == (10, 26 - 21 - 4)


def test_a_mage():
    later = ["Ritual", "Magical Focus", "Sourced Magic", "Counterspell"]
    later += ["Amplify", "Specialized", "Trigger", "Juryrig", "Absorption"]
    hero = career("genius", "on-staff", ["Betwixt Heaven and Hell", "Shape Magic"], later)
    assert (hero.sheet.max_hp, modifier(hero, "Shape Magic")) == (24, 1 + 1)
    assert len(hero.sheet.state.choices["umf/mage/magical-focus:benefits"]) == 3


def test_a_tough():
    later = ["The Wall", "Not as Bad as It Looked", "Weather the Storm", "School of Hard Knocks"]
    later += ["Voice of Experience", "On the Chin", "The Best Defense", "The Best at What I Do", "Cool Ride"]
    hero = career("tough", "foster-kid", ["I Get Back Up Again", "Unstoppable"], later)
    hero.hit(27)
    for _ in range(3):
        hero.use("only a scratch", dice=[1] * 5)
    roll(hero, "Defend", MISS)
    assert (hero.sheet.hp, hero.held("Defend"), modifier(hero, "Last Breath")) == (1 + 15, 1, 3 + 1)
