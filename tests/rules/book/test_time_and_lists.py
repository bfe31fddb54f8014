"""XP, events and limited uses, states, stored choices, lists and spells."""

from collections import Counter

import pytest

from rules.engine.refusal import Refusal
from rules.engine.taking import questions
from tests.playtest import book, move_id
from tests.rules.book.verbs import (
    GREAT,
    MISS,
    STRONG,
    WEAK,
    cards,
    comes,
    gear,
    lines,
    modifier,
    owed,
    pc,
    roll,
    vampire,
    warnings,
)

CHANNEL = "Channel Divinity"


def asked(hero, move, choice):
    return next(one for one in questions(hero.sheet, book().move(move_id(move))) if one.choice.id == choice)


def notes(hero, move):
    return hero.sheet.notes(book().move(move_id(move)))


@pytest.mark.parametrize(("total", "xp"), [(6, 1), (7, 0)])
def test_a_miss_marks_xp(total, xp):
    roll(hero := pc(), "Spout Lore", total)
    assert hero.sheet.state.xp == xp


@pytest.mark.parametrize(
    ("move", "button", "pick", "xp"),
    [
        ("Not the Face", "GM refused", [], 1),
        ("Minor Personality", "Live up", ["play to the crowd"], 1),
        ("Minor Personality", "Live up", ["perfect"], 0),
        ("Saw It Coming", "ruled it out", [], 1),
        ("Community Member", "disagreed", [], 1),
        ("Field Work", "Think back", ["Nothing like this", "to pieces"], 1),
        ("Field Work", "Think back", ["Nothing like this", "keep your head"], 0),
        ("Renowned Expert", "turn you down", [], 1),
        ("Flex", "objected", [], 1),
        ("Around the Block", "Remember", ["shaky", "Follow it regardless"], 1),
        ("Size Them Up", "Size them up", ["know both", "Charge in"], 1),
        ("Psychic Vampire", "offers a meal", ["Take the chance"], 1),
        ("Sea of Spirits", "Mix up", ["trouble or shame"], 1),
        ("Hunter", "Name the creature", ["new to you", "own up"], 1),
        ("Stoic", "Your mortal life", ["blew up"], 1),
        ("Stoic", "Your mortal life", ["coped"], 0),
        ("Stoic", "supernatural interests", ["trap"], 1),
    ],
)
def test_xp_from_the_story(move, button, pick, xp):
    hero = pc(move)
    shown = hero.game.actions["use"](step=next(k for k, v in hero.steps().items() if button in v)).preview(hero.play())
    chosen = []
    for words in pick:
        shown = next(option for option in shown.options if words in option.text)
        chosen.append(shown.key)
    hero.act("use", step=(chosen[0].rpartition(":")[0] if chosen else shown.key), chosen=chosen)
    assert hero.sheet.state.xp == xp


def test_xp_when_the_gm_disagrees_after_a_roll():
    hero = pc("Wisdom of Antiquity", "Mania")
    roll(hero, "Spout Lore", WEAK, on=["Ancient"], pick=["misremember"])
    roll(hero, "Mania", GREAT, pick=["differently"])
    assert hero.sheet.state.xp == 2


@pytest.mark.parametrize(
    ("event", "waiting"),
    [
        ("session_start", ["A Friend to All", "Trouble Magnet"]),
        ("waking", ["Medium", "Psychic Vampire", "Trouble Magnet"]),
        ("sunset", []),
        ("fight_end", []),
    ],
)
def test_an_event_calls_for_its_own_moves(event, waiting):
    hero = pc("A Friend to All", "Trouble Magnet", "Medium", "Psychic Vampire")
    comes(hero, event)
    assert sorted(cards(hero)) == waiting


@pytest.mark.parametrize("event", ["session_start", "waking"])
def test_trouble_is_cleared_on_both_sides_and_its_roll_clears_the_card(event):
    hero = pc("Trouble Magnet")
    roll(hero, "Trouble Magnet", MISS)
    comes(hero, event)
    assert (hero.held("Trouble"), hero.held("Trouble", gm=True), len(cards(hero))) == (0, 0, 1)
    roll(hero, "Trouble Magnet", STRONG)
    assert cards(hero) == []


