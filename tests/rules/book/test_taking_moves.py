"""Entry moves, free picks, gates, and moves that are granted, swapped or lost."""

import pytest

from rules.common.refusal import Refusal
from tests.rules.book.verbs import STRONG, pc, roll, vampire
from tests.support.playtest import Party, book, move_id


def picks_left(hero):
    return sum(slot.accepts is None for slot in hero.sheet.picks.open_slots)


def level_up(hero, *moves):
    hero.act("xp", amount=hero.sheet.xp_to_level)
    hero.act("level_up", score="con", moves=[move_id(move) for move in moves])


@pytest.mark.parametrize(
    ("move", "brings"),
    [
        ("Nomen", {"Channel Divinity"}),
        ("Channel Divinity", {"Nomen"}),
        ("Demon-Tainted", {"Binding Bargain"}),
        ("Binding Bargain", {"Demon-Tainted"}),
        ("Fire-Breathing Lizard", {"Human Like You"}),
        ("Elemental Affinity", {"Elemental Battery"}),
        ("Light Court", {"Cold Iron Allergy"}),
        ("Dark Court", {"Cold Iron Allergy"}),
        ("Courted", set()),
        ("Made", {"Essence Siphon"}),
        ("Ghost", {"Emotional Anchor"}),
        ("Hunter", {"Well-Prepared"}),
        ("Ritual", set()),
        ("Shape Magic", set()),
        ("Betwixt Heaven and Hell", set()),
        ("Vampiric Advantages", {"Vampiric Weaknesses", "Vampiric Thirst"}),
    ],
)
def test_an_entry_move_and_what_it_brings_cost_one_pick(move, brings):
    hero = pc(move)
    assert (hero.move_names - {move, "Deep Wisdom"}, picks_left(hero), hero.pending) == (brings, 1, [])


@pytest.mark.parametrize(
    "moves",
    [
        ("Empathic", "Mania"),
        ("Mania", "Inflict"),
        ("Push", "Poltergeist"),
        ("Poltergeist", "Identify"),
        ("Courted", "Broken Seeming"),
        ("Seeming", "Light Court"),
        ("Medium", "Sea of Spirits"),
        ("Medium", "Open to Possession"),
        ("Lucky", "Trouble Magnet"),
        ("Lucky", "Thief of Fate"),
        ("Prophecy", "Thief of Fate"),
        ("Prophecy", "Uncontrollable Visions"),
        ("Shapeshift", "In the Blood", "Minor Regeneration"),
        ("Shapeshift", "Blocked", "Protean"),
        ("Scar Collector", "Teleport"),
        ("Look into the Abyss", "Possession"),
    ],
    ids=" + ".join,
)
def test_these_cost_one_pick_together(moves):
    hero = pc(*moves)
    assert (picks_left(hero), hero.pending) == (1, [])


@pytest.mark.parametrize(
    "moves",
    [
        ("Push", "Telepathy", "Identify"),
        ("Empathic", "Diagnosis", "Inflict"),
        ("Medium", "Sea of Spirits", "Open to Possession"),
        ("Lucky", "Thief of Fate", "Trouble Magnet"),
        ("Shapeshift", "In the Blood", "Protean", "Blocked"),
        ("Medium", "With the Dead", "Push"),
        ("Betwixt Heaven and Hell", "Counterspell"),
        ("Demon-Tainted", "Hybrid Form"),
        ("Scar Collector", "Major Scarring"),
        ("Look into the Abyss", "Exploit Weakness"),
        ("Friends in Low Places", "Exploit Weakness"),
        ("Blatant Liar", "Cold Read"),
        ("Ritual", "Fuel"),
    ],
    ids=" + ".join,
)
def test_these_cost_both_picks(moves):
    hero = pc(*moves)
    assert (picks_left(hero), hero.pending) == (0, [])


