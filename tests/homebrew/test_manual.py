import re
from pathlib import Path
from typing import get_args

import pytest

from campaigns import seats
from rules.engine import formula, packs
from rules.engine.schema.base import Event
from rules.engine.schema.deeds import Deed
from rules.engine.schema.effects import Effect
from rules.engine.schema.moves import Move
from rules.engine.schema.pack import SECTIONS
from tests.homebrew.verbs import upload

MANUAL = (Path(__file__).parents[2] / "docs" / "homebrew.md").read_text()
EXAMPLES = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)


def tags(union, field):
    return [tag for kind in get_args(get_args(union)[0]) for tag in get_args(kind.model_fields[field].annotation)]


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("Sections", SECTIONS),
        ("A move", Move.model_fields.keys() - {"id", "name"}),
        ("Deeds", tags(Deed, "do")),
        ("Effects", [*tags(Effect, "effect"), *get_args(Event)]),
        ("Formulas", [*formula.NUMBERS, *formula.FUNCTIONS]),
    ],
)
def test_the_manual_names_everything_in_the_format(heading, names):
    section = MANUAL.partition(f"### {heading}\n")[2].partition("\n### ")[0]
    assert [name for name in names if not re.search(rf"`{name}[`(]", section)] == []


def test_the_manuals_examples_upload(db, browser_of):
    games = [packs.read(example.encode()).game for example in EXAMPLES]
    assert games == ["umf", "kult"]
    for game, example in zip(games, EXAMPLES, strict=True):
        gm = seats.start_campaign("Examples", game)
        response = upload(browser_of(gm), gm.campaign, example.encode())
        assert response.status_code == 200, response.text