@pytest.mark.parametrize(
    ("move", "pool", "event", "before", "after"),
    [
        ("Fire-Breathing Lizard", "dragon", "waking", 1, 3),
        ("Fire-Breathing Lizard", "dragon", "sunset", 1, 1),
        ("Vampiric Thirst", "blood", "sunset", 4, 3),
        ("Vampiric Thirst", "blood", "sunset", 0, 0),
        ("Vampiric Thirst", "blood", "waking", 4, 4),
        ("Fated", "fated", "session_start", 0, 1),
        ("Fated", "fated", "waking", 0, 0),
    ],
)
def test_what_time_does_to_a_pool(move, pool, event, before, after):
    hero = pc(move, hold={pool: before})
    comes(hero, event)
    assert hero.sheet.counter(pool).value == after


@pytest.mark.parametrize("downtime", [True, False])
def test_a_session_after_downtime_asks_where_it_went_and_recalls_the_drive(downtime):
    hero = pc(drive="Other")
    hero.run(lambda play: hero.game.start_session(play, downtime))
    assert ["drive says supernatural" in card.text for card in hero.sheet.state.cards.values()] == [True] * downtime


def test_a_rest_counts_as_waking():
    hero = pc("Fire-Breathing Lizard", hold={"dragon": 0})
    hero.use("Eat and sleep", pick=["forward"])
    assert hero.held("Dragon hold") == 3


def test_an_elemental_rolls_for_charge_on_taking_the_move():
    assert cards(pc("Elemental Affinity")) == ["Elemental Battery"]


def test_running_out_of_essence_or_spirit():
    hero = pc("Made", "Open to Possession", hold={"spirit": 1})
    hero.use("mend an injury")
    assert "made-true-form" in hero.sheet.state.states
    assert "Made: Take your mortal form" not in hero.steps().values()
    hero.use("Shrug off a compulsion")
    assert owed(hero) == ["ruling"]


def test_a_psychic_vampire_who_passes_up_a_meal_is_at_minus_1_until_fed():
    hero = pc("Psychic Vampire")
    hero.use("offers a meal", pick=["Pass it up"])
    assert modifier(hero, "Volley") == -1
    roll(hero, "Psychic Vampire", STRONG)
    comes(hero, "waking")
    assert (modifier(hero, "Volley"), cards(hero)) == (0, [])


MORE_USES = ["Major Scarring", "Map of Pain", "What Doesn't Kill Me"]


@pytest.mark.parametrize("count", range(4))
@pytest.mark.parametrize("at_once", [True, False])
def test_a_major_scar_works_once_a_day_and_once_more_for_each_of_three_moves(count, at_once):
    hero = pc("Scar Collector", *MORE_USES[:count] * at_once, "Off-Screen Scarring")
    for move in MORE_USES[:count] * (not at_once):
        hero.act("take_move", move=move)
    assert (hero.held("First major scar"), hero.held("Off-screen major scar")) == (1 + count, 1 + count)
    hero.use("Scar Collector: Use the scar's move")
    assert (hero.held("First major scar"), hero.held("Off-screen major scar")) == (count, 1 + count)
    comes(hero, "waking")
    assert hero.held("First major scar") == 1 + count


@pytest.mark.parametrize(
    ("move", "pick", "ends"),
    [("Shapeshift", "stuck", True), ("Binding Bargain", "no other deal", False), ("Beseech", "irked", False)],
)
def test_a_lock_out_warns_and_never_blocks(move, pick, ends):
    hero = pc(move)
    roll(hero, move, WEAK, pick=[pick], answer={"record": "A soul"})
    assert len(roll(hero, move, MISS).warnings) == 1
    comes(hero, "waking")
    assert (hero.preview(move).warnings == []) == ends


def test_only_changing_back_takes_a_roll():
    hero = pc("Shapeshift", "In the Blood")
    hero.use("Change shape")
    assert set(hero.sheet.state.states) == {"shifted"}
    roll(hero, "Shapeshift", STRONG)
    assert set(hero.sheet.state.states) == set()
    roll(hero, "In the Blood", MISS)
    assert set(hero.sheet.state.states) == {"shifted", "out-of-control"}


def test_a_ghost_owns_nothing_new_and_can_be_hurt_when_materialized():
    hero = pc("Ghost", gear=["pistol"])
    assert cards(hero) == ["Ghost"]
    hero.use("Let go of gear", answer={"discard": gear(hero, "Pistol")[0]})
    hero.hit(5, on=["Nothing solid"])
    assert (hero.sheet.hp, hero.sheet.weapons("ranged")) == (17, {})
    roll(hero, "Ghost", WEAK)
    assert hero.game.actions["damage"](amount=5).pad(hero.play()) == []