def test_a_scar_that_holds_a_spell_holds_no_move():
    hero = pc("Scar Collector", "Teleport", choices={"Scar Collector": {"power": "spell"}})
    assert picks_left(hero) == 0


def test_with_the_dead_gives_two_moves_and_no_third():
    hero = pc("Medium", "With the Dead", "Push", "Telepathy")
    assert ("Poltergeist" in hero.move_names, hero.pending) == (True, ["Telepathy"])


@pytest.mark.parametrize(
    "moves",
    [
        ("To My Hand",),
        ("Forked Tongue",),
        ("Always a Price",),
        ("Command Element",),
        ("Faerie Magic",),
        ("Share Essence",),
        ("Possession",),
        ("Lay to Rest",),
        ("Well-Prepared",),
        ("Fated",),
        ("Counterspell",),
        ("Map of Pain",),
        ("Packmate",),
        ("Vamp Out",),
        ("Fuel",),
        ("Exploit Weakness", "Fuel"),
        ("Shapeshift", "Hybrid Form"),
        ("Nomen", "Regenerate"),
        ("Smokin' Hot",),
        ("Stoic", "Tactician", "Evasive"),
    ],
    ids=" + ".join,
)
def test_the_last_of_these_waits_for_the_gm(moves):
    hero = pc(*moves)
    assert hero.pending == [moves[-1]]
    hero.act("approve_move", move=moves[-1], as_gm=True)
    assert hero.pending == []


@pytest.mark.parametrize(("level", "pending"), [(5, ["Grab"]), (6, [])])
def test_the_gate_opens_at_level_6(level, pending):
    hero = pc(level=level)
    hero.act("take_move", move="Grab")
    assert hero.pending == pending


@pytest.mark.parametrize(
    ("features", "pending"), [(["junk", "search-engine"], []), (["junk", "library"], ["Electric Sheep"])]
)
def test_electric_sheep_needs_the_search_engine(features, pending):
    hero = pc("Tricked Out Lab", level=6, choices={"Tricked Out Lab": {"features": features}})
    hero.act("take_move", move="Electric Sheep")
    assert hero.pending == pending


@pytest.mark.parametrize(("move", "left"), [("Sledgehammer", 2), ("Sport", 2), ("Evasive", 1)])
def test_a_background_pays_for_any_ungated_move_of_its_playbook(move, left):
    assert picks_left(pc(move, background="mercenary")) == left


def test_the_gm_closes_a_path_and_grants_a_move():
    hero = pc("Ghost", party=Party(closed_paths=["umf/ghost"]))
    assert hero.pending == ["Ghost"]
    hero.act("drop_move", move="Ghost")
    with pytest.raises(Refusal, match="Only the GM"):
        hero.act("take_move", move="Grab", free=True)
    hero.act("take_move", move="Grab", free=True, as_gm=True)
    assert (hero.move_names, hero.pending, picks_left(hero)) == ({"Deep Wisdom", "Grab"}, [], 2)


@pytest.mark.parametrize(
    ("bloodline", "signature", "move"),
    [
        ("charismatic", "Smokin' Hot", "Dominate"),
        ("dedicated", "Deep Wisdom", "Read Mind"),
        ("fast", "Lightning Reflexes", "Celerity"),
        ("genius", "Smart as a Whip", "Spider Climb"),
        ("strong", "Strong as an Ox", "Bend Bars"),
        ("tough", "Tough as Nails", "Already Dead"),
    ],
)
def test_a_bloodline_gives_its_signature_and_takes_the_second_pick(bloodline, signature, move):
    hero = vampire(move, bloodline=bloodline)
    assert (signature in hero.move_names, picks_left(hero), hero.pending) == (True, 0, [])


@pytest.mark.parametrize("move", ["Stoic", "Vamp Out", "Dominate"])
def test_a_fast_vampires_next_move_must_be_celerity(move):
    assert vampire(move).pending == [move]


