"""A move as a whole: what it asks of whoever takes it, and what it brings along."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from rules.engine.actions.moves import Pick, Starts, TakeMove, choose, start_with
from rules.engine.character import spells
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.picks import KnownMove, Slot
from rules.engine.character.sheet import Counter, Sheet
from rules.packs.schema.base import Scoped
from rules.packs.schema.effects import GrantMove, ResultChange, StatSwap
from rules.packs.schema.moves import Choice, Move, Owed


@dataclass(frozen=True)
class Question:
    move: Move
    choice: Choice
    count: int
    options: dict[str, str]  # answer: its words
    answers: list[str]

    @property
    def written(self) -> list[str]:
        return [answer for answer in self.answers if answer not in self.options]

    @property
    def is_open(self) -> bool:
        return self.choice.is_open(len(self.answers), self.count)


def questions(sheet: Sheet, move: Move) -> list[Question]:
    asked = ((choice, count, sheet.chosen(move, choice.id)) for choice, count in sheet.choices(move))
    return [
        Question(move, choice, count=count, options=_options(sheet, move, choice), answers=answers)
        for choice, count, answers in asked
        if count or answers
    ]


def unanswered(sheet: Sheet) -> list[Move]:
    moves = (held.move for held in sheet.moves.values())
    return [move for move in moves if any(question.is_open for question in questions(sheet, move))]


def _options(sheet: Sheet, move: Move, choice: Choice) -> dict[str, str]:
    if choice.kind == "stat":
        allowed = [option.id for option in choice.options]
        return {stat: name for stat, name in sheet.stat_names.items() if stat in allowed or not allowed}
    if choice.kind == "move":
        # A swapped stat or a changed result needs a roll. Anything else can use any move that was taken.
        uses = [effect for effect in move.effects if isinstance(effect, Scoped) and effect.chosen == choice.id]
        others = () if all(isinstance(effect, StatSwap | ResultChange) for effect in uses) else sheet.moves
        return {x.id: x.name for x in sheet.all_moves if x.id != move.id and (x.roll or x.id in others)}
    if choice.kind == "spell":
        levels = spells.on_offer(sheet, move, choice)
        names = spells.names({key: spells.named(sheet, key) for key in levels})
        return {key: f"{names[key]} ({level})" for key, level in levels.items()}
    return {option.id: option.text for option in choice.options}


def settled_by_one_answer(move: Move, asked: Sequence[Question]) -> bool:
    """Whether one of a few options is all that it wants, and nothing else hangs on which."""
    if len(move.choices) != 1 or len(asked) != 1 or _brings_something(move):
        return False
    return asked[0].count == 1 and bool(asked[0].options) and asked[0].choice.kind not in ("move", "spell")


def has_more_to_it(move: Move) -> bool:
    """Whether there is anything to ask or to show before it is taken."""
    return bool(move.choices) or _brings_something(move)


def _brings_something(move: Move) -> bool:
    return bool(move.owes or any(isinstance(effect, GrantMove) for effect in move.effects))


@dataclass(frozen=True)
class Package:
    """What a sheet has gained beside the move that was chosen."""

    moves: list[KnownMove]
    doubled: list[KnownMove]  # signature moves that it had already
    counters: list[Counter]
    slots: list[Slot]
    owed: Owed | None

    def __bool__(self) -> bool:
        return any(vars(self).values())


def package(before: Sheet, after: Sheet, move: Move) -> Package:
    counters, slots = {one.id for one in before.counters}, {slot.label for slot in before.picks.slots}
    moves = [held for key, held in after.moves.items() if key not in before.moves and key != move.id]
    return Package(
        moves=moves,
        doubled=[held for key, held in after.moves.items() if held.times > before.moves.get(key, held).times],
        counters=[one for one in after.counters if one.id not in counters and moves],
        slots=[slot for slot in after.picks.open_slots if slot.label not in slots],
        owed=after.picks.owed if after.picks.owed != before.picks.owed else None,
    )


def starts_to_ask(sheet: Sheet, gained: Package) -> dict[str, int]:
    """The usual start of each new counter that asks for one."""
    asking = ((one.pool, one.move) for one in gained.counters if one.pool and one.pool.asks_start)
    return {pool.id: sheet.value(pool.start, move) for pool, move in asking}


class TakeWhole(TakeMove):
    """Takes a move with the choices of the moves that it brings. Those of a move that doesn't come are passed over."""

    brought: Annotated[list[Pick], Field(max_length=30)] = []
    starts: Starts = {}

    def apply(self, edit: CharacterEdit[Any]) -> None:
        had = set(edit.sheet.moves)
        super().apply(edit)
        for pick in self.brought:
            if pick.id in edit.sheet.moves and pick.id not in had:
                choose(edit, edit.rules.move(pick.id), pick.choices)
        start_with(edit, self.starts)


def as_picks(sheet: Sheet, moves: Sequence[Move]) -> list[Pick]:
    """These moves with the answers that the sheet has for them."""
    return [
        Pick(id=move.id, choices={c.id: answers for c in move.choices if (answers := sheet.chosen(move, c.id))})
        for move in moves
    ]
