"""An NPC's fields, declared once. Editing, search, merging, the page, the API and every file format read `FIELDS`.

The name and the look, which a reveal shares, are on the Subject. Everything here is on the Profile, for the GM alone.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, TypeVar, cast

from django.db import models
from pydantic import AfterValidator, BaseModel, JsonValue, create_model

from campaigns.models import Profile
from rules.common.inputs import Count, Line, Name, Prose
from rules.engine.dice import DamageDice

Shape = TypeVar("Shape", bound=BaseModel)

MAX_BLOCK = 20_000
MAX_TAGS = 500
# Merges may grow a field to this many characters, and an import takes as many.
MAX_MERGED = 1_000_000


def _storable(block: dict[str, JsonValue], most: int = MAX_BLOCK) -> dict[str, JsonValue]:
    text = json.dumps(block, allow_nan=False)
    if len(text) > most or "\\u0000" in text:
        raise ValueError(f"Keep a stat block to {most:,} characters of plain text and numbers.")
    return block


Block = Annotated[dict[str, JsonValue], AfterValidator(_storable)]
MergedBlock = Annotated[dict[str, Any], AfterValidator(lambda block: _storable(block, MAX_MERGED))]


def fill_blank(kept: Any, other: Any) -> Any:
    return kept or other


def join_lines(kept: str, other: str) -> str:
    return "\n".join(dict.fromkeys(kept.splitlines() + other.splitlines()))


def join_paragraphs(kept: str, other: str) -> str:
    return "\n\n".join(filter(None, (kept, other)))


def join_tags(kept: str, other: str) -> str:
    joined = Profile(tags=kept)
    for tag in Profile(tags=other).tag_list:
        if tag not in joined.tag_list and len(joined.tags) + len(", ") + len(tag) <= MAX_TAGS:
            joined.tags = ", ".join([*joined.tag_list, tag])
    return joined.tags


def join_keys(kept: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    return other | kept


@dataclass(frozen=True)
class ProfileField:
    """One column of Profile: a text, a whole number or a yes-or-no."""

    name: str
    # It heads the field on the page, in a spreadsheet and in a vault.
    label: str
    # The type that a person or a program may send.
    type: Any
    _: KW_ONLY
    hint: str = ""
    # An import also takes these headings, the best first, without case, spaces or marks.
    headings: str = ""
    # With `fill_blank`, a text that finds its place taken goes into the notes.
    merge: Callable[[Any, Any], Any] = fill_blank
    # Only texts are searched.
    searched: bool = True
    # The page draws a plain control for it, unless a template has one of its own.
    own_control: bool = False
    in_api: bool = True

    @property
    def column(self) -> "models.Field[Any, Any]":
        return cast("models.Field[Any, Any]", Profile._meta.get_field(self.name))

    @property
    def default(self) -> Any:
        return self.column.get_default()

    @property
    def is_text(self) -> bool:
        return isinstance(self.column, models.CharField | models.TextField)

    @property
    def is_long(self) -> bool:
        return isinstance(self.column, models.TextField)

    @property
    def is_flag(self) -> bool:
        return isinstance(self.column, models.BooleanField)


FIELDS = (
    ProfileField("role", "Role", Line, headings="job occupation"),
    ProfileField("impulse", "Impulse", Line, headings="instinct motive motivation wants"),
    ProfileField("moves", "Moves", Prose, hint="One a line.", headings="move", merge=join_lines),
    ProfileField("status", "Status", Name, hint="Missing, dead, in hiding…"),
    ProfileField("tags", "Tags", Line, hint="With commas between.", headings="tag", merge=join_tags),
    ProfileField("notes", "Notes", Prose, headings="gmnotes note biography bio", merge=join_paragraphs),
    ProfileField("hp", "HP", Count, headings="currenthp hitpoints health", own_control=True),
    ProfileField("hp_max", "Max HP", Count, headings="hpmax maximumhp", own_control=True),
    ProfileField("armor", "Armor", Count, headings="armour", own_control=True),
    ProfileField("damage", "Damage", DamageDice, headings="dmg", searched=False, own_control=True),
    ProfileField("piercing", "Piercing", Count, own_control=True),
    ProfileField("in_scene", "In scene", bool, own_control=True),
    ProfileField("block", "Stat block", Block, merge=join_keys, own_control=True),
)

# HP and its maximum are set together, through `creation.Health`. Each of these is set by itself.
SINGLE_FIELDS = tuple(field for field in FIELDS if field.name not in ("hp", "hp_max"))
TEXT_FIELDS = tuple(field for field in FIELDS if field.is_text)


def with_fields(fields: Mapping[str, Any]) -> Callable[[type[Shape]], type[Shape]]:
    """A class decorator that adds these fields, each a type and a default, to a pydantic model."""

    def extend(shape: type[Shape]) -> type[Shape]:
        return create_model(
            shape.__name__, __base__=shape, __doc__=shape.__doc__, __module__=shape.__module__, **fields
        )

    return extend
