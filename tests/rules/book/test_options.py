"""The options, riders and 12+ clauses that a result brings."""

import pytest

from tests.rules.book.verbs import (
    GREAT,
    MISS,
    STRONG,
    WEAK,
    options,
    owed,
    pc,
    roll,
    said,
    vampire,
)
from tests.support.playtest import Party, book, move_id

DEFY = "Defy Danger"


# How many to pick on a 10+ and on a 7-9, and from how many on the 7-9.
@pytest.mark.parametrize(
    ("move", "strong", "weak", "of"),
    [
        ("Cold Read", 0, 1, 3),
        ("No Brown M&Ms", 0, 1, 3),
        ("Investigative Specialist", 0, 1, 3),
        ("Tough-Minded", 0, 1, 3),
        ("Saw It Coming", 0, 1, 3),
        ("Hard to Pin Down", 0, 1, 3),
        ("Sudden Strike", 3, 2, 4),
        ("Wings Off a Fly", 0, 1, 3),
        ("Investigate", 0, 0, 0),
        ("Chemical Wizardry", 0, 1, 2),
        ("Hands On Experience", 0, 1, 2),
        ("Google It", 0, 1, 2),
        ("Tactical Retreat", 0, 1, 2),
        ("Hit Where It Hurts", 3, 2, 4),
        ("To My Hand", 0, 1, 3),
        ("Demon-Tainted", 0, 1, 2),
        ("Binding Bargain", 0, 1, 3),
        ("Elemental Form", 0, 1, 6),
        ("Cure Disease", 0, 1, 2),
        ("Inflict", 0, 1, 6),
        ("Through the Hedge", 0, 2, 3),
        ("Ghost", 3, 2, 3),
        ("Possession", 1, 2, 4),
        ("Well-Prepared", 0, 1, 2),
        ("Exploit Weakness", 0, 1, 3),
        ("Sourced Magic", 0, 1, 6),
        ("Counterspell", 0, 1, 3),
        ("Prophecy", 1, 1, 4),
        ("Uncontrollable Visions", 1, 2, 4),
        ("Push", 1, 2, 3),
        ("Telepathy", 0, 1, 6),
        ("Object Reading", 1, 1, 4),
        ("Shapeshift", 0, 1, 3),
        ("Absorption", 0, 1, 2),
        ("Beseech", 0, 1, 3),
        ("Minor Regeneration", 0, 1, 2),
        ("Vampiric Thirst", 0, 1, 6),
        ("Manifest Power", 1, 2, 6),
        ("Discern Realities", 3, 1, 4),
        ("Volley", 0, 1, 3),
        ("Celebrate", 3, 1, 3),
        ("Fire Point-Blank", 1, 1, 3),
    ],
)
def test_how_many_to_pick_and_from_how_many(move, strong, weak, of):
    hero = pc()
    best, partial = (roll(hero, move, total).outcomes[0] for total in (STRONG, WEAK))
    assert (best.pick, partial.pick, len(partial.options)) == (strong, weak, of)


@pytest.mark.parametrize(
    "move",
    ["Chemical Wizardry", "Demon-Tainted", "Mania", "Well-Prepared", "Exploit Weakness", "Use Technology"],
)
def test_a_12_plus_clause_comes_on_top_of_the_10_plus(move):
    hero = pc()
    assert [[one.key for one in roll(hero, move, total).outcomes] for total in (11, 12)] == [
        ["strong"],
        ["strong", "great"],
    ]


def test_a_12_plus_on_manifest_asks_the_gm_for_a_niche_move():
    hero = pc()
    assert (roll(hero, "Manifest Power", GREAT).outcomes[0].pick, owed(hero)) == (1, ["niche-move"])


def test_grace_and_voice_of_experience_add_a_12_plus():
    hero = vampire("Grace", "Voice of Experience")
    assert "heads turn" in said(roll(hero, "Volley", GREAT))
    assert "heads turn" not in said(roll(hero, "Volley", 11))
    assert "rebounds" in said(roll(hero, DEFY, GREAT))


def test_a_prophet_asks_from_three_questions_and_discern_realities_four():
    assert len(options(roll(pc("Prophecy"), "Prophecy", STRONG))) == 7


def test_other_moves_add_questions_and_one_is_answered_on_a_miss():
    hero = Party().make("What Evil Lurks", "Hard to Pin Down")
    assert len(options(roll(hero, "Discern Realities", WEAK))) == 4 + 2 + 1
    assert "way out" in said(roll(hero, "Discern Realities", MISS))


@pytest.mark.parametrize(("total", "birds", "juryrig"), [(MISS, 3, 6), (WEAK, 3, 6), (STRONG, 3, 0)])
def test_riders_and_the_results_that_they_ride_on(total, birds, juryrig):
    hero = pc("The Birds out of the Trees", "Juryrig")
    assert len(options(roll(hero, DEFY, total, on=["Fast-talking"]))) == birds
    assert len(options(roll(hero, DEFY, total, on=["no tools"]))) == juryrig


def test_no_move_offers_its_own_options_twice_by_borrowing_them():
    def borrowed(part):
        if isinstance(part, dict):
            yield from part.get("borrow", ())
        for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
            yield from borrowed(inner)

    lenders = {move.id: set(borrowed(move.model_dump())) for move in book().moves.values()}
    assert lenders[move_id("Juryrig")] == {move_id("Manifest Power")}
    assert [move for move, named in lenders.items() if move in named] == []
