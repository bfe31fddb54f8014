"""Making a character, and changing its numbers by hand."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.inputs import Amount, Filled, Key, Line, Name
from rules.common.refusal import Refusal, invalid
from rules.common.words import listed, without_the
from rules.engine.actions.details import TALENTS
from rules.engine.actions.gear import TakeGear
from rules.engine.actions.moves import Picked, forget, take_all
from rules.engine.building import kit
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.state import Gear, ListLine, add
from rules.games.generic.sheet import GenericSheet

# `inputs` narrows these to a game's own stats and limits.
Scores = dict[Key, int]
Edge = Literal["damage", "talent"]


def _placed(sheet: GenericSheet, core_stat: str | None, given: Scores) -> dict[str, int]:
    """The given scores, and the rest of the array on the other stats: its best on the core stat, then on HP's."""
    rules, stats = sheet.manifest.scores, sheet.stat_names
    left = [*sorted(rules.start, reverse=True), *[rules.usual] * len(stats)][: len(stats)]
    for score in given.values():
        left.remove(min(left, key=lambda one: abs(one - score)))
    others = [stat for stat in stats if stat not in given]
    others.sort(key=lambda stat: (stat != core_stat, stat not in sheet.stats_behind_hp))
    return {**dict(zip(others, left, strict=True)), **given}


class ChoosePlaybook(SheetAction):
    """Sets the playbook. Changing it swaps what came with the old one, and keeps all that the player chose or wrote."""

    type: Literal["playbook"] = "playbook"
    playbook: Key

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        old, new, state = edit.sheet.playbook, edit.rules.playbooks.get(self.playbook.lower()), edit.sheet.state
        if new is None:
            raise invalid(f"There is no {edit.sheet.manifest.words.playbook} called “{self.playbook}”.", "playbook")
        edit.tell(f"is the {without_the(new.name)}", quiet=not state.ready)
        if new is old:
            return
        had = [held.move for held in edit.sheet.moves.values()]
        lost = old is None and bool(state.playbook)
        if not state.playbook or (old and state.scores == _placed(edit.sheet, old.core_stat, {})):
            state.scores = _placed(edit.sheet, new.core_stat, {})
        if old and edit.sheet.at_top_level:
            # Changing playbook is one of the ways on from the top level, and that keeps the HP.
            state.adjustments["max_hp"] = state.adjustments.get("max_hp", 0) + old.base_hp - new.base_hp
        # It also keeps a background, such as a race, that the new playbook has too.
        stays = edit.sheet.at_top_level and any(one.id == state.background for one in new.backgrounds)
        if (edit.sheet.background and not stays) or lost:
            state.background = ""
        if not state.ready:
            if old:
                for bundle in old.bundles.values():
                    kit.give_back(edit, bundle)
            kit.add_coin(edit, new.coin - (old.coin if old else 0))
            issued = {item.id for item in (*old.fixed_gear, *old.gear)} - {item.id for item in new.gear} if old else ()
            state.gear = {key: gear for key, gear in state.gear.items() if gear.source not in issued}
            for item in new.fixed_gear:
                add(state.gear, Gear.of(item))
        state.playbook, state.kit = new.id, {}
        forget(edit, had)


class ChooseBackground(SheetAction):
    """Sets the background. Anything that isn't one of the playbook's ids is a write-in, and brings any move."""

    type: Literal["background"] = "background"
    background: Name

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        had = [held.move for held in edit.sheet.moves.values()]
        edit.sheet.state.background = self.background
        forget(edit, had)
        edit.tell(f"chose a {edit.sheet.manifest.words.background}", quiet=True)


class ChooseKit(SheetAction):
    """Ticks or unticks a bundle of starting gear. Where only one may be had, it takes the other's place."""

    type: Literal["kit"] = "kit"
    option: Key
    chosen: bool = True

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        playbook = edit.sheet.playbook
        if playbook is None or (bundle := playbook.bundles.get(self.option)) is None:
            raise Refusal("That isn't among the starting gear.", field="option")
        choice = next(one for one in playbook.kit if bundle in one.options)
        if not self.chosen:
            kit.give_back(edit, bundle)
        elif bundle.id not in edit.state.kit:
            if choice.count == 1:
                for other in choice.options:
                    kit.give_back(edit, other)
            kit.take(edit, bundle)
        edit.tell(f"{'took' if self.chosen else 'put back'} {bundle.name}", quiet=not edit.state.ready)


