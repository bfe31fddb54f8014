"""Homebrew that travels with a character: which rules it needs, and how they join another table's."""

import hashlib
import json
import re
from collections.abc import Container, Iterable, Iterator
from typing import Any

from rules.common.refusal import invalid
from rules.packs import loading
from rules.packs.catalogue import Catalogue
from rules.packs.schema.pack import SECTIONS, Pack

# A pack as plain data: each section's rules.
Rules = dict[str, list[Any]]

# What a sheet can draw on. The rest of a pack is the GM's prep.
FOR_PLAYERS = ("playbooks", "paths", "moves", "gear", "spells", "wordings")
_NAME = re.compile(r"[a-z0-9][a-z0-9-]*(?:/[a-z0-9][a-z0-9-]*)*")
_LOOK_UP = re.compile(r"""\b(held|cap|state)(\(\s*['"])([a-z0-9-]+)""")
# Short ids are ordinary words, so they are known by where they stand.
_HOLDS = {"pool": "pools", "into": "pools", "pools": "pools", "gm_pools": "pools", "state": "states"}
_HOLDS |= {"gift": "pools", "out_of": "lists", "lasting": "states"}
_HOLDS |= {"states": "states", "playbook": "playbooks", "playbooks": "playbooks", "list": "lists", "lists": "lists"}


def written(rules: Catalogue, sections: Iterable[str] = SECTIONS) -> Rules:
    found = {
        section: [rule.as_data() for pack in rules.packs[1:] for rule in getattr(pack, section)] for section in sections
    }
    return {section: listed for section, listed in found.items() if listed}


def as_pack(game: str, rules: Rules) -> Pack:
    try:
        return loading.validate({**rules, "game": game})
    except loading.BadPack as bad:
        raise invalid(f"This file can't be used. In its homebrew, {bad.faults[0][:300]}") from None


def used_by(sheet: dict[str, Any], rules: Rules, official: Catalogue) -> Rules:
    """What the sheet names, and what those rules name in turn. A table's changes to official rules stay with it."""
    common = {path.id for path in official.paths.values() if path.kind == "common"}
    common |= {path["id"] for path in rules.get("paths", ()) if path.get("kind") == "common"}
    by_name: dict[str, list[tuple[str, Any]]] = {}
    for section in (section for section in FOR_PLAYERS if section != "wordings"):
        for rule in rules.get(section, ()):
            # A move that everyone has would change the other sheets at the table that it came to.
            if rule["id"] not in official.sections[section] and not {rule["id"], _path(section, rule)} & common:
                for name in (rule["id"], *(name for _, name in _parts(rule))):
                    by_name.setdefault(name, []).append((section, rule))
    needed, waiting = set(), [*_names_in(sheet)]
    while waiting:
        for section, rule in by_name.pop(waiting.pop(), ()):
            if (section, rule["id"]) not in needed:
                needed.add((section, rule["id"]))
                waiting += [_path(section, rule), *_names_in(rule)]
    found = {key: [rule for rule in listed if (key, rule["id"]) in needed] for key, listed in rules.items()}
    return {section: listed for section, listed in found.items() if listed}


def merge(brought: Rules, sheet: dict[str, Any], table: Catalogue) -> tuple[Rules, dict[str, Any], list[str]]:
    """The rules to add, the sheet that goes with them, and the names of those that had to take another id."""
    # The same rules get the same new ids, so a second import finds them there.
    suffix = hashlib.sha256(json.dumps(brought, sort_keys=True).encode()).hexdigest()[:4]
    listed = [(section, rule) for section, rules in brought.items() for rule in rules]
    taken: dict[str, Container[str]] = {"pools": table.pools, "states": table.states, "lists": table.lists}

    def clashes(section: str, rule: Any) -> bool:
        if theirs := table.sections[section].get(rule["id"]):
            return bool(theirs.as_data() != rule)
        return any(name in taken[kind] for kind, name in _parts(rule))

    names: dict[tuple[str, str], str] = {}
    # Rules name one another, so when one has to move aside they all do.
    if any(clashes(section, rule) for section, rule in listed):
        for section, rule in listed:
            ids = [(section if "/" not in rule["id"] else "", rule["id"]), *_parts(rule)]
            names |= {(kind, name): f"{name[: 195 if '/' in name else 75]}-{suffix}" for kind, name in ids}
    added: Rules = {}
    for section, rule in listed:
        moved = _renamed(rule, names, section)
        if names and section == "moves":
            moved["in_path"] = names.get(("", path := _path(section, rule)), names.get(("paths", path), path)) or None
        if clashes(section, moved := getattr(as_pack(table.game, {section: [moved]}), section)[0].as_data()):
            raise invalid(f"This table has a different rule under the id {moved['id']}. Rename one of the two.")
        if moved["id"] not in table.sections[section]:
            added.setdefault(section, []).append(moved)
    return added, _renamed(sheet, names), [rule["name"] for section, rule in listed if clashes(section, rule)]


def _path(section: str, rule: Any) -> str:
    return str(rule.get("in_path") or rule["id"].rpartition("/")[0]) if section == "moves" else ""


def _parts(rule: Any) -> list[tuple[str, str]]:
    """A move's pools, states and lists, whose ids are shared by the whole game."""
    return [(kind, part["id"]) for kind in ("pools", "states", "lists") for part in rule.get(kind, ())]


def _names_in(data: Any, field: str = "") -> Iterator[str]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from (*_names_in(key, field), *_names_in(value, key))
    elif isinstance(data, list):
        yield from (name for item in data for name in _names_in(item, field))
    elif isinstance(data, str):
        yield from (name for name in _NAME.findall(data) if "/" in name or field in _HOLDS)
        yield from (found[3] for found in _LOOK_UP.finditer(data))


def _renamed(data: Any, names: dict[tuple[str, str], str], field: str = "") -> Any:
    if isinstance(data, list):
        return [_renamed(item, names, field) for item in data]
    if isinstance(data, dict):
        # Under `pools`, a sheet's keys are ids, and a move's are the fields of a pool.
        keys_in = "" if isinstance(data.get("id"), str) else field
        return {
            _renamed(key, names, keys_in): _renamed(value, names, field if key == "id" else key)
            for key, value in data.items()
        }
    if not isinstance(data, str):
        return data

    def looked_up(found: re.Match[str]) -> str:
        return found[1] + found[2] + names.get(("states" if found[1] == "state" else "pools", found[3]), found[3])

    short = names.get((_HOLDS.get(field, field), data))
    return short or _LOOK_UP.sub(looked_up, _NAME.sub(lambda found: names.get(("", found[0]), found[0]), data))
