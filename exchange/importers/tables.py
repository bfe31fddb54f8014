"""NPCs and threads from the rows under a header."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic_core import from_json

from campaigns.people.fields import SINGLE_FIELDS, ProfileField
from exchange.importers import cells
from exchange.importers.found import MAX_ROWS, Found, FoundThread, too_many_rows
from exchange.importers.grids import Row
from exchange.importers.headers import Columns, Headings, columns, plain
from rules.engine.gm.attacks import IGNORES_ARMOR

T = TypeVar("T")


class _Line:
    """One row, read by field. A cell that can't be read is listed, and a person keeps it as words."""

    def __init__(self, row: Row, header: Columns, found: Found) -> None:
        self.cells, self.header, self.found, self.where = row.cells, header, found, f"Row {row.number}"
        self.unread: list[str] = []

    def at(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    def text(self, name: str) -> str:
        return self.at(self.header.fields.get(name))

    def value(self, name: str, read: Callable[[str], T]) -> T | None:
        try:
            return read(self.text(name))
        except ValueError as error:
            title = self.header.titles[self.header.fields[name]]
            self.unread.append(f"{title}: {self.text(name)}")
            self.found.skip(f"{self.where}, {title}", f"{error}{_kept('name' in self.header.fields)}")
            return None

    def is_public(self, hidden: bool | None = None) -> bool:
        """Whether the row says that players know of it, and nowhere says otherwise."""
        says = (self.value("revealed", cells.flag), _not(self.value("hidden", cells.flag)), _not(hidden))
        return True in says and False not in says


def _kept(people: bool) -> str:
    return " It is kept in the GM's notes." if people else ""


def _not(flag: bool | None) -> bool | None:
    return None if flag is None else not flag


def read_table(rows: list[Row], headings: Headings, found: Found) -> None:
    """Reads a table whose first row is its header."""
    if len(rows) - 1 > MAX_ROWS:
        raise too_many_rows()
    header, people = columns(rows[0].cells, headings), "name" in headings
    lines = [_Line(row, header, found) for row in rows[1:] if row.cells != header.titles]
    for place in header.others:
        if any(line.at(place) for line in lines):
            found.skip(f"The column “{header.titles[place][:40]}”", f"There is no field for it.{_kept(people)}")
    width = max(place for place, title in enumerate(header.titles) if title) + 1
    for place in range(width):
        if not header.titles[place] and any(line.at(place) for line in lines):
            found.skip(f"Column {place + 1}", f"It has no heading.{_kept(people)}")
    for line in lines:
        if any(line.cells[width:]):
            # Its cells may have slipped along, and a secret into a column that players see.
            found.skip(line.where, "It has more cells than the header. Put quotation marks round text with a comma.")
        elif line is lines[-1] and plain(line.text("name")) in ("total", "totals", "sum", "grandtotal"):
            found.skip(line.where, "It is a total.")
        else:
            (_person if people else _thread)(line)


def _person(line: _Line) -> None:
    fields: dict[str, Any] = {name: line.text(name) for name in ("name", "look")}
    # A column headed Secret holds either a yes or no, or the secret itself.
    secret = line.text("secret")
    is_flag = cells.is_flag(secret) or cells.is_nothing(secret)
    listed = [*line.text("secrets").splitlines(), *([] if is_flag else secret.splitlines())]
    numbered = [line.at(place) for place in line.header.secrets]
    extras = [f"{line.header.titles[place]}: {line.at(place)}" for place in line.header.others if line.at(place)]
    extras += [cell for title, cell in zip(line.header.titles, line.cells, strict=False) if cell and not title]
    left, most = line.value("hp", cells.health) or (None, None)
    most = line.value("hp_max", cells.number) or most
    fields |= {
        "name": " ".join(fields["name"].split()),
        "kind": line.text("kind").casefold(),
        "revealed": line.is_public(cells.flag(secret) if is_flag else None),
        "secrets": [text.strip() for text in (*numbered, *listed) if text.strip()],
        "hp": None if left is None and most is None else {"value": left, "max": most},
        **{field.name: _cell(line, field) for field in SINGLE_FIELDS},
    }
    fields["notes"] = "\n\n".join(filter(None, (fields["notes"], *extras, *line.unread)))
    if cells.ignores_armor(line.text("piercing")):
        fields["tags"] = ", ".join(filter(None, (fields["tags"], IGNORES_ARMOR)))
    told = re.findall(r"\d+", line.text("told"))
    written = [str(number) for number, text in enumerate(numbered, 1) if text]
    line.found.add_person(line.where, fields, frozenset(place for place, one in enumerate(written) if one in told))


def _cell(line: _Line, field: ProfileField) -> Any:
    if field.name == "damage":
        return cells.dice(line.text("damage"))
    if field.name == "block":
        return line.value("block", _block)
    if field.name == "piercing" and cells.ignores_armor(line.text("piercing")):
        return None
    if field.is_text:
        return line.text(field.name)
    return line.value(field.name, cells.flag if field.is_flag else cells.number)


def _block(cell: str) -> Any:
    try:
        return from_json(cell) if cell else None
    except ValueError:
        raise ValueError("It isn't a stat block as we write them.") from None


def _thread(line: _Line) -> None:
    thread = FoundThread(
        text=line.text("text"),
        secret=not line.is_public(),
        kind=plain(line.text("kind")) or "thread",
        owner=line.text("owner"),
        about=line.text("about"),
        used_up=bool(line.value("used_up", cells.flag)),
    )
    line.found.add_thread(line.where, thread)
