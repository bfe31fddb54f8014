"""Reading packs from YAML, and finding what is wrong with them."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.engine import formula
from rules.packs import official, yaml_text
from rules.packs.catalogue import Catalogue
from rules.packs.schema.moves import Move
from rules.packs.schema.pack import SECTIONS, Pack
from rules.packs.schema.prep import Actor
from rules.packs.schema.threats import StockThreat
from rules.packs.yaml_text import BadPack as BadPack

P = TypeVar("P", bound=Pack)

FORMAT_VERSION = 1
MAX_RULES = 2000
TWICE = "used more than once"

_FORMULAS = {"only_if", "amount", "pick", "adds", "cap", "start", "count", "size", "takes", "max_level"}
_FORMULAS |= {"damage", "piercing", "weight", "share", "budget", "times", "maximized"}
# A field of this name points at a rule of that kind, wherever it stands.
_POINTERS = {"move": "move", "moves": "move", "borrow": "move", "signature": "move", "paths": "path"}
_POINTERS |= {"pool": "pool", "into": "pool", "state": "state", "chosen": "choice", "tags_from": "choice"}
_POINTERS |= {"tables": "table", "less_chosen": "choice", "gift": "pool"}
_POINTERS |= {"replaces": "move", "spell": "spell", "items": "gear"}
_PLAIN = {
    "missing": "this needs filling in",
    "extra_forbidden": "there is no such field",
    "string_too_short": "this needs filling in",
    "too_short": "this needs filling in",
    "int_parsing": "use a whole number",
    "int_type": "use a whole number",
    "list_type": "this should be a list",
    "tuple_type": "this should be a list",
    "string_type": "this should be text; put it in quotes",
    "bool_parsing": "use true or false",
    "bool_type": "use true or false",
    "int_from_float": "use a whole number",
    "dict_type": "this should be a set of names, each with a colon and its value",
}
# The first field of an entry, by what holds it.
_FIRST_FIELDS = {"stats": "label", "do": "do", "effects": "effect", "playbooks": "id", "paths": "id", "moves": "id"}
_LIMITS = {
    "greater_than_equal": "use {ge} or more",
    "less_than_equal": "use {le} or less",
    "string_too_long": "keep this to {max_length} characters",
    "too_long": "keep this to {max_length} entries",
    "literal_error": "use {expected}",
    "union_tag_invalid": "there is no such kind as “{tag}”; use one of {expected_tags}",
    "union_tag_not_found": "say what kind this is, with {discriminator}",
}
# Where a value may be of two types, pydantic puts the name of each that it tried among the fields.
_TYPE_NAME = re.compile(r"(constrained-)?(int|str)|.*\[.*")
_NEARLY_A_NUMBER = re.compile(r"(?:([−–])|1?[dD])(\d{1,3})")
_LOOK_UPS = {"has": "move", "held": "pool", "cap": "pool", "state": "state"}


def pack_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*.y*ml") if not _holds_no_rules(file))


def _holds_no_rules(file: Path) -> bool:
    return file.name in official.NOT_PACKS and file.resolve().parent.parent == official.FOLDER


def read_files(path: Path) -> dict[str, Pack]:
    """Each file at or under `path`, by name."""
    packs, faults = {}, []
    for file in pack_files(path):
        try:
            with file.open("rb") as opened:
                packs[str(file)] = read(opened.read(yaml_text.MAX_BYTES + 1))
        except OSError as error:
            faults.append(f"{file}: {error.strerror}")
        except BadPack as error:
            faults += [f"{file}: {fault}" for fault in error.faults]
    if faults:
        raise BadPack(faults)
    return packs


def read(written: bytes) -> Pack:
    return validate(yaml_text.load(written))


def as_data(pack: Pack) -> dict[str, Any]:
    return {"format_version": FORMAT_VERSION, **pack.as_data()}


def validate(data: Any) -> Pack:
    if isinstance(data, dict) and "manifest" in data:
        raise BadPack(["This is a whole game, not homebrew. Start a campaign with it from the home page."])
    return validate_as(Pack, data)


def validate_as(shape: type[P], data: Any) -> P:
    if not isinstance(data, dict):
        raise BadPack(["This isn't a rule pack. One starts with a line such as “game: umf”."])
    if isinstance(version := data.get("format_version"), int) and version > FORMAT_VERSION:
        newer = f"format_version: this pack is in format {version}, and this server reads up to {FORMAT_VERSION}."
        raise BadPack([f"{newer} Update UMF to open it."])
    if sum(len(rules) for rules in data.values() if isinstance(rules, list)) > MAX_RULES:
        raise BadPack([f"A pack may hold {MAX_RULES:,} rules."], 413)
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        # A field that takes a number or a text fails as both, and only the more telling fault is worth reading.
        faults: dict[str, Any] = {}
        for fault in error.errors():
            place = _place(data, fault["loc"])
            if place not in faults or faults[place]["type"] == "int_parsing":
                faults[place] = fault
        raise BadPack([f"{place}: {_plain(fault)}" for place, fault in faults.items()]) from None


def _plain(fault: Any) -> str:
    holder, field = ("", "", *map(str, fault["loc"]))[-2:]
    if fault["input"] is None and re.search(r"[ .?!]", field):
        # YAML has read the words after a comma as the name of another field.
        return "inside { }, put quotes around a text that has a comma"
    if fault["type"] in ("model_type", "model_attributes_type") and fault["input"] is not None:
        return f"this should be a set of fields, such as {{{_FIRST_FIELDS.get(holder, 'text')}: …}}"
    if fault["type"] == "int_parsing" and (nearly := _NEARLY_A_NUMBER.fullmatch(fault["input"])):
        return f"write {nearly[2]} alone" if not nearly[1] else f"write -{nearly[2]}, with a plain hyphen"
    if fault["input"] is None and fault["type"] != "extra_forbidden":
        return "this is empty; fill it in, or take it out"
    if fault["loc"] == ("format_version",):
        return f"write the number {FORMAT_VERSION}, without quotes"
    if fault["type"] == "string_pattern_mismatch" and "a-z0-9" in fault["ctx"]["pattern"]:
        return f"“{fault['input']}” isn't an id: use small letters, digits and hyphens"
    if fault["type"] == "string_pattern_mismatch":
        faces = fault["ctx"]["pattern"].startswith("^[0-9]")
        return "write a number or a range, such as 5-7" if faces else "this is blank, or holds a control character"
    if fault["type"] in _LIMITS:
        return _LIMITS[fault["type"]].format(**fault["ctx"]).replace("'", "")
    return _PLAIN.get(fault["type"]) or str(fault["msg"]).removeprefix("Value error, ")


def _place(data: Any, loc: tuple[int | str, ...]) -> str:
    """Where a fault is, by its rule's id, which says more than a place in a list."""
    loc = tuple(part for part in loc if not _TYPE_NAME.fullmatch(str(part)))
    try:
        return ".".join(map(str, (data[loc[0]][loc[1]]["id"], *loc[2:])))
    except (LookupError, TypeError):
        return ".".join(map(str, loc)) or "the file"


