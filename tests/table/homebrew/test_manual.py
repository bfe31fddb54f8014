import re
from pathlib import Path
from typing import get_args

import pytest

from rules.engine import formula
from rules.packs import loading
from rules.packs.schema.base import Event
from rules.packs.schema.effects import Effect
from rules.packs.schema.moves import Move
from rules.packs.schema.operations import Operation
from rules.packs.schema.pack import SECTIONS
from tests.support import cast
from tests.table.homebrew.verbs import upload

MANUAL = (Path(__file__).parents[3] / "docs/reference/packs.md").read_text()
EXAMPLES = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)


def tags(union, field):
    return [tag for kind in get_args(get_args(union)[0]) for tag in get_args(kind.model_fields[field].annotation)]


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("Sections", SECTIONS),
        ("A move", Move.model_fields.keys() - {"id", "name"}),
        ("Operations", tags(Operation, "do")),
        ("Effects", [*tags(Effect, "effect"), *get_args(Event)]),
        ("Formulas", [*formula.NUMBERS, *formula.FUNCTIONS]),
    ],
)
def test_the_manual_names_everything_in_the_format(heading, names):
    section = MANUAL.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    assert [name for name in names if not re.search(rf"`{name}[`(]", section)] == []


def test_the_manuals_examples_upload(db, browser_of):
    games = [loading.read(example.encode()).game for example in EXAMPLES]
    assert games == ["umf", "kult", "umf"]
    for game, example in zip(games, EXAMPLES, strict=True):
        gm = cast.gm(game, "Examples")
        response = upload(browser_of(gm), gm.campaign, example.encode())
        assert response.status_code == 200, response.text