class SwapScores(SheetAction):
    type: Literal["swap_scores"] = "swap_scores"
    first: Key
    second: Key

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        sheet = edit.sheet
        sheet.state.scores.update({self.first: sheet.score(self.second), self.second: sheet.score(self.first)})
        names = sheet.stat_names
        edit.tell(f"swapped {names[self.first]} and {names[self.second]}", quiet=not sheet.state.ready)


class ChooseEdge(SheetAction):
    """Chooses between +1 damage and a talent."""

    type: Literal["edge"] = "edge"
    level: int = 1
    edge: Edge
    talent: Line = ""

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        state, key = edit.sheet.state, f"edge-{self.level}"
        if not (levels := edit.sheet.manifest.levels.edges):
            raise invalid("This game has no choice of +1 damage or a talent.", "edge")
        if self.level not in levels or self.level > state.level:
            raise Refusal(f"That choice comes at {listed(f'level {level}' for level in levels)}.")
        if self.edge == "talent" and not self.talent:
            raise invalid("Name the talent.", "talent")
        state.edges[str(self.level)] = self.edge
        state.lines.pop(key, None)
        if self.edge == "talent":
            add(state.lines, ListLine(list=TALENTS, text=self.talent), key)
        edit.tell("chose +1 damage" if self.edge == "damage" else f"chose “{self.talent}”", quiet=not state.ready)


Adjustable = Literal["max_hp", "armor", "max_load", "damage"]


class SetNumbers(SheetAction):
    """Sets numbers by hand. A derived number keeps following the rules: only its difference from them is stored."""

    type: Literal["numbers"] = "numbers"
    types_numbers = True
    scores: Scores = {}
    level: int | None = None
    adjustments: dict[Adjustable, Amount] = {}

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        state = edit.sheet.state
        state.scores.update(self.scores.items())
        state.adjustments.update(self.adjustments.items())
        state.level = self.level or state.level
        for taken in state.moves.values():
            taken.level = min(taken.level, state.level)
        edit.tell("changed numbers by hand", quiet=not state.ready)


class NudgeNumber(SheetAction):
    """Adds to what has been added by hand, so that two people's taps both count."""

    type: Literal["nudge_number"] = "nudge_number"
    number: Adjustable
    amount: Amount

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        by_hand = edit.sheet.state.adjustments
        by_hand[self.number] = max(-999, min(by_hand.get(self.number, 0) + self.amount, 999))
        edit.tell("changed numbers by hand", quiet=not edit.state.ready)


class Build(SheetAction):
    playbook: Key
    background: Name = ""
    scores: Scores = {}
    moves: Picked = []
    gear: Annotated[list[Key], Field(max_length=30)] = []
    talents: Annotated[list[Annotated[Line, Filled]], Field(max_length=30)] = []
    edge: Edge | None = None  # left out, it is the first talent if there is one

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        ChoosePlaybook(playbook=self.playbook).apply(edit)
        sheet = edit.refresh()
        assert sheet.playbook
        sheet.state.scores = _placed(sheet, sheet.playbook.core_stat, self.scores)
        sheet.state.background = self.background
        details = self.model_dump(include={one.id for one in sheet.manifest.details} - set(Build.model_fields))
        sheet.state.details = {key: text for key, text in details.items() if text}
        edit.refresh()
        take_all(edit, self.moves)
        for item in self.gear:
            TakeGear(item=item).apply(edit)
        talents = list(self.talents)
        if edge := self.edge or ("talent" if talents else None):
            ChooseEdge(edge=edge, talent=talents.pop(0) if talents and edge == "talent" else "").apply(edit)
        for text in talents:
            add(sheet.state.lines, ListLine(list=TALENTS, text=text))
        edit.tell("joined the party")
