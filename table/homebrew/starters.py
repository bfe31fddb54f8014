"""What each game's forms begin with. It is data, in fixtures/GAME/homebrew.yaml."""

from functools import cache
from typing import Any

from rules.games import GAMES
from rules.packs import official, yaml_text
from rules.packs.schema.base import Data
from rules.packs.schema.manifest import Manifest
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


def kit(game: str) -> Kit:
    return _bundled(game) if game in GAMES else _plain(GAMES[game].manifest)


def _plain(manifest: Manifest) -> Kit:
    """The kit of a GM's own game."""
    gear = [name for name in ("piercing", "armor_bonus", "weight") if name in manifest.gear_numbers]
    ranges = ", ".join([*manifest.gear.melee, *manifest.gear.ranged])
    return Kit(
        home=Path(id="homebrew/moves", name="Homebrew", text="Moves that this table wrote for itself."),
        shown=["damage", "heal", "attack", "build", "damage_die", *gear],
        tags_hint=f"With commas between. A range makes it a weapon: {ranges}." if ranges else "With commas between.",
        blank={"playbooks": {"base_hp": 8}, "tables": {"group": "Homebrew"}},
        starters={},
    )


@cache
def _bundled(game: str) -> Kit:
    return Kit.model_validate(yaml_text.load((official.FOLDER / game / official.HOMEBREW).read_bytes()))