@pytest.mark.parametrize(
    ("moves", "move", "choice", "count", "of"),
    [
        ([], "Deep Wisdom", "wisdom", 1, 3),
        (["Tricked Out Lab"], "Tricked Out Lab", "features", 2, 3),
        (["Community Icon"], "Community Icon", "benefits", 2, 3),
        (["Temporary Polymath"], "Temporary Polymath", "topics", 3, 0),
        (["Sport"], "Sport", "sports", 2, 4),
        (["Bound Weapon"], "Bound Weapon", "enhancements", 2, 8),
        (["Degree", "Ivory Tower", "Specialized"], "Specialized", "sub-field", 2, 0),
        (["School of Hard Knocks", "Voice of Experience"], "School of Hard Knocks", "source", 2, 5),
        (["Nomen"], "Nomen", "gift", 1, 3),
        (["Light Court"], "Light Court", "nature", 1, 3),
        (["Dark Court"], "Dark Court", "monstrous", 2, 0),
        (["Faerie Magic"], "Faerie Magic", "spells", 2, 6),
        (["Made"], "Made", "mortal-form", 1, 4),
        (["Made"], "Made", "true-form", 2, 4),
        (["Made"], "Made", "drawback", 1, 3),
        (["Magical Focus"], "Magical Focus", "benefits", 2, 3),
        (["Shapeshift"], "Shapeshift", "weapon", 1, 4),
        (["Shapeshift"], "Shapeshift", "shift", 1, 2),
        (["Hybrid Form"], "Hybrid Form", "traits", 2, 3),
        (["Vampiric Advantages"], "Vampiric Advantages", "bloodline", 1, 6),
        (["Weird Blood"], "Weird Blood", "quirk", 1, 3),
    ],
)
def test_a_move_asks_its_choices(moves, move, choice, count, of):
    question = asked(pc(*moves), move, choice)
    assert (question.count, len(question.options), question.is_open) == (count, of, True)


def test_one_move_widens_anothers_choice():
    picks = {name: {"form": "true-form"} for name in ("Basic Self-Improvement", "Improved Self-Improvement")}
    picks["Scent of Fear"] = {"growth": "trait"}
    hero = pc("Made", "Hybrid Form", *picks, choices=picks)
    assert [asked(hero, "Made", form).count for form in ("mortal-form", "true-form")] == [1, 4]
    assert asked(hero, "Hybrid Form", "traits").count == 3


@pytest.mark.parametrize(
    ("move", "choices", "amended", "words"),
    [
        ("People Person", {}, "Smokin' Hot", "when you talk"),
        ("Practiced Performer", {}, "Smokin' Hot", "perform"),
        ("Fortune Cookie", {"trigger": "savvy"}, "Deep Wisdom", "savvy"),
        ("Crusader", {"trigger": "defend"}, "Deep Wisdom", "protect"),
        ("Tough-Minded", {}, "Stoic", "Tough-Minded"),
        ("From the Hip", {}, "Wings Off a Fly", "no time"),
        ("Map of Pain", {}, "Deep Wisdom", "scar"),
        ("Trickster", {}, "Seeming", "anything"),
        ("Monstrous Control", {}, "Dark Court", "fails"),
        ("Team Player", {"team-moves": "umf/basic/volley"}, "Volley", "Team Leader"),
    ],
)
def test_a_move_that_amends_another_says_so_on_it(move, choices, amended, words):
    assert notes(pc(), amended) == []
    assert words in notes(pc(move, choices={move: choices}), amended)[0][0]


def test_a_move_without_the_one_it_amends_is_a_warning_and_not_pending():
    hero = pc("Magnificent Orator")
    assert (warnings(hero), hero.pending) == (["builds_on"], [])


@pytest.mark.parametrize(
    ("move", "total", "roster"),
    [
        ("Binding Bargain", STRONG, "bargains"),
        ("Faerie Magic", STRONG, "enchantments"),
        ("Faerie Magic", WEAK, "flawed-enchantments"),
        ("Scar Collector", STRONG, "minor-scars"),
        ("Major Scarring", STRONG, "major-scars"),
        ("Bloodbond", STRONG, "bloodbonds"),
        ("Turn Mortal", WEAK, "progeny"),
    ],
)
def test_a_hit_adds_to_a_list(move, total, roster):
    hero = vampire(move)
    roll(hero, move, MISS, answer={"record": "Never"})
    roll(hero, move, total, answer={"record": "Mara"})
    assert lines(hero, roster) == ["Mara"]


