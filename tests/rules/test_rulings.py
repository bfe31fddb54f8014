"""The manual's list of what is left to the table is the moves' own."""

import re
from pathlib import Path

from tests.support.playtest import book


def test_the_rulings_list_every_move_that_leaves_something_to_the_table():
    page = (Path(__file__).parents[2] / "docs/reference/rulings.md").read_text()
    section = page.partition("## Left to the table")[2].partition("\n## ")[0]
    listed = set(re.findall(r"^\| ([^|]+) \|", section, re.MULTILINE)) - {"Move"}
    assert listed == {move.name for move in book().moves.values() if move.table}
    assert listed
