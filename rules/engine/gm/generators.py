"""Rolling on random tables, and putting a generator's parts together."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Protocol

from pydantic import Field

from rules.common.inputs import Input, Key
from rules.common.refusal import Refusal, invalid
from rules.packs.schema.prep import SLOT, Generator, Part, Row, Table

PARTY = "party"
# A homebrew table may be nearly all "roll twice", so rolling those again has to stop somewhere.
_MOST_TRIES = 100
_SENTENCE_START = re.compile(r"(^|[.?!]\s+)(\w)")
Place = Annotated[int, Field(ge=0)]


class Source(Protocol):
    def randint(self, a: int, b: int) -> int: ...


class Draw(Input):
    """Where one part landed. A page carries these between taps, so nothing is stored until it is kept."""

    table: Key
    row: Place
    total: int | None = None  # what the dice showed; none after a step
    further: list[Place] = Field([], max_length=2)  # the rows that "roll twice" gave


def draw(table: Table, source: Source) -> Draw:
    total, row = _throw(table, source)
    return _land(table, row, total, source)


def _throw(table: Table, source: Source) -> tuple[int, int]:
    count, sides = table.dice
    if table.is_tens_and_units:
        total = 10 * source.randint(1, 6) + source.randint(1, 6)
    else:
        total = sum(source.randint(1, sides) for _ in range(count))
    return total, next(row for row, span in enumerate(table.spans) if total in span)


def _land(table: Table, row: int, total: int | None, source: Source) -> Draw:
    further = [_plain_row(table, source) for _ in range(2)] if table.rows[row].twice else []
    return Draw(table=table.id, row=row, total=total, further=further)


def _plain_row(table: Table, source: Source) -> int:
    for _ in range(_MOST_TRIES):
        _, row = _throw(table, source)
        if not table.rows[row].twice:
            return row
    return next(row for row, entry in enumerate(table.rows) if not entry.twice)


def for_table(table: Table) -> Generator:
    """A lone table as a generator of one part, so that it is rolled, stepped and kept in the same way."""
    part = Part(id="result", label=table.name, tables=[table.id])
    return Generator(id=table.id, name=table.name, kind="thread", parts=[part], title="{result}")


@dataclass(frozen=True)
class Result:
    generator: Generator
    tables: Mapping[str, Table]
    draws: Mapping[str, Draw]

    def table_of(self, part_id: str) -> Table:
        return self.tables[self.draws[part_id].table]

    def words(self, part_id: str) -> str:
        drawn, rows = self.draws[part_id], self.table_of(part_id).rows
        return " and ".join(dict.fromkeys(rows[row].text for row in drawn.further or [drawn.row]))

    @property
    def title(self) -> str:
        return self._filled(self.generator.title)

    @property
    def look(self) -> str:
        return self._filled(self.generator.look)

    @property
    def impulse(self) -> str:
        return self._filled(self.generator.impulse)

    @property
    def text(self) -> str:
        return self._filled(self.generator.text)

    @property
    def line(self) -> str:
        """The whole result in one line, as a thread."""
        return " ".join(f"{self.title} {self.look} {self.impulse} {self.text}".split())

    def rerolled(self, part_id: str, source: Source) -> "Result":
        return self._with(part_id, _draw_part(self._part(part_id), self.tables, source)).settled(source)

    def stepped(self, part_id: str, by: int, source: Source) -> "Result":
        """The row above (-1) or below (1). The first and last rows are neighbours."""
        table = self.table_of(self._part(part_id).id)
        landed = _land(table, (self.draws[part_id].row + by) % len(table.rows), None, source)
        return self._with(part_id, landed).settled(source, by)

    def settled(self, source: Source, by: int = 1) -> "Result":
        """Each part that clashes with another moves on to the nearest row that doesn't."""
        result, tags = self, {self.table_of(part).rows[drawn.row].tag for part, drawn in self.draws.items()} - {None}
        for part, drawn in self.draws.items():
            table = self.table_of(part)
            onward = ((drawn.row + by * far) % len(table.rows) for far in range(len(table.rows)))
            row = next((row for row in onward if table.rows[row].not_with not in tags), drawn.row)
            if row != drawn.row:
                result = result._with(part, _land(table, row, None, source))
        return result

    def _part(self, part_id: str) -> Part:
        part = next((part for part in self.generator.parts if part.id == part_id), None)
        if part is None:
            raise invalid(f"{self.generator.name} has no part “{part_id}”.", "part")
        return part

    def _with(self, part_id: str, drawn: Draw) -> "Result":
        return replace(self, draws={**self.draws, part_id: drawn})

    def _filled(self, pattern: str) -> str:
        text = SLOT.sub(lambda slot: self.words(slot[1]), pattern)
        return _SENTENCE_START.sub(lambda start: start[1] + start[2].upper(), text)


def generate(generator: Generator, tables: Mapping[str, Table], source: Source, party: Sequence[str] = ()) -> Result:
    tables = _with_party(tables, party)
    draws = {part.id: _draw_part(part, tables, source) for part in generator.parts}
    return Result(generator, tables, draws).settled(source)


def resume(
    generator: Generator, tables: Mapping[str, Table], draws: Mapping[str, Draw], party: Sequence[str] = ()
) -> Result:
    """A result from the draws that a page sent back."""
    tables = _with_party(tables, party)
    for part in generator.parts:
        drawn = draws.get(part.id)
        known = drawn and drawn.table in (part.tables or [PARTY]) and drawn.table in tables
        if not (drawn and known and max([drawn.row, *drawn.further]) < len(tables[drawn.table].rows)):
            raise Refusal("The tables have changed since this was rolled. Roll it again.")
    return Result(generator, tables, {part.id: draws[part.id] for part in generator.parts})


def _with_party(tables: Mapping[str, Table], party: Sequence[str]) -> Mapping[str, Table]:
    rows = [Row(text=name) for name in party if name] or [Row(text="someone")]
    return {**tables, PARTY: Table(id=PARTY, name="The party", rows=rows)}


def _draw_part(part: Part, tables: Mapping[str, Table], source: Source) -> Draw:
    among = part.tables or [PARTY]
    chosen = among[source.randint(1, len(among)) - 1] if len(among) > 1 else among[0]
    if chosen not in tables:
        raise Refusal(f"{part.label} is rolled on the table “{chosen}”, which no longer exists.")
    return draw(tables[chosen], source)
