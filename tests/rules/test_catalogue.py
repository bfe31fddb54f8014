"""Every move in the book can be taken, rolled in each band, and has each of its buttons pressed."""

from collections import Counter
from pathlib import Path

import pytest

from rules.common.refusal import Refusal
from rules.engine.rolls.results import Tray
from rules.games import GAMES
from rules.packs import loading
from tests.support.playtest import Party, book

MOVES = [move for move in book().moves.values() if not book().is_borrowed(move.id)]
EVERY = [(game, move) for game in ("umf", "dw") for move in book(game).moves.values()]


def holder_of(move, game="umf"):
    """A level 10 character with the move, its choices made, and hold to spend."""
    party = Party(game)
    build = {"umf": {"gear": ["field-kit", "pistol"]}, "dw": {"playbook": "ranger", "gear": ["short-sword"]}}[game]
    hero = party.make(**build)
    party.make(**build)
    hero.act("numbers", level=10)
    if move not in hero.sheet.all_moves:
        hero.act("take_move", move=move.id)
    fallback = {"stat": "wis", "move": f"{game}/basic/volley", "spell": f"{game}/cleric/bless"}
    choices = {c.id: c.options[0].id if c.options else fallback.get(c.kind, "Ravens") for c in move.choices}
    hero.act("choose", move=move.id, choices=choices)
    for pool in {*loading.pools_named_by(move), *(pool.id for pool in move.pools), "own:Luck"}:
        if hero.sheet.counter(pool).kind != "wounds":
            hero.act("hold", id=pool, amount=500 if pool == hero.sheet.manifest.gear.coin else 5)
    if move.id == "dw/wizard/counterspell":
        hero.act("take_move", move="dw/wizard/spellbook")
    return hero


def first_answers(asks):
    return {ask.name: ask.options[0][0] if ask.options else "2" for ask in asks}


def flatten(shown):
    return [step for one in shown for step in (one, *flatten(one.options))]


def test_the_book_has_its_257_moves():
    kinds = Counter(book().path_of(move).kind for move in MOVES if not move.id.startswith("umf/special/"))
    assert (kinds["mortal"], kinds["supernatural"], kinds["common"]) == (6 + 36 + 60, 96 + 13 + 27, 9 + 7 + 3)
    assert sum(move.min_level == 6 for move in MOVES) == 54


@pytest.mark.parametrize("game", GAMES)
def test_the_official_packs_point_at_nothing_missing(game):
    files = loading.read_files(Path(__file__).parents[2] / "fixtures" / game)
    assert [fault for pack in files.values() for fault in loading.faults_in(pack, book(game))] == []


def test_every_move_has_mechanics_or_says_that_it_has_none():
    parts = ("roll", "buttons", "pools", "states", "lists", "effects", "choices", "offers")
    # These three have sums, which the tray, the session's end and the builder do.
    elsewhere = ["umf/minor/assist", "umf/minor/end-of-session", "umf/special/level-up"]
    assert [move.id for move in MOVES if any(getattr(move, part) for part in parts) == move.story_only] == elsewhere


@pytest.mark.extended
@pytest.mark.parametrize(("game", "move"), EVERY, ids=lambda one: getattr(one, "id", one))
def test_a_move_is_taken_rolled_and_used(game, move):
    hero = holder_of(move, game)
    assert move in hero.sheet.all_moves
    ready = hero.stored
    for band, total in {"miss": 3, "weak": 8, "strong": 10, "great": 12}.items() if move.roll else ():
        hero.stored = ready
        before = hero.preview(move.id)
        fields = {"answers": first_answers(before.asks), "bonus": total - 7 - sum(t.value for t in before.terms)}
        tray = rolled(hero, move, fields)
        assert tray.total == total
        assert tray.band == (band if band in before.odds else "strong") or tray.changed_by
        assert tray.outcomes[0].text
        shown = flatten(tray.outcomes)
        for option in (option for step in shown for option in step.options):
            hero.stored = ready
            answers = fields["answers"] | first_answers([ask for step in shown for ask in step.asks])
            again = rolled(hero, move, {**fields, "answers": answers, "chosen": [option.key]})
            assert option.key in [step.key for step in flatten(again.outcomes)]
    hero.stored = ready
    for key in (key for key, words in hero.steps().items() if words.startswith(f"{move.name}:")):
        hero.stored = ready
        shown = flatten([hero.game.actions["use"](step=key).preview(hero.edit())])
        answers = first_answers([ask for step in shown for ask in step.asks])
        try:
            report = hero.act("use", step=key, answers=answers, chosen=[o.key for o in shown[0].options[:1]])
        except Refusal as refusal:
            pytest.fail(f"{key}: {refusal.message}")
        assert report.text == f"used {move.name}"


def rolled(hero, move, fields):
    return Tray.model_validate(hero.act("roll", move=move.id, faces=[3, 4], **fields).data["tray"])
