"""Finding a table's header, and what each of its columns holds."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaigns.people.fields import FIELDS
from exchange.importers.grids import PREAMBLE
from rules.common.refusal import invalid

# A field's headings, the best first, without case, spaces or marks. The first field is the one that must be there.
Headings = Mapping[str, str]


def plain(heading: str) -> str:
    """What is in brackets is a hint to whoever fills the column in, except in "HP (max)"."""
    return re.sub(r"\((?!max\))[^()]*\)|[\W_]", "", heading[:100].casefold())


PEOPLE: Headings = {
    "name": "name npcname fullname charactername names npc npcs character person who displayname actorname monstername",
    "kind": "kind",
    "revealed": "revealed isrevealed public visible knowntoplayers",
    "hidden": "hidden issecret gmonly private",
    "look": "look looks appearance description desc",
    **{field.name: f"{plain(field.label)} {field.headings}" for field in FIELDS},
    "told": "secretsrevealed",
    "secrets": "secrets",
    "secret": "secret",
}
THREADS: Headings = {
    "text": "thread text threads hook hooks title name description",
    "hidden": "secret hidden issecret gmonly private",
    "revealed": "revealed public visible",
    "kind": "kind",
    "owner": "character",
    "about": "about",
    "used_up": "usedup done resolved",
}
# These fill a column of kinds, where the first can pass for a heading.
_KINDS = {"npc", "pc", "character", "person", "monster", "creature", "place", "location", "faction"}
NUMBERED_SECRET = re.compile(r"secret(\d{1,3})")


class Columns(NamedTuple):
    titles: list[str]
    fields: dict[str, int]
    secrets: list[int]  # Secret 1, Secret 2…
    others: list[int]


def is_heading(text: str, headings: Headings) -> bool:
    return any(plain(text) in words.split() for words in headings.values())


def find_header(rows: Sequence[list[str]], headings: Headings) -> tuple[int, int] | None:
    """The header's place among the rows, and how many of its columns are known. A title knows fewer."""
    needed, known = next(iter(headings.values())).split(), " ".join(headings.values()).split()
    best = None
    top = [[plain(cell) for cell in row] for row in rows[:PREAMBLE]]
    for place, cells in enumerate(top):
        if any(cell in needed for cell in cells) and not _is_a_row_of_kinds(cells, top, known):
            score = 2 * sum(cell in known for cell in cells) + (sum(map(bool, cells)) > 1)
            if best is None or score > best[1] or (score == best[1] == 2 and place == best[0] + 1):
                best = place, score
    return best


def _is_a_row_of_kinds(cells: list[str], rows: list[list[str]], known: list[str]) -> bool:
    """Whether its one known word is a value, as in "Mayor Quill, Person" above "Heron, Monster"."""
    column, *others = (place for place, cell in enumerate(cells) if cell in known)
    values = [row[column] for row in rows if row != cells and len(row) > column and row[column]]
    is_kind = cells[column] in _KINDS and not others and sum(map(bool, cells)) > 1
    return is_kind and 2 * sum(value in _KINDS for value in values) > len(values) - 1 >= 0


def columns(titles: list[str], headings: Headings) -> Columns:
    places = defaultdict(list)
    for place, title in enumerate(titles):
        places[plain(title)].append(place)
    fields = {}
    for name, words in headings.items():
        if found := next((places[word] for word in words.split() if word in places), None):
            if len(found) > 1:
                raise invalid(f"Two columns are headed “{titles[found[0]]}”. Rename or remove one.")
            fields[name] = found[0]
    numbered = ((NUMBERED_SECRET.fullmatch(plain(title)), place) for place, title in enumerate(titles))
    secrets = [place for _, place in sorted((int(match[1]), place) for match, place in numbered if match)]
    secrets = secrets if "secrets" in headings else []
    others = [place for place, title in enumerate(titles) if title and place not in (*fields.values(), *secrets)]
    others.sort(key=lambda place: plain(titles[place]))
    return Columns(titles=titles, fields=fields, secrets=secrets, others=others)
