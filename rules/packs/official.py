"""Where the games that come with UMF are kept, and their manifests."""

from functools import cache
from pathlib import Path

from rules.packs import yaml_text
from rules.packs.schema.manifest import Manifest

MANIFEST, DEMO, HOMEBREW = "game.yaml", "demo.yaml", "homebrew.yaml"
# The files in a game's folder that hold no rules.
NOT_PACKS = (MANIFEST, DEMO, HOMEBREW)

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the fixtures inside the package; a clone keeps them beside it.
FOLDER = (_PACKAGE if (_PACKAGE / "fixtures").is_dir() else _PACKAGE.parent) / "fixtures"


@cache
def manifest_of(game: str) -> Manifest:
    return Manifest.model_validate(yaml_text.load((FOLDER / game / MANIFEST).read_bytes()))


def manifests() -> list[Manifest]:
    """Every game's, in the order that they are offered."""
    found = (manifest_of(file.parent.name) for file in FOLDER.glob(f"*/{MANIFEST}"))
    return sorted(found, key=lambda manifest: (manifest.order, manifest.id))
