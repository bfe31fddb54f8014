"""The pack format as a JSON Schema, with which an editor completes and checks a file as it is typed."""

from functools import cache
from typing import Any

from rules.packs.schema.game_file import GameFile

# These may be written short, as one plain value.
_SHORT_FORMS = {"Row": ["string", "integer"], "ConceptMove": ["string"]}


@cache
def json_schema() -> dict[str, Any]:
    """One schema for homebrew and for whole games, which differ only in `manifest`."""
    schema = GameFile.model_json_schema()
    for name, types in _SHORT_FORMS.items():
        schema["$defs"][name] = {"anyOf": [{"type": types}, schema["$defs"][name]]}
    heading = {"title": "A UMF rule pack", "description": "Homebrew, or with a manifest a whole game."}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, **heading, "required": ["game"]}