@pytest.mark.parametrize(
    ("move", "button", "level", "size"),
    [("Protean", "Add a form", 1, 1), ("Protean", "Add a form", 3, 3), ("Packmate", "Take in", 1, 4)],
)
def test_a_list_past_its_size_is_a_warning(move, button, level, size):
    hero = pc(move, level=level)
    for number in range(size + 1):
        assert "list_too_long" not in warnings(hero)
        hero.use(button, answer={"record": f"Number {number}"})
    assert "list_too_long" in warnings(hero)


def test_a_ghost_names_anchors():
    hero = pc("Ghost")
    hero.use("Name an anchor", answer={"record": "June"})
    assert lines(hero, "anchors") == ["June"]


def test_the_63_spells_by_list_and_level():
    spells = book().spells.values()
    for name, by_level, penalties in (("cleric", [3, 7, 5, 7, 6, 5], 10), ("wizard", [3, 7, 6, 4, 5, 5], 3)):
        levels = Counter(spell.level for spell in spells if spell.list == name)
        assert [levels[level] for level in (0, 1, 3, 5, 7, 9)] == by_level
        assert sum(spell.penalty for spell in spells if spell.list == name) == penalties


@pytest.mark.parametrize(
    ("spell", "total", "pick", "cost"),
    [
        ("light", STRONG, [], 0),
        ("bless", STRONG, [], 3),
        ("darkness", MISS, [], 9),
        ("darkness", WEAK, ["more HP"], 12),
        ("divination", STRONG, [], 15),
    ],
)
def test_channeling_costs_three_times_the_spells_level_hit_or_miss(spell, total, pick, cost):
    hero = pc("Nomen")
    roll(hero, CHANNEL, total, pick=pick, answer={"cast": f"umf/cleric/{spell}"})
    assert hero.sheet.hp == 17 - cost


def test_each_ongoing_spell_that_took_effect_is_minus_1_to_channel():
    hero = pc("Nomen")
    for spell, total, after in (("bless", MISS, 2), ("bless", STRONG, 1), ("magic-weapon", WEAK, 0)):
        roll(hero, CHANNEL, total, answer={"cast": f"umf/cleric/{spell}"})
        assert modifier(hero, CHANNEL) == after
    assert modifier(hero, "Discern Realities") == 2


def test_an_angel_has_every_cleric_spell_but_animate_dead():
    hero = pc("Nomen")
    assert len(hero.preview(CHANNEL).asks[0].options) == 32
    with pytest.raises(Refusal, match="Which spell"):
        roll(hero, CHANNEL, STRONG, answer={"cast": "umf/cleric/animate-dead"})


@pytest.mark.parametrize(("level", "count", "of"), [(1, 1, 20), (2, 1, 20), (3, 2, 30), (10, 5, 62)])
def test_a_dragon_knows_a_spell_for_each_odd_level(level, count, of):
    question = asked(pc("Fire-Breathing Lizard", "Always a Price", level=level), "Always a Price", "spells")
    assert (question.count, len(question.options)) == (count, of)


@pytest.mark.parametrize(("spell", "most"), [("umf/cleric/bless", 2), ("umf/wizard/charm-person", 3)])
def test_a_dragons_spell_costs_1_hold_and_a_minus_1_lowers_the_maximum(spell, most):
    hero = pc("Fire-Breathing Lizard", "Always a Price", choices={"Always a Price": {"spells": spell}})
    hero.use("Pay the price and cast")
    assert (hero.held("Dragon hold"), hero.sheet.hp) == (2, 17)
    comes(hero, "waking")
    assert hero.held("Dragon hold") == most


@pytest.mark.parametrize(
    ("move", "choices", "pool"),
    [
        ("Faerie Magic", {"spells": "umf/wizard/light"}, "elan"),
        ("Made", {"mortal-form": "spell", "mortal-spells": "umf/wizard/light"}, "essence"),
        ("Scar Collector", {"power": "spell", "spell": "umf/wizard/light"}, "first-scar"),
    ],
)
def test_other_spells_cost_1_of_their_own_hold(move, choices, pool):
    hero = pc(move, choices={move: choices}, hold={pool: 2})
    assert "Cast Light." in hero.use(f"{move}: Cast").said
    assert hero.sheet.counter(pool).value == 1