def merged(packs: list[Pack]) -> Pack:
    sections: dict[str, Any] = {name: [rule for pack in packs for rule in getattr(pack, name)] for name in SECTIONS}
    return Pack.model_construct(game=packs[0].game, **sections)


def faults_in(pack: Pack, rules: Catalogue) -> Iterator[str]:
    """Ids used twice, and names that point at nothing. `rules` holds this pack and those that it builds on."""
    for section in SECTIONS:
        times = Counter(rule.id for rule in getattr(rules.packs[-1], section))
        for rule in getattr(pack, section):
            if times[rule.id] > 1:
                yield f"{rule.id}.id: {TWICE}"
            for place, kind, names in _references(rule, rule.id):
                if not _exists(kind, names, rule, rules):
                    yield f"{place}: there is no {kind} “{' '.join(names)}”"
    for move in pack.moves:
        if move.path not in rules.paths:
            yield f"{move.id}.{'in_path' if move.in_path else 'id'}: there is no path “{move.path}”"
    tier_moves = {move.id for tier in rules.sections["foe_tiers"].values() for move in tier.moves}
    for threat in pack.threats:
        for move_id in (one for one in threat.tier_moves if one not in tier_moves):
            yield f"{threat.id}.tier_moves: there is no NPC move “{move_id}”"


def pools_named_by(move: Move) -> list[str]:
    return [names[0] for _, kind, names in _references(move, "") if kind == "pool" and names[0] != "any"]


def _references(part: Any, place: str) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    if isinstance(part, list):
        for number, item in enumerate(part):
            yield from _references(item, f"{place}.{number}")
    # A threat's moves are prose, and its damage is dice and no formula.
    elif isinstance(part, BaseModel) and not isinstance(part, StockThreat):
        for name, value in part:
            here = f"{place}.{'if' if name == 'only_if' else name}"
            if name in _FORMULAS and isinstance(value, str):
                for function, *names in formula.mentions(value):
                    if function in _LOOK_UPS or function == "chose":
                        yield here, _LOOK_UPS.get(function, "choice"), tuple(names)
            elif name in _POINTERS and not isinstance(part, Actor):  # an NPC's moves are prose
                pointed = value if isinstance(value, list) else [value]
                yield from ((here, _POINTERS[name], (one,)) for one in pointed if isinstance(one, str))
            else:
                yield from _references(value, here)


def _exists(kind: str, names: tuple[str, ...], rule: Any, rules: Catalogue) -> bool:
    if kind in ("table", "gear"):
        return names[0] in (rules.tables if kind == "table" else rules.gear)
    if kind != "choice":
        return (kind, names[0]) == ("pool", "any") or names[0] in getattr(rules, f"{kind}s")
    move = rules.moves.get(names[2]) if len(names) == 3 else rule
    choice = next((c for c in move.choices if c.id == names[0]), None) if isinstance(move, Move) else None
    if choice is None:
        return False
    return len(names) == 1 or choice.kind != "options" or any(option.id == names[1] for option in choice.options)
