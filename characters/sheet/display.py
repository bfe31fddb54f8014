"""A sheet's moves and waiting cards, gathered as the page shows them."""

import re
from dataclasses import dataclass
from functools import cached_property

from rules.common.words import signed
from rules.engine.building import move_choices
from rules.engine.character import spells
from rules.engine.character.picks import KnownMove
from rules.engine.character.sheet import Active, Counter, Sheet
from rules.engine.character.state import ordered
from rules.engine.operations import steps
from rules.engine.rolls.results import StatOption
from rules.engine.rolls.stats import stat_options
from rules.packs.schema.effects import Dying
from rules.packs.schema.moves import Move

MAX_PREPARED = 30
_FIRST_SENTENCE = re.compile(r"(?:(?<=[.?!])|(?<=[.?!]\*\*))\s")


@dataclass(frozen=True)
class Spellbook:
    """The spells of a move that prepares them."""

    budget: int
    options: dict[str, str]  # answer: its words
    chosen: list[str]
    ready: list[str]  # the names of all that can still be cast

    @property
    def places(self) -> int:
        return min(max(self.budget, len(self.chosen)), MAX_PREPARED)


@dataclass(frozen=True)
class MoveCard:
    """Any move as it stands for this character, whether or not it is on the sheet."""

    sheet: Sheet
    move: Move
    wanted_stat: str = ""  # one of the several that the move offers

    @property
    def held(self) -> KnownMove | None:
        return self.sheet.moves.get(self.move.id)

    @property
    def had(self) -> bool:
        return self.held is not None or self.sheet.rules.path_of(self.move).kind == "common"

    @property
    def source(self) -> str:
        held = self.held
        if self.move.kind == "signature":
            return "Signature"
        if held is None:
            return self.sheet.rules.path_of(self.move).name
        return held.tag if held.tag == self.sheet.manifest.words.background.capitalize() else held.path.name

    @cached_property
    def stat(self) -> StatOption:
        options = stat_options(self.sheet, self.move)
        return next((one for one in options if self.wanted_stat and one.stat == self.wanted_stat), options[0])

    @property
    def trigger(self) -> str:
        """The first sentence of its summary, which says when it is used."""
        return _FIRST_SENTENCE.split(self.sheet.fill(self.move.summary, self.move), maxsplit=1)[0]

    @property
    def modifier(self) -> str:
        """The roll's modifier alone, for a list of moves."""
        roll = self.move.roll
        takes_any = roll and len(roll.stats) == len(self.sheet.stat_names) and not self.wanted_stat
        return "any" if takes_any else signed(self.stat.value)

    @property
    def roll_label(self) -> str:
        if self.move.roll and self.move.roll.roller == "ally":
            return "An ally rolls"
        if self.modifier == "any" or not (self.stat.label or self.stat.value):
            return "Roll"
        return " ".join(filter(None, ("Roll", self.stat.label, self.modifier)))

    @property
    def choices(self) -> list[tuple[str, list[str]]]:
        """Each label with its answers. An optional choice shows only once it is made."""
        asked = [(choice, self.sheet.answers(self.move, choice)) for choice, _ in self.sheet.choices(self.move)]
        return [(choice.label, answers) for choice, answers in asked if answers or not choice.optional]

    @property
    def spellbook(self) -> Spellbook | None:
        sheet, move = self.sheet, self.move
        if not (self.had and any(choice.budget is not None for choice in move.choices)):
            return None
        for question in move_choices.questions(sheet, move):
            if (choice := question.choice).budget is not None and choice.lists:
                ready = [spells.named(sheet, key).name for key in spells.prepared(sheet, choice.lists[0]).elements()]
                return Spellbook(sheet.value(choice.budget or 0, move), question.options, question.answers, ready)
        return None

    @property
    def counters(self) -> list[Counter]:
        return [self.sheet.counter(pool.id) for pool in self.move.pools if pool.kind != "lent"]

    @property
    def buttons(self) -> list[steps.Node]:
        return steps.buttons(self.sheet, self.move)


@dataclass(frozen=True)
class Prompt:
    """Something that waits for the player: a card, which has a key and can be put aside, or a way of dying."""

    card: MoveCard
    text: str
    rolls: bool
    options: list[steps.Node]
    key: str = ""

    def choices(self, node: steps.Node) -> list[steps.Node]:
        """The options of a button that only asks for one of them, which then needs no drawer."""
        sheet, step = self.card.sheet, node.step
        options = node.options(sheet)
        only_picks = sheet.value(step.pick, node.move) == 1 and not (step.or_more or step.ask or step.do or step.needs)
        return options if only_picks and all(option.is_one_tap(sheet) for option in options) else []


def waiting(sheet: Sheet) -> list[Prompt]:
    found = []
    for key, card in ordered(sheet.state.cards):
        # A homebrew move can be deleted while its card waits.
        if move := sheet.rules.moves.get(card.move):
            hook = steps.card_hook(sheet, card)
            rolls = bool(hook and hook.roll and move.roll)
            options = steps.card_options(sheet, key)
            found.append(Prompt(MoveCard(sheet, move), text=card.text, rolls=rolls, options=options, key=key))
    return found


def dying(sheet: Sheet, way: Active[Dying]) -> Prompt:
    text, rolls = sheet.fill(way.effect.text, way.move), bool(way.effect.roll and way.move.roll)
    if rolls and sheet.state.faced_death:
        text, rolls = "You have made this roll. Fresh damage calls for another.", False
    return Prompt(MoveCard(sheet, way.move), text=text, rolls=rolls, options=steps.dying_options(sheet, way.key))
