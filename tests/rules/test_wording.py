from typing import get_args

import pytest

from rules.engine.wording import operations
from rules.engine.wording.effects import EffectWords
from rules.engine.wording.hints import hint
from rules.engine.wording.moves import Wording
from rules.games import GAMES
from rules.packs.schema.base import Event
from rules.packs.schema.moves import Move
from tests.support.playtest import Party, book, move_id

VOLLEY, STOIC = "umf/basic/volley", "umf/dedicated/stoic"


def homebrew(**fields):
    return Wording(Move.model_validate({"id": "homebrew/x/y", "name": "Y", **fields}), book(), GAMES["umf"])


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("2d6 + level - 1", "2d6 + your level − 1"),
        ("level - (wis - 1)", "your level − WIS + 1"),
        ("-(level + 1)", "−(your level + 1)"),
        ("max(con, wis) + 1", "CON or WIS (whichever is higher) + 1"),
        ("max(0, dice(1, base_hp) + con)", "a die with as many sides as your base HP + CON"),
        ("dice(half(level), 6)", "as many d6 as half your level (rounded up)"),
        ("2 * (level + wis)", "twice (your level + WIS)"),
        ("max(1, level + wis)", "your level + WIS, at least 1"),
        ("min(held('blood'), 3)", "your Blood, 3 at most"),
        ("3 if level >= 6 else 2", "2, or 3 if your level is at least 6"),
        (f"1 + has('{VOLLEY}')", "1, or 2 with Volley"),
        (f"1 - has('{VOLLEY}')", "1, or 0 with Volley"),
        (f"1 + has('{VOLLEY}') + has('{STOIC}')", "1, plus 1 for each of Volley and Stoic"),
        (f"wis + 2 * has('{VOLLEY}')", "WIS, plus 2 if you have Volley"),
        (f"not has('{VOLLEY}')", "1 if you lack Volley"),
        (
            "2 if toggled('Terrain helps') and not tagged('messy') else 1",
            "1, or 2 if “Terrain helps” is on and your weapon isn’t tagged messy",
        ),
        (f"not (has('{VOLLEY}') and held('blood') >= 5)", "1 if you lack Volley or your Blood is under 5"),
    ],
)
def test_an_amount_in_words(formula, said):
    assert str(homebrew().amount(formula)) == said


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ({"effect": "bonus", "moves": [VOLLEY], "when": "in the dark"}, "In the dark: +1 to Volley."),
        ({"effect": "bonus", "amount": -2, "stats": ["str", "dex"]}, "−2 to STR or DEX rolls."),
        ({"effect": "bonus", "amount": "wis", "attack": "melee"}, "A bonus equal to WIS, to melee attacks."),
        (
            {"effect": "bonus", "when": "Pushing", "if": f"has('{STOIC}')", "do": [{"do": "hurt", "amount": "1d4"}]},
            "Pushing: +1 to every roll, if you have Stoic; lose 1d4 HP.",
        ),
        ({"effect": "armor", "amount": 2, "sure": True}, "+2 armor, which nothing pierces or ignores."),
        ({"effect": "damage", "amount": "1d6", "bands": ["strong"]}, "+1d6 damage with any attack, on a 10+."),
        ({"effect": "stat", "use": "wis", "moves": [VOLLEY]}, "You may use WIS for Volley."),
        ({"effect": "result", "bands": ["miss"], "to": "weak"}, "A 6− with any roll counts as a 7–9."),
        ({"effect": "guard", "takes": "half(harm)"}, "From a hit, after armor, you take half the damage, rounded up."),
        ({"effect": "hook", "event": "sunset", "do": [{"do": "xp"}]}, "When the sun sets: +1 XP."),
        ({"effect": "grant", "move": STOIC}, "You have Stoic too, for no pick."),
        (
            {"effect": "weapon", "name": "Claws", "tags": ["hand"], "damage": 1},
            "You are armed with Claws: hand, +1 damage.",
        ),
    ],
)
def test_homebrew_says_what_its_effects_do(effect, said):
    assert [one.sentence for one in homebrew(effects=[effect]).effects()] == [said]


@pytest.mark.parametrize("game", GAMES)
def test_every_official_effect_has_words(game):
    for move in book(game).moves.values():
        words = EffectWords(Wording(move, book(game), GAMES[game]), GAMES[game].stats, GAMES[game].manifest.bands)
        for effect in [*move.effects, *(one for pool in move.pools for one in pool.effects)]:
            sentence = words.describe(effect).sentence
            assert len(sentence) > len(getattr(effect, "when", "")) + 5, move.id
            assert not {"_", "{"} & set(sentence), sentence


def test_every_event_has_words():
    assert set(operations.EVENTS) == set(get_args(Event))


def test_a_sheet_and_the_reference_differ_only_in_working_the_sum_out():
    wording = homebrew(buttons=[{"do": [{"do": "heal", "amount": "2d6 + level"}, {"do": "mark"}]}])
    done = wording.move.buttons[0].do
    assert wording.sums(done) == "heal 2d6 + your level · mark a debility"
    assert hint(Party().make().sheet, done, book().move(move_id("Volley"))) == "heal 2d6+1, mark a debility"
