"""Any action, then undo, leaves the sheet as it was: seeded random play over the whole book."""

from random import Random
from typing import get_args

import pytest

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from characters.models import Character
from characters.queries import member
from rules.common.refusal import Refusal
from rules.engine.operations import steps
from rules.engine.rolls.plan import Plan
from rules.games import GAMES
from rules.games.generic.creation import Adjustable
from tests.support.cast import act, make
from tests.support.playtest import book
from tests.support.tiers import seeds

ACTIONS = GAMES["umf"].actions


def answers_to(shown, rng):
    found = {ask.name: rng.choice(ask.options)[0] if ask.options else "2" for ask in shown.asks}
    return found | {name: answer for option in shown.options for name, answer in answers_to(option, rng).items()}


def some_action(found, rng):
    """Fields for every type of action, with what is really on this sheet."""
    sheet, state = found.sheet, found.state

    def one(things):
        return rng.choice(sorted(things) or ["gone"])

    amount, stat = rng.randint(-3, 9), one(state.scores)
    move = one(move.id for move in sheet.all_moves if move.roll)
    toggles = [
        t.key for t in Plan(found.preview_edit(), ACTIONS["roll"](move=move)).tray().toggles if rng.random() < 0.5
    ]
    nodes = [n for c in sheet.counters for n in steps.menu(sheet, c.id)]
    step = one(n.key for n in [*nodes, *(n for m in sheet.all_moves for n in steps.buttons(sheet, m))])
    shown = ACTIONS["use"](step=step).preview(found.preview_edit())
    return {
        "roll": {"move": move, "toggles": toggles, "chosen": ["weak:0", "strong:1"]},
        "use": {"step": step, "chosen": [o.key for o in shown.options[:1]], "answers": answers_to(shown, rng)},
        "damage": {"amount": abs(amount) * 2},
        **{kind: {"amount": amount} for kind in ("heal", "forward", "ongoing")},
        "xp": {"amount": amount + 5},
        "hold": {"id": one([*(c.id for c in sheet.counters), "own:Luck"]), "amount": amount},
        "debility": {"name": one(sheet.debilities), "marked": amount > 2},
        "end_bonus": {"key": one(state.boons)},
        "state": {"id": one(book().states), "on": amount > 0},
        "dismiss_card": {"key": one(state.cards)},
        "time": {"event": one(["waking", "sunset", "fight_end"])},
        "dice": {"dice": "2d6"},
        "describe": {"details": {"eyes": one(["Tired", "Warm", ""])}},
        "play_now": {},
        "add_line": {"list": "talents", "text": "Take a Punch"},
        "edit_line": {"key": one(state.lines), "text": one(["", "Eat Junk"])},
        "write_spell": {"name": "Hex"},
        "drop_spell": {"key": one(state.own_spells)},
        "take_gear": {"item": one(book().gear)},
        "write_gear": {"name": "Crowbar", "max_uses": abs(amount), "key": rng.choice([None, one(state.gear)])},
        "count_gear": {"key": one(state.gear), "what": "uses", "amount": -1},
        **{kind: {"key": one(state.gear)} for kind in ("carry_gear", "drop_gear")},
        "take_move": {"move": one(book().moves)},
        "choose": {"move": "umf/basic/manifest-power", "choices": {"manifest": stat}, "note": "Hums"},
        **{kind: {"move": one(sheet.moves)} for kind in ("drop_move", "approve_move")},
        "playbook": {"playbook": one(book().playbooks)},
        "background": {"background": one(["Chef", "boxer", "law-enforcement"])},
        "swap_scores": {"first": stat, "second": "con"},
        "edge": {"edge": one(["damage", "talent"]), "talent": "Spot a Fake"},
        "numbers": {"scores": {stat: rng.randint(3, 18)}, "adjustments": {"max_hp": amount}},
        "nudge_number": {"number": one(get_args(Adjustable)), "amount": amount},
        "kit": {"option": "shield"},
        "prepare_spells": {"move": "dw/cleric/commune", "spells": ["umf/cleric/bless"]},
        "level_up": {"score": stat, "moves": [one(book().moves)]},
        "retire": {"retired": False},
        "session_answer": {"yes": True},
    }


def stored():
    return dict(Character.objects.values_list("id", "state"))


def test_the_generator_knows_every_action(gm):
    assert some_action(member(gm, make(gm)), Random(0)).keys() == ACTIONS.keys()


@pytest.mark.parametrize("seed", seeds(8))
def test_any_action_then_undo_leaves_the_party_as_it_was(gm, seed):
    rng = Random(seed)
    takeable = [move.id for move in book().moves.values() if book().path_of(move).kind in ("mortal", "supernatural")]
    hero = make(gm, *rng.sample(takeable, 14), gear=["field-kit", "pistol"])
    make(gm, "Data Spider", name="Ally")
    done = 0
    for _ in range(60):
        options = some_action(member(gm, hero), rng)
        kind = rng.choice([*options, *["roll", "use", "damage"] * 8])
        before = stored()
        try:
            entry = act(gm, hero, kind, **options[kind])
        except Refusal:
            assert stored() == before
            continue
        perform(gm, Undo(entry=entry.id))
        assert stored() == before, (kind, options[kind])
        act(gm, hero, kind, **options[kind])
        done += 1
    assert done > 30
