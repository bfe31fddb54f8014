"""Every move and spell with a sum has a test.

A move has one if a test in this folder is named `test_<the move>_...`, or has a row for it under the argument `move`.
A move that rolls also needs its row in `test_each_result`. `HELD` names the tests elsewhere that leave nothing to add.
"""

import inspect
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from rules.engine import formula
from rules.packs.schema.base import Requirement
from rules.packs.schema.effects import Note
from rules.packs.schema.operations import Step
from tests.support.playtest import book

# The engine does these sums, so their data shows none.
IN_THE_ENGINE = {"Assist", "End of Session", "Level Up"}
HELD = {
    "test_modifiers::test_a_bonus_that_depends_on_the_story_counts_only_when_switched_on": [
        *("Air of Authority", "Facade", "Tactician", "Stoic", "For a Cause", "Tricked Out Lab", "Temporary Polymath"),
        *("Reputation", "Sport", "School of Hard Knocks", "Elemental Immunity", "Empathic", "Courted"),
        "Vampire Survivor",
    ],
    "test_modifiers::test_upgrades_make_a_bonus_2": ["Community Icon", "Voice of Experience"],
    "test_options::test_other_moves_add_questions_and_one_is_answered_on_a_miss": ["Hard to Pin Down"],
    "test_time::test_xp_from_the_story": ["Size Them Up", "Sea of Spirits"],
    "test_pools::test_a_bloodline_move_costs_1_blood_unless_you_are_terrifying": [
        *("Celerity", "Spider Climb", "Bend Bars", "Read Mind", "Dominate", "Terrifying"),
    ],
    "test_pools::test_a_packmate_gains_two_moves_and_loses_them_with_no_pick_to_show": ["Packmate"],
    "test_damage::test_natural_weapons_come_with_the_shape_and_a_precise_one_may_use_dex": ["Vamp Out"],
    "test_harm::test_returning_from_the_abyss_gives_up_that_move": ["Look into the Abyss"],
    "test_harm::test_the_primed_return_on_any_result_and_the_scarred_on_9_or_less": ["Primed"],
    "test_taking_moves::test_a_move_that_is_traded_in_leaves_a_pick": ["Broken Seeming"],
    "test_dice_and_results::test_a_consequence_is_cancelled_by_charge_blood_or_full_protean": ["Full Protean"],
    "test_choices_and_lists::test_one_move_widens_anothers_choice": [
        *("Basic Self-Improvement", "Improved Self-Improvement"),
    ],
}


def has_sums(part):
    """Whether anything in it changes a sheet or a roll. Words, notes and lists to pick from don't."""
    if isinstance(part, Step):
        return bool(part.do) or any(map(has_sums, part.options))
    if hasattr(part, "effect"):
        steps = [*getattr(part, "options", ()), *([part.then] if hasattr(part, "then") else ())]
        worded = isinstance(part, Note) or part.effect in ("rider", "options", "dying", "grant")
        return any(map(has_sums, steps)) if worded else True
    return any(map(has_sums, part.children()))


def moves_asked_about(part):
    """The moves that change this one's sums, as Voice of Experience changes School of Hard Knocks."""
    found = {name for written in part.formulas() for used in formula.mentions(written) for name in used if "/" in name}
    return found.union(*(moves_asked_about(one) for one in part.children() if not isinstance(one, Requirement)))


@cache
def upgrades():
    return set().union(*map(moves_asked_about, book().moves.values()))


def has_more_sums_than_its_row(move):
    if move.name in IN_THE_ENGINE or move.id in upgrades():
        return True
    outcomes = [step for name in ("strong", "weak", "miss") if (step := getattr(move.roll, name, None))]
    great = [move.roll.great] if move.roll and move.roll.great else []
    parts = [*move.options, *move.buttons, *move.effects, *move.pools, *great]
    return any(map(has_sums, [*parts, *(o for step in outcomes for o in step.options)]))


def own_tests():
    for file in sorted(Path(__file__).parent.glob("test_*.py")):
        module = import_module(f"{__package__}.{file.stem}")
        yield from ((name, test) for name, test in vars(module).items() if name.startswith("test_"))


def rows(test, argument):
    for mark in getattr(test, "pytestmark", ()):
        if mark.name == "parametrize" and argument == mark.args[0]:
            yield from mark.args[1]
        elif mark.name == "parametrize" and argument == mark.args[0][0]:
            yield from (getattr(one, "values", one)[0] for one in mark.args[1])


def untested(moves):
    tests = list(own_tests())
    with_results = {move for name, test in tests if name == "test_each_result" for move in rows(test, "move")}
    played = {move for name, test in tests if name != "test_each_result" for move in rows(test, "move")}
    played.update(*HELD.values())
    # Where one move's name is the start of another's, a test belongs to the longer.
    slugs = {"test_" + re.sub(r"\W+", "_", move.name.lower().replace("'", "")) + "_": move.name for move in moves}
    for name, _ in tests:
        played.add(slugs.get(max((slug for slug in slugs if name.startswith(slug)), key=len, default="")))
    return [
        move.name
        for move in moves
        if (move.roll and move.name not in with_results)
        or (has_more_sums_than_its_row(move) and move.name not in played)
    ]


def test_every_move_with_a_sum_has_a_test():
    assert untested([move for move in book().moves.values() if not book().is_borrowed(move.id)]) == []


@pytest.mark.parametrize("like", ["umf/genius/investigate", "umf/dedicated/stoic", "umf/angelic/nomen"])
def test_a_new_move_with_a_roll_a_bonus_or_a_cost_is_found(like):
    assert untested([book().moves[like].model_copy(update={"name": "Second Wind"})]) == ["Second Wind"]


@pytest.mark.parametrize(("where", "moves"), HELD.items())
def test_a_test_elsewhere_plays_the_moves_that_it_is_said_to(where, moves):
    module, name = where.split("::")
    source = inspect.getsource(getattr(import_module(f"tests.rules.book.{module}"), name))
    assert [move for move in moves if f'"{move}"' not in source] == []


def test_every_spell_with_a_sum_has_a_test():
    played = {f"umf/{spell}" for _, test in own_tests() for spell in rows(test, "spell")}
    summed = {one.id for one in book().spells.values() if one.heals or one.damage or one.do or one.effects}
    assert summed == played
