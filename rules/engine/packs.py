"""Reading packs from YAML, and finding what is wrong with them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from rules.engine import formula
from rules.engine.catalogue import Catalogue
from rules.engine.refusal import Refusal
from rules.engine.schema.moves import Move
from rules.engine.schema.pack import SECTIONS, Pack
from rules.engine.schema.prep import Actor

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_FORMULAS = {"only_if", "amount", "pick", "adds", "cap", "start", "count", "size", "takes", "max_level"}
_FORMULAS |= {"damage", "piercing", "weight"}
# A field of this name points at a rule of that kind, wherever it stands.
_POINTERS = {"move": "move", "moves": "move", "borrow": "move", "signature": "move", "paths": "path"}
_POINTERS |= {"pool": "pool", "into": "pool", "state": "state", "chosen": "choice", "tags_from": "choice"}
_POINTERS |= {"tables": "table"}
_LOOK_UPS = {"has": "move", "held": "pool", "cap": "pool", "state": "state"}


class BadPack(Refusal):
    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults), 422)
        self.faults = faults


def pack_files(path: Path) -> list[Path]:
    return sorted(path.rglob("*.y*ml")) if path.is_dir() else [path]


def read_files(path: Path) -> dict[str, Pack]:
    """Each file at or under `path`, by name."""
    packs, faults = {}, []
    for file in pack_files(path):
        try:
            packs[str(file)] = validate(yaml.load(file.read_bytes(), _LOADER))
        except (yaml.YAMLError, OSError) as error:
            faults.append(f"{file}: {' '.join(str(error).split())}")
        except BadPack as error:
            faults += [f"{file}: {fault}" for fault in error.faults]
    if faults:
        raise BadPack(faults)
    return packs


def validate(data: Any) -> Pack:
    try:
        return Pack.model_validate(data)
    except ValidationError as error:
        raise BadPack([f"{_place(data, fault['loc'])}: {fault['msg']}" for fault in error.errors()]) from None


def _place(data: Any, loc: tuple[int | str, ...]) -> str:
    """A rule's id says more than its place in a list."""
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
                yield f"{rule.id}.id: used more than once"
            for place, kind, names in _references(rule, rule.id):
                if not _exists(kind, names, rule, rules):
                    yield f"{place}: there is no {kind} “{' '.join(names)}”"
    for move in pack.moves:
        if move.path not in rules.paths:
            yield f"{move.id}.id: there is no path “{move.path}”"
        for pool in move.pools:
            if (owner := rules.pools[pool.id][1]).id != move.id:
                yield f"{move.id}.pools: “{pool.id}” is also a pool of {owner.id}"


def pools_named_by(move: Move) -> list[str]:
    return [names[0] for _, kind, names in _references(move, "") if kind == "pool" and names[0] != "any"]


def _references(part: Any, place: str) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    if isinstance(part, list):
        for number, item in enumerate(part):
            yield from _references(item, f"{place}.{number}")
    elif isinstance(part, BaseModel):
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
    if kind == "table":
        return names[0] in rules.tables
    if kind != "choice":
        return (kind, names[0]) == ("pool", "any") or names[0] in getattr(rules, f"{kind}s")
    move = rules.moves.get(names[2]) if len(names) == 3 else rule
    choice = next((c for c in move.choices if c.id == names[0]), None) if isinstance(move, Move) else None
    if choice is None:
        return False
    return len(names) == 1 or choice.kind != "options" or any(option.id == names[1] for option in choice.options)
