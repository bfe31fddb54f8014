"""What each game's forms begin with. It is data, in fixtures/GAME/homebrew.yaml."""

from functools import cache
from typing import Any

from rules.packs import official, yaml_text
from rules.packs.schema.base import Data
from rules.packs.schema.moves import Path


class Starter(Data):
    name: str
    note: str
    fields: dict[str, Any]


class Kit(Data):
    home: Path  # of a move with no other; made when it is first needed, unless it is official
    shown: list[str]  # of the fields that only some games use
    tags_hint: str
    summary_hint: str = ""  # for a playbook
    blank: dict[str, dict[str, Any]]  # by section: the fields of a new form
    starters: dict[str, Starter]


@cache
def kit(game: str) -> Kit:
    return Kit.model_validate(yaml_text.load((official.FOLDER / game / official.HOMEBREW).read_bytes()))
