"""Moves that work once a day, moves granted with limits, and moves that only the GM can give."""

import pytest

from tests.rules.book.test_taking_moves import level_up, picks_left
from tests.rules.book.verbs import STRONG, comes, owed, pair, pc, roll
from tests.support.playtest import book, move_id

SCARS = {
    "Scar Collector": "First major scar",
    "Off-Screen Scarring": "Off-screen major scar",
    "What Doesn't Kill Me": "Hard-won major scar",
}
SPELL = {"power": "spell", "spell": "umf/wizard/light"}


def notes(hero, move):
    return " ".join(text for text, _ in hero.sheet.notes(book().move(move_id(move))))


def scarred(giver, move):
    hero = pc("Scar Collector", level=6, choices={} if giver == "Scar Collector" else {"Scar Collector": SPELL})
    for name in (giver, move):
        if name not in hero.move_names:
            hero.act("take_move", move=name)
    return hero


@pytest.mark.parametrize(
    ("giver", "uses"), [("Scar Collector", 1), ("Off-Screen Scarring", 1), ("What Doesn't Kill Me", 2)]
)
def test_each_roll_of_a_scars_move_takes_one_of_the_days_uses(giver, uses):
    hero = scarred(giver, "Prophecy")
    for left in reversed(range(uses)):
        assert roll(hero, "Prophecy", STRONG).warnings == []
        assert (hero.held(SCARS[giver]), owed(hero)) == (left, [])
    assert "No use of it is left" in roll(hero, "Prophecy", STRONG).warnings[0]
    assert (hero.held(SCARS[giver]), owed(hero)) == (0, ["ruling"])
    comes(hero, "waking")
    assert (hero.held(SCARS[giver]), hero.preview("Prophecy").warnings) == (uses, [])


@pytest.mark.parametrize("button", ["Scar Collector: Use the scar's move", "Prophecy: Call on it"])
def test_a_scars_armor_counts_only_while_the_scar_is_called_on(button):
    hero = pc("Scar Collector", "Prophecy")
    assert hero.sheet.armor == 0
    hero.use(button)
    assert (hero.sheet.armor, hero.held("First major scar")) == (1, 0)
    assert (roll(hero, "Prophecy", STRONG).warnings, owed(hero)) == ([], [])
    comes(hero, "fight_end")
    assert hero.sheet.armor == 0
    hero.use(button)
    assert (hero.sheet.armor, owed(hero)) == (1, ["ruling"])


def test_one_use_covers_changing_shape_and_changing_back():
    hero = pc("Scar Collector", "Shapeshift", choices={"Shapeshift": {"shift": "wis"}})
    hero.use("Change shape")
    roll(hero, "Shapeshift", STRONG)
    assert (hero.held("First major scar"), owed(hero)) == (0, [])
    hero.use("Change shape")
    assert owed(hero) == ["ruling"]


def test_hold_that_a_scars_move_brings_is_spent_only_by_calling_on_it():
    hero = pc("Scar Collector", "Fire-Breathing Lizard")
    hero.use("Breathe fire")
    assert (hero.held("First major scar"), owed(hero)) == (0, [])


def test_a_scars_spell_works_once_a_day_too():
    hero = pc("Scar Collector", choices={"Scar Collector": SPELL})
    assert [(hero.use("Cast the scar's") and owed(hero)) for _ in range(2)] == [[], ["ruling"]]


def test_each_new_major_scar_keeps_to_its_own_two_uses():
    hero = pc("Scar Collector", "Major Scarring", choices={"Scar Collector": SPELL})
    for _ in range(3):
        roll(hero, "Major Scarring", STRONG, answer={"record": "Claw marks"})
    hero.act("choose", move="Major Scarring", choices={"spell": "umf/wizard/light"})
    for move in ("Prophecy", "Push"):
        hero.act("take_move", move=move)
    assert (hero.pending, hero.sheet.picks.open_slots) == ([], [])
    for _ in range(2):
        for move in ("Prophecy", "Push"):
            assert [bool(roll(hero, move, STRONG).warnings) for _ in range(3)] == [False, False, True]
        assert [(hero.use("Cast a new scar's") and owed(hero)) for _ in range(3)] == [[], [], ["ruling"]]
        comes(hero, "waking")