def test_two_bloodlines_gives_a_second_and_opens_no_third():
    hero = vampire("Celerity")
    level_up(hero, "Two Bloodlines", "Dominate")
    assert (picks_left(hero), hero.pending) == (0, [])
    level_up(hero, "Bend Bars")
    assert hero.pending == ["Bend Bars"]


def test_becoming_a_vampire_in_play_is_free_and_owes_the_next_move():
    hero = pc("Stoic", "Tactician")
    hero.act("take_move", move="Vampiric Advantages", choices={"bloodline": "tough"})
    assert (hero.pending, hero.held("Blood")) == (["Vampiric Advantages"], 3)
    hero.act("approve_move", move="Vampiric Advantages", as_gm=True)
    before = hero.stored
    level_up(hero, "Evasive")
    assert hero.pending == ["Evasive"]
    hero.stored = before
    level_up(hero, "Already Dead")
    assert hero.pending == []


def test_becoming_a_demon_in_play_costs_the_next_levels_move():
    hero = pc("Stoic", "Tactician")
    hero.act("take_move", move="Demon-Tainted")
    assert ("Binding Bargain" in hero.move_names, hero.pending) == (True, [])
    level_up(hero)
    assert picks_left(hero) == 0
    level_up(hero)
    assert picks_left(hero) == 1


def test_a_failed_turn_costs_no_pick_and_opens_the_vampires_moves():
    hero = pc("Failed Turn", "Vamp Out", choices={"Failed Turn": {"progenitor": "strong"}})
    brought = {"Minor Regeneration", "Vampiric Weaknesses", "Vampiric Thirst", "Bend Bars"}
    assert hero.move_names == {"Deep Wisdom", "Failed Turn", "Vamp Out", *brought}
    assert (picks_left(hero), hero.pending) == (1, ["Failed Turn"])


@pytest.mark.parametrize("legacy", ["Primed", "Relic"])
def test_a_survivor_is_primed_or_a_relic_for_no_pick(legacy):
    hero = pc("Vampire Survivor", choices={"Vampire Survivor": {"legacy": legacy.lower()}})
    assert (hero.move_names, picks_left(hero)) == ({"Deep Wisdom", "Vampire Survivor", legacy}, 2)


@pytest.mark.parametrize(
    ("moves", "build", "button", "left"),
    [
        (["Ivory Tower"], {}, "trade this move", 2),
        ([], {"playbook": "genius", "background": "on-staff"}, "trade this move", 3),
        (["Courted", "Broken Seeming"], {}, "Stripped of it", 2),
    ],
)
def test_a_move_that_is_traded_in_leaves_a_pick(moves, build, button, left):
    hero = pc(*moves, **build)
    hero.use(button)
    assert (hero.move_names & {"Ivory Tower", "Broken Seeming"}, picks_left(hero)) == (set(), left)


def test_out_of_body_you_are_a_ghost_whichever_move_was_taken_first():
    hero = pc("Medium", "Sea of Spirits", "Out of Body Experience")
    level_up(hero, "Open to Possession")
    before = hero.move_names
    hero.use("Leave your body")
    assert (hero.move_names - before, hero.sheet.state.cards) == ({"Ghost", "Emotional Anchor", "Possession"}, {})
    roll(hero, "Out of Body Experience", STRONG)
    assert hero.move_names == before


def test_the_paths_have_their_printed_numbers_of_moves():
    counts = {path.name: len(book().by_path[path.id]) for path in book().paths.values() if path.kind == "supernatural"}
    longer = {"Fae": 13, "Shapeshifter": 12, "Haunted": 6, "Meta": 13, "Vampire": 27}
    assert (len(counts), {name: count for name, count in counts.items() if count != 5}) == (18, longer)


def test_every_supernatural_path_but_meta_has_advice_for_the_gm():
    assert [path.name for path in book().paths.values() if path.kind == "supernatural" and not path.advice] == ["Meta"]
