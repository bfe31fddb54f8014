"""Undo compares a sheet's row with its record, so a row that a release stored must be stored just so today."""

import json
import lzma
import sqlite3
from contextlib import closing

from rules.games import GAMES
from tests.hosting.releases.kept import each_release

SHEETS = "SELECT game, state FROM characters_character JOIN campaigns_campaign AS c ON c.id = campaign_id"


def rows_on(state):
    parts = ((name, part) for name, part in state.items() if isinstance(part, dict))
    return {(name, key): row for name, part in parts for key, row in part.items() if isinstance(row, dict)}


@each_release
def test_a_field_added_to_a_sheets_row_is_left_out_until_it_is_set(release, tmp_path):
    (tmp_path / "old").write_bytes(lzma.decompress((release / "umf.sqlite3.xz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / "old")) as database:
        sheets = [(game, json.loads(state)) for game, state in database.execute(SHEETS)]
    # A GM's own game has the same state as the others that a manifest runs.
    sheets = [(game, state) for game, state in sheets if game in list(GAMES)]
    assert {game for game, state in sheets if rows_on(state)} >= {"umf", "kult"}
    for game, state in sheets:
        assert rows_on(GAMES[game].load(state).model_dump(mode="json")) == rows_on(state), "Use added_field."


def test_so_is_one_added_to_a_waiting_threat():
    state = {"threats": {"a": {"order": 1, "move": "kult/player/avoid-harm", "modifier": 0, "harm": 2}}}
    state["threats"]["a"]["ignores_armor"] = False
    assert rows_on(GAMES["kult"].load(state).model_dump(mode="json")) == rows_on(state)
