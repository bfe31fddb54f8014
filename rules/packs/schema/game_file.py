"""A whole game in one file: a pack with its manifest. What a small game can do without is left out of it."""

from pydantic import Field

from rules.packs.schema import mechanics
from rules.packs.schema.base import Band, Label, Slug
from rules.packs.schema.manifest import Manifest
from rules.packs.schema.pack import Pack


class OwnManifest(Manifest):
    """A manifest as a GM writes it. `rules.games.own.defaults` works out what it leaves out."""

    id: Slug = ""
    name: Label = Field(min_length=1, max_length=120)
    stats: dict[Slug, mechanics.Stat] = Field(min_length=1, max_length=12)
    debilities: dict[Slug, list[Slug]] = Field({}, max_length=12)
    steps: list[mechanics.BuildStep] = Field([], max_length=12)
    bands: dict[Band, Label] = {}
    band_names: dict[Band, Label] = {}


class GameFile(Pack):
    """A whole game."""

    manifest: OwnManifest


class OwnRules(Pack):
    """The rules of a GM's own game. Two campaigns may give theirs the same id, so it is looked up by another."""

    stored_as: str