def test_a_move_in_a_scar_doesnt_open_its_path():
    assert pc("Scar Collector", "Prophecy", "Uncontrollable Visions").pending == ["Uncontrollable Visions"]


@pytest.mark.parametrize("giver", ["Scar Collector", "Look into the Abyss"])
@pytest.mark.parametrize(("level", "pending"), [(1, ["Hybrid Form"]), (6, [])])
def test_a_demons_early_hybrid_form_is_for_demons_alone(giver, level, pending):
    hero = pc(giver, level=level)
    hero.act("take_move", move="Hybrid Form")
    assert hero.pending == pending


def test_every_packmate_has_the_packs_moves_only_on_its_terms():
    hero, ally = pair("Packmate")
    hero.use("Take in", answer={"who": "ally", "record": "Wren"})
    for one in (hero, ally):
        assert "within the pack only" in " ".join(one.preview("Telepathy").notes)
        assert "only while the pack works together" in " ".join(one.preview("Exploit Weakness").notes)
    assert ally.sheet.tagline == "Fast"
    ally.act("take_move", move="Fuel")
    assert ally.pending == ["Fuel"]


@pytest.mark.parametrize("who", ["owner", "ally"])
def test_a_packmate_can_spend_a_pick_on_telepathy_in_full(who):
    hero, ally = pair("Shapeshift", "Packmate")
    hero.use("Take in", answer={"who": "ally", "record": "Wren"})
    one = hero if who == "owner" else ally
    before = picks_left(one)
    level_up(one, "Telepathy")
    assert (notes(one, "Telepathy"), picks_left(one), one.pending) == ("", before, [])
    hero.use("moves back", answer={"who": "ally"})
    assert "Telepathy" in one.move_names


def test_giving_up_full_telepathy_leaves_the_packs():
    hero = pc("Shapeshift", "Packmate", level=2)
    hero.act("take_move", move="Telepathy")
    hero.act("drop_move", move="Telepathy")
    assert ("within the pack" in notes(hero, "Telepathy"), picks_left(hero)) == (True, 1)


def test_leaving_your_body_doesnt_open_the_ghosts_path():
    hero = pc("Medium", "Out of Body Experience", level=2)
    hero.use("Leave your body")
    hero.act("take_move", move="Possession")
    assert hero.pending == ["Possession"]


@pytest.mark.parametrize(
    "move",
    ["Human Servant", "Inhuman Servant", "Vampire Survivor", "Failed Turn", "Relic", "Primed", "Weird Blood"],
)
@pytest.mark.parametrize("before", [(), ("Scar Collector",), ("Stoic", "Tactician")], ids=len)
def test_a_side_move_works_at_once_for_no_pick_and_waits_for_the_gm(move, before):
    hero = pc(*before)
    left = len(hero.sheet.picks.open_slots)
    assert hero.act("take_move", move=move).text == f"asks for {move}"
    assert (hero.pending, len(hero.sheet.picks.open_slots)) == ([move], left)
    hero.act("approve_move", move=move, as_gm=True)
    assert (hero.pending, len(hero.sheet.picks.open_slots)) == ([], left)
    hero.act("drop_move", move=move)
    hero.act("take_move", move=move, free=True, as_gm=True)
    assert hero.pending == []


def test_a_background_of_your_own_gives_any_move_you_qualify_for():
    hero = pc("Ritual", "Shape Magic", "Counterspell", background="Hedge witch")
    assert (hero.pending, picks_left(hero)) == ([], 0)
    assert pc("Grab", background="Hedge witch").pending == ["Grab"]


@pytest.mark.parametrize(
    ("moves", "words"),
    [(("Empathic", "Mania"), "“Seeming” as “emotions”"), (("Demon-Tainted", "Hybrid Form"), "your demon form")],
)
def test_a_borrowed_move_says_how_to_read_it(moves, words):
    assert words in notes(pc(*moves), moves[-1])
    assert notes(pc("Light Court", "Shapeshift", moves[-1], level=6), moves[-1]) == ""
