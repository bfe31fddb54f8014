"""Outcomes, options and buttons, and finding them on a sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from rules.common.refusal import Refusal
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import PendingPrompt
from rules.engine.operations import costs, fixed_damage
from rules.engine.operations.questions import needs
from rules.engine.rolls.results import Shown
from rules.engine.wording.hints import hint
from rules.packs.schema import operations as ops
from rules.packs.schema.effects import Dying, Hook, MoreOptions
from rules.packs.schema.moves import Move

Sourced = tuple[ops.Step, Move]

# Options that pick or borrow can lead back to themselves, or multiply at each level.
MAX_DEPTH, MAX_OPTIONS = 8, 400


@dataclass(frozen=True)
class Node:
    """A step where it stands. Keys count hidden steps too, so that they don't shift as conditions change."""

    key: str
    step: ops.Step
    move: Move
    added: Sequence[Sourced] = field(default=())  # options that other moves bring
    depth: int = 0
    room: int = MAX_OPTIONS  # for options at every level below it

    def options(self, sheet: Sheet, known: Mapping[str, int] | None = None) -> list["Node"]:
        step, move = self.step, self.move
        if not self.room or self.depth >= MAX_DEPTH:
            return []
        # A move's list is offered once: an option in it that picks again would otherwise offer itself for ever.
        own = step.options or (move.options if step.pick and not any(step is o for o in move.options) else [])
        found = [(option, move) for option in own]
        if self.depth < 3:
            lenders = [sheet.rules.moves[one] for one in step.borrow if one in sheet.rules.moves]
            found += islice(((option, lender) for lender in lenders for option in lender.options), self.room)
        found = [*found, *(self.added if found else ())][: self.room]
        leading_on = sum(bool(one.options or one.pick or one.borrow) for one, _ in found)
        room = (self.room - len(found)) // max(1, leading_on)
        return [replace(node, depth=self.depth + 1, room=room) for node in _nodes(sheet, self.key, found, known)]

    def is_one_tap(self, sheet: Sheet) -> bool:
        """Whether it can be done without a question asked or an option chosen."""
        asks = self.step.ask or self.step.questions or any(needs(operation) for operation in self.step.do)
        toggles = any(one.effect.when for one in fixed_damage.bonuses(sheet, self.step.do, self.move))
        return not (asks or toggles or self.options(sheet))

    def unmet(self, sheet: Sheet, known: Mapping[str, int] | None = None) -> str:
        """What the step needs and this sheet lacks, in words."""
        need = self.step.needs
        return sheet.fill(need.says, self.move) if need and not sheet.value(need.only_if, self.move, known) else ""

    def shown(self, sheet: Sheet, known: Mapping[str, int] | None = None, weapon: str = "") -> Shown:
        problems = (self.unmet(sheet, known), *costs.shortfalls(sheet, self.step.do, self.move, known or {}, weapon))
        return Shown(
            key=self.key,
            text=sheet.fill(self.step.text, self.move),
            source=self.move.name,
            hint=hint(sheet, self.step.do, self.move, known),
            pick=sheet.value(self.step.pick, self.move, known),
            or_more=self.step.or_more,
            repeat=self.step.repeat,
            warning=" ".join(f"{problem.rstrip('.')}." for problem in problems if problem),
        )


def _nodes(sheet: Sheet, key: str, steps: Sequence[Sourced], known: Mapping[str, int] | None = None) -> list[Node]:
    return [
        Node(f"{key}:{number}", step, move)
        for number, (step, move) in enumerate(steps)
        if sheet.value(step.only_if, move, known)
    ]


def buttons(sheet: Sheet, move: Move) -> list[Node]:
    held, own = sheet.moves.get(move.id), move.buttons
    if held and held.pool:
        own = [*own, ops.Step(text="Call on it", do=[ops.Invoke(do="invoke", pool=held.pool, move=move.id)])]
    return _nodes(sheet, f"button:{move.id}", [(step, move) for step in own])


def menu(sheet: Sheet, pool_id: str) -> list[Node]:
    """What a pool's hold buys."""
    if pool_id not in sheet.rules.pools:
        return []
    pool, move = sheet.rules.pools[pool_id]
    added = [
        (o, one.move) for one in sheet.effects(MoreOptions) if one.effect.pool == pool_id for o in one.effect.options
    ]
    return _nodes(sheet, f"pool:{pool_id}", [*((step, move) for step in pool.menu), *added])


def gm_menu(sheet: Sheet, pool_id: str) -> list[Node]:
    """What the GM's hold in a pool buys."""
    if pool_id not in sheet.rules.pools:
        return []
    pool, move = sheet.rules.pools[pool_id]
    return _nodes(sheet, f"gm:{pool_id}", [(step, move) for step in pool.gm_menu])


def is_gms(key: str) -> bool:
    """Whether a step's key is from a `gm_menu`."""
    return key.startswith("gm:")


def card_hook(sheet: Sheet, card: PendingPrompt) -> Hook | None:
    return next((one.effect for one in sheet.all_effects(Hook) if one.key == card.hook), None)


def card_options(sheet: Sheet, key: str) -> list[Node]:
    card = sheet.state.cards.get(key)
    if card is None or card.move not in sheet.rules.moves:
        return []
    move, hook = sheet.rules.moves[card.move], card_hook(sheet, card)
    if card.owed:
        return [Node(f"card:{key}:0", ops.Step(text="Settle it", do=card.owed), move)]
    return _nodes(sheet, f"card:{key}", [(step, move) for step in (hook.options if hook else move.buttons)])


def dying_options(sheet: Sheet, key: str) -> list[Node]:
    steps = [(step, one.move) for one in sheet.effects(Dying) if one.key == key for step in one.effect.options]
    return _nodes(sheet, f"dying:{key}", steps)


def find(sheet: Sheet, key: str) -> Node:
    kind, _, rest = key.partition(":")
    owner = rest.rpartition(":")[0]
    if kind == "button":
        nodes = buttons(sheet, sheet.rules.move(owner, "step"))
    else:
        nodes = {"pool": menu, "gm": gm_menu, "card": card_options}.get(kind, dying_options)(sheet, owner)
    node = next((node for node in nodes if node.key == key), None)
    if node is None:
        raise Refusal("That option isn't open any more.")
    return node
