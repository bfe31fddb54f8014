"""Which rules make a change of HP redraw the whole sheet."""

import pytest

from rules.engine.character.state import Taken
from rules.engine.character.tallies import only_tallies_differ
from rules.games import GAMES
from rules.packs.catalogue import Catalogue
from rules.packs.schema.pack import Pack
from tests.support.playtest import book

LENDER = {"id": "homebrew/x/lender", "name": "Lender", "options": [{"text": "Gasp", "if": "hp < 3"}]}


@pytest.mark.parametrize(
    ("fields", "reads_hp"),
    [
        ({"effects": [{"effect": "bonus", "if": "hp < 5"}]}, True),
        ({"pools": [{"id": "spite", "name": "Spite", "cap": "max_hp - hp"}]}, True),
        ({"buttons": [{"text": "Copy", "pick": 1, "borrow": [LENDER["id"]]}]}, True),
        ({"text": "Lose 2 hp.", "effects": [{"effect": "bonus", "amount": "max_hp - base_hp"}]}, False),
        ({"effects": [{"effect": "hook", "event": "damaged", "if": "hp < 5", "prompt": "Flee?"}]}, False),
    ],
)
def test_only_a_formula_that_reads_hp_makes_hp_more_than_a_tally(fields, reads_hp):
    moves = [{"id": "homebrew/x/mine", "name": "Mine", **fields}, LENDER]
    pack = Pack(game="umf", paths=[{"id": "homebrew/x", "name": "X"}], moves=moves)
    state = GAMES["umf"].load({"moves": {"homebrew/x/mine": Taken(free=True).model_dump()}})
    before = GAMES["umf"].sheet(state, Catalogue(*book().packs, pack), {})
    assert only_tallies_differ(before, state.model_copy(update={"damage": 2})) is not reads_hp
