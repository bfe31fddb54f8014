"""Where the games that come with UMF are kept, and their manifests."""

from pathlib import Path

from rules.packs import yaml_text
from rules.packs.schema.manifest import Manifest

MANIFEST = "game.yaml"

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the fixtures inside the package; a clone keeps them beside it.
FOLDER = (_PACKAGE if (_PACKAGE / "fixtures").is_dir() else _PACKAGE.parent) / "fixtures"


def manifest_of(game: str) -> Manifest:
    return Manifest.model_validate(yaml_text.load((FOLDER / game / MANIFEST).read_bytes()))
