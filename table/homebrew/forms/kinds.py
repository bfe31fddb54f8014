"""The forms for a path, a playbook, gear and a random table."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.common.inputs import Amount, Count, Input, Key
from rules.common.refusal import invalid
from rules.packs import table_text
from table.homebrew.forms.concepts import ConceptForm
from table.homebrew.forms.fields import Lines, Passage, RuleForm, Setting, Words, said, slug
from table.homebrew.forms.moves import MoveForm
from table.homebrew.forms.overlay import Data

_NUMBERS = ("damage", "piercing", "armor", "armor_bonus", "ammo", "uses", "weight")
_NUMBER = re.compile(r"([-+−]?)([0-9]{1,3}) (damage|piercing|armou?r|ammo|uses?|weight)", re.IGNORECASE)


def _commas(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _free_id(name: str, taken: list[str]) -> str:
    base = slug(name) or "entry"
    tries = (base, *(f"{base}-{number}" for number in range(2, len(taken) + 3)))
    taken.append(next(one for one in tries if one not in taken))
    return taken[-1]


class PathForm(RuleForm):
    noun = "path"
    plain = ("kind", "playbook", "text", "advice", "on_a_miss")
    inputs = {"requires": "needs"}

    kind: Literal["mortal", "supernatural", "common", "extra"] = "mortal"
    playbook: Key = ""
    text: Passage = ""
    advice: Passage = ""
    on_a_miss: Lines = []
    needs: Key = ""

    def own(self, setting: Setting) -> Data:
        if not self.needs:
            return {}
        move = setting.rules.move(self.needs, "needs")
        return {"requires": {"if": f"has('{move.id}')", "says": f"Needs {move.name}"}}

    @classmethod
    def guesses(cls, rule: Data) -> Iterator[Data]:
        yield {"needs": str(rule.get("requires", {}).get("if", "")).removeprefix("has('").removesuffix("')")}


class GearForm(RuleForm):
    noun = "gear"
    plain = ("text", "move", *_NUMBERS)

    text: Passage = ""
    tags: Words = ""
    move: Key = ""
    damage: Amount = 0
    piercing: Count = 0
    armor: Count = 0
    armor_bonus: Count = 0
    ammo: Count = 0
    uses: Count = 0
    weight: Count = 0

    def own(self, setting: Setting) -> Data:
        return said(tags=_commas(self.tags))

    @classmethod
    def guesses(cls, rule: Data) -> Iterator[Data]:
        yield {"tags": ", ".join(rule.get("tags", ()))}


class TableForm(RuleForm):
    noun = "random table"
    plain = ("group", "text", "die")
    inputs = {"": "rows"}

    group: Words = ""
    text: Passage = ""
    die: Words = ""
    rows: Lines = []

    def own(self, setting: Setting) -> Data:
        typed = table_text.read(self.rows)
        return said(rows=typed.rows, die="" if self.die else typed.die)

    @classmethod
    def guesses(cls, rule: Data) -> Iterator[Data]:
        yield {"rows": [f"{row['roll']}: {row['text']}" if "roll" in row else row["text"] for row in rule["rows"]]}


class Background(Input):
    id: Key = ""  # sheets store it, so it outlasts the name
    name: Words = ""
    move: Key = ""
    playbook: Key = ""


def _item(line: str, taken: list[str]) -> Data:
    """An item, read from the book's way of writing it: Pistol (near, 3 ammo, 1 weight)."""
    name, _, inside = line.rpartition("(") if line.endswith(")") and "(" in line[1:] else (line, "", "")
    numbers, tags = {}, []
    for part in _commas(inside[:-1]):
        if found := _NUMBER.fullmatch(part):
            field = {"use": "uses", "armour": "armor"}.get(found[3].lower(), found[3].lower())
            field = "armor_bonus" if (found[1], field) == ("+", "armor") else field
            numbers[field] = -int(found[2]) if found[1] in ("-", "−") else int(found[2])
        else:
            tags.append(part)
    return said(id=_free_id(name, taken), name=name.strip(), tags=tags, **numbers)


def _item_line(item: Data) -> str:
    words = {"damage": "{:+} damage", "armor_bonus": "+{} armor"}
    numbers = (words.get(name, f"{{}} {name}").format(item[name]) for name in _NUMBERS if name in item)
    inside = ", ".join((*item.get("tags", ()), *numbers))
    return f"{item['name']} ({inside})" if inside else str(item["name"])


def _groups(lines: list[str], field: str) -> Data:
    groups: Data = {}
    for line in lines:
        heading, colon, entries = line.partition(":")
        if not (colon and slug(heading)):
            raise invalid(f"Start “{line[:40]}” with a heading and a colon, such as “eyes:”.", field)
        groups.setdefault(slug(heading), []).extend(_commas(entries))
    return groups


class PlaybookForm(RuleForm):
    noun = "playbook"
    plain = (
        "summary",
        "text",
        "core_stat",
        "signature",
        "base_hp",
        "base_load",
        "damage_die",
        "names",
        "gear_picks",
        "incomes",
    )
    inputs = {"backgrounds": "backgrounds.0.name"}

    summary: Words = ""
    text: Passage = ""
    core_stat: Key = ""
    signature: Key = ""
    base_hp: Count = 0
    damage_die: Count = 0
    base_load: Count = 0
    names: Lines = []
    looks: Lines = []
    living: Lines = []
    backgrounds: Annotated[list[Background], Field(max_length=60)] = []
    fixed_gear: Lines = []
    gear: Lines = []
    gear_picks: Count = 2
    incomes: Lines = []

    def own(self, setting: Setting) -> Data:
        items: list[str] = []
        taken = [one.id for one in self.backgrounds]
        backgrounds = [
            said(id=one.id or _free_id(one.name, taken), name=one.name, move=one.move, playbooks=_commas(one.playbook))
            for one in self.backgrounds
            if one.name or one.move or one.playbook
        ]
        return said(
            looks=_groups(self.looks, "looks"),
            living=_groups(self.living, "living"),
            backgrounds=backgrounds,
            fixed_gear=[_item(line, items) for line in self.fixed_gear],
            gear=[_item(line, items) for line in self.gear],
        )

    @classmethod
    def guesses(cls, rule: Data) -> Iterator[Data]:
        for name in ("looks", "living"):
            yield {name: [f"{heading}: {', '.join(entries)}" for heading, entries in rule.get(name, {}).items()]}
        for name in ("fixed_gear", "gear"):
            yield {name: [_item_line(item) for item in rule.get(name, ())]}
        yield {"backgrounds": [cls._background(one) for one in rule.get("backgrounds", ())]}

    @staticmethod
    def _background(one: Data) -> Data:
        return said(id=one["id"], name=one["name"], move=one.get("move"), playbook=one.get("playbooks", [""])[0])


FORMS: dict[str, type[RuleForm]] = {
    "moves": MoveForm,
    "paths": PathForm,
    "playbooks": PlaybookForm,
    "gear": GearForm,
    "tables": TableForm,
    "concepts": ConceptForm,
}
