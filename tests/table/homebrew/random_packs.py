"""Seeded packs made from the format's own types, so that a new effect or operation is tried without being listed."""

from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from rules.engine import formula
from rules.games import GAMES
from rules.packs.schema.base import Item
from rules.packs.schema.moves import Move, Path
from rules.packs.schema.pack import Playbook
from tests.support.playtest import book

MOVES = [f"homebrew/p/m{number}" for number in range(4)]
TEXTS = ["Plain", "", " ", "**bold** <b>{c}</b> {", "two\nlines\n", "\nlate", "名前 & ünï", "x" * 400, "5: a, (b)"]


class Maker:
    def __init__(self, rng, game):
        self.rng, self.game = rng, game
        stats, pools = list(game.stats), [f"pool{number}" for number in range(len(MOVES))]
        self.names = {
            **dict.fromkeys(("move", "moves", "borrow", "signature", "replaces"), MOVES),
            **dict.fromkeys(("pool", "into", "gift"), pools),
            **dict.fromkeys(("stats", "use", "core_stat"), stats),
            **dict.fromkeys(("chosen", "less_chosen", "tags_from", "stat_from", "among"), ("c",)),
            **dict.fromkeys(("playbook", "playbooks"), ("homebrew-b",)),
            **dict.fromkeys(("prepared", "spells"), ("wizard", "unknown")),
            "spell": list(book(game.id).spells if game.id in GAMES else ())[:9] or [None],
            "items": ["homebrew/g"],
            "paths": ["homebrew/p"],
            "state": ["state0"],
            "list": ["talents", "list0", "unknown"],
            "lists": ["wizard", "unknown"],
            "what": ["stability", "relation", "serious-wound", "critical-wound", "unknown"],
            "tags": ["close", "near", "arm", "odd"],
            "id": ["a", "b", "c"],
        }
        self.formulas = [0, 1, 1, 2, 9999, -9999, "100d9999", "dice(-1, 0)", "-1d6", "held('any')", "chose('c', 'a')"]
        self.formulas += [
            "toggled('Plain')",
            "tagged('odd')",
            "picked('slug')",
            "rating('odd')",
            "score('con')",
            "stat('odd')",
        ]
        self.formulas += [*sorted(formula.NUMBERS), "cap('pool0')", "cap('pool1') * 99", f"has('{MOVES[1]}')"]

    def pack(self):
        playbook = self.part(Playbook, 0) | {"id": "homebrew-b", "name": "Book"}
        path = self.part(Path, 0) | {"id": "homebrew/p", "name": "Path", "private": False}
        gear = self.part(Item, 0) | {"id": "homebrew/g", "name": "Gear"}
        moves = [self.move(number) for number in range(len(MOVES))]
        for part in (playbook, path, gear):
            self.without_choices(part)
        return {"game": self.game.id, "playbooks": [playbook], "paths": [path], "gear": [gear], "moves": moves}

    def without_choices(self, part):
        """Only a move has choices for a formula to read."""
        if part.get("requires") and "chose" in str(part["requires"]["if"]):
            part["requires"]["if"] = 1

    def move(self, number):
        move, fields = self.part(Move, 0), Move.model_fields
        choice, pool = (self.part(get_args(fields[name].annotation)[0], 1) for name in ("choices", "pools"))
        choice |= {"id": "c", "kind": "stat" if number == 0 else choice.get("kind", "options")}
        choice["options"] = [] if choice["kind"] == "stat" else [{"id": "a", "text": "A"}]
        return move | {
            "id": MOVES[number],
            "name": f"Move {number}",
            "in_path": "homebrew/p",
            "choices": [choice],
            "pools": [pool | {"id": f"pool{number}"}],
            "states": [{"id": f"state{number}", "name": "State"}],
            "lists": [{"id": f"list{number}", "name": "List", "size": self.rng.choice(self.formulas)}],
        }

    def part(self, model, depth):
        chance = (0.7, 0.6, 0.45, 0.3, 0.15, 0)[min(depth, 5)]
        return {
            field.alias or name: self.value(field.annotation, name, field.metadata, depth + 1)
            for name, field in model.model_fields.items()
            if field.is_required() or self.rng.random() < chance
        }

    def value(self, kind, name, limits, depth):
        origin, inner, pick = get_origin(kind), get_args(kind), self.rng.choice
        if formula.IS_FORMULA in limits:
            return pick(self.formulas)
        if origin is Annotated:
            return self.value(inner[0], name, [m for one in inner[1:] for m in getattr(one, "metadata", [one])], depth)
        if origin in (Union, UnionType):
            return self.value(pick([one for one in inner if one is not type(None)]), name, limits, depth)
        if origin is Literal:
            return pick(inner)
        if origin is list:
            return [self.value(inner[0], name, [], depth) for _ in range(self.rng.randint(0, 3))]
        if origin is tuple:
            return [self.value(one, name, [], depth) for one in inner]
        if origin is dict:
            return {pick(["eyes", "home", "odd"]): self.value(inner[1], name, [], depth)}
        if issubclass(kind, BaseModel):
            return self.part(kind, depth)
        if kind is int:
            return pick([getattr(one, end) for one in limits for end in ("ge", "le") if hasattr(one, end)] or [-5, 0])
        if kind is bool:
            return pick([True, False])
        is_id = any("a-z0-9" in (getattr(one, "pattern", "") or "") for one in limits)
        return pick(self.names.get(name) or (["slug"] if is_id else TEXTS))
