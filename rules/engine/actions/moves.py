"""Taking, changing and losing moves."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules.common.inputs import Count, Input, Key, Line
from rules.common.refusal import Refusal, invalid
from rules.common.revising import Revising
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.picks import EXTRA
from rules.engine.character.state import Taken, add
from rules.packs.schema.moves import Move


def _as_list(answers: object) -> object:
    return [answers] if isinstance(answers, str) else answers


Chosen = Annotated[list[Line], Field(max_length=30), BeforeValidator(_as_list, json_schema_input_type=str | list[str])]
Choices = Annotated[dict[Key, Chosen], Field(max_length=30)]
# What each new pool starts with, for those that ask.
Starts = Annotated[dict[Key, Count], Field(max_length=30)]


class Pick(Input):
    id: Key
    choices: Choices = {}
    starts: Starts = {}


Picked = Annotated[list[Key | Pick], Field(max_length=60)]


def take(edit: CharacterEdit[Any], move: Move, *, free: bool = False) -> None:
    if edit.rules.path_of(move).kind == "common":
        raise invalid(f"Everyone has {move.name} already.", "moves")
    if not edit.sheet.picks.lacks(move.id):
        raise Refusal(f"{move.name} is already on the sheet.")
    if edit.sheet.picks.is_replaced(move.id) and move.id in edit.state.moves:
        raise Refusal(f"{move.name} has been replaced by a later move.")
    state = edit.state
    was_lost = state.lost.pop(move.id, False)
    if state.traded.pop(move.id, False):
        state.spare_picks -= 1
    if not (was_lost and move.id in edit.refresh().moves):
        taken = Taken(level=state.level, free=True) if free else edit.refresh().picks.as_taken(move)
        add(state.moves, taken, move.id)
    edit.refresh()


def take_all(edit: CharacterEdit[Any], picks: Sequence[str | Pick]) -> None:
    """Takes each move. One that is there already, perhaps brought by an earlier one, only takes its choices."""
    had = set(edit.sheet.moves)
    for pick in (Pick(id=one) if isinstance(one, str) else one for one in picks):
        move = edit.rules.move(pick.id, "moves")
        if move.id not in edit.sheet.moves or (move.id in had and edit.sheet.picks.lacks(move.id)):
            take(edit, move)
        choose(edit, move, pick.choices)
        start_with(edit, pick.starts)


def start_with(edit: CharacterEdit[Any], starts: Mapping[str, int]) -> None:
    edit.party.starts.update({(edit.id, pool): amount for pool, amount in starts.items()})


def choose(edit: CharacterEdit[Any], move: Move, choices: Mapping[str, list[str]]) -> None:
    """Stores a move's answers. One that isn't among the options is a write-in, and their number is not enforced."""
    asked = {choice.id: choice for choice in move.choices}
    for choice_id, answers in choices.items():
        if choice_id not in asked:
            raise invalid(f"{move.name} has no choice called “{choice_id}”.", f"choices.{choice_id}")
        answers = [answer for answer in answers if answer]
        if asked[choice_id].kind == "stat":
            answers = [answer.lower() for answer in answers]
            if not set(answers) <= set(edit.sheet.stat_names):
                raise invalid("Choose one of the stats.", f"choices.{choice_id}")
        edit.state.choices.pop(f"{move.id}:{choice_id}", None)
        if answers:
            edit.state.choices[f"{move.id}:{choice_id}"] = answers
    edit.refresh()


def forget(edit: CharacterEdit[Any], had: Sequence[Move]) -> None:
    """Clears the hold, choices and notes of those of these moves that have left the sheet."""
    state = edit.state
    for move in (move for move in had if move.id not in edit.refresh().moves):
        state.move_notes.pop(move.id, None)
        state.called.pop(move.id, None)
        for choice in move.choices:
            state.choices.pop(f"{move.id}:{choice.id}", None)
        for pool in move.pools:
            state.pools.pop(pool.id, None)
            state.gm_pools.pop(pool.id, None)
        for one in move.states:
            state.states.pop(one.id, None)
        state.cards = {key: card for key, card in state.cards.items() if card.move != move.id}
    edit.refresh()


class TakeMove(SheetAction):
    type: Literal["take_move"] = "take_move"
    in_api = True
    move: Key
    choices: Choices = {}
    free: bool = False  # the GM's gift, for no pick

    def apply(self, edit: CharacterEdit[Any]) -> None:
        if self.free and not edit.party.as_gm:
            raise Refusal("Only the GM can grant a move. Take it anyway, and the GM is asked.", 403)
        move = edit.rules.move(self.move)
        take(edit, move, free=self.free)
        choose(edit, move, self.choices)
        # It is gone at once if a move that replaces it was taken first.
        pending = move.id in edit.sheet.moves and edit.sheet.moves[move.id].pending
        verb = "was granted" if self.free else "asks for" if pending else "took"
        edit.tell(f"{verb} {move.name}", kind="move", quiet=not (edit.state.ready or pending))


class ChooseForMove(SheetAction, Revising):
    type: Literal["choose"] = "choose"
    move: Key
    choices: Choices = {}
    note: Line | None = None

    def apply(self, edit: CharacterEdit[Any]) -> None:
        move = edit.rules.move(self.move)
        choose(edit, move, self.choices)
        if self.note is not None:
            note = self.revised("note", edit.state.move_notes.pop(move.id, ""), self.note)
            edit.state.move_notes.update({move.id: note} if note else {})
        edit.tell(f"filled in {move.name}", quiet=True)


class DropMove(SheetAction):
    """Drops a move. A chosen one gives its slot back; one that came unasked stays away until it is taken again."""

    type: Literal["drop_move"] = "drop_move"
    in_api = True
    move: Key

    def apply(self, edit: CharacterEdit[Any]) -> None:
        had = [held.move for held in edit.sheet.moves.values()]
        move = _known_move(edit, self.move)
        was_chosen = edit.state.moves.pop(move.id, None)
        left = edit.refresh().moves.get(move.id)
        if left and not (was_chosen and left.limit):
            edit.state.lost[move.id] = True
        forget(edit, had)
        edit.tell(f"gave up {move.name}", kind="move", quiet=not edit.state.ready)
        edit.report.removes = edit.state.ready


class ApproveMove(SheetAction):
    """The GM's word for a move. It keeps the pick that paid for it; one that had none becomes a gift."""

    gm_only = True
    type: Literal["approve_move"] = "approve_move"
    in_api = True
    move: Key

    def apply(self, edit: CharacterEdit[Any]) -> None:
        move = _known_move(edit, self.move)
        held = edit.sheet.moves[move.id]
        if not held.pending:
            raise Refusal(f"{move.name} isn't waiting for the GM.")
        taken = edit.state.moves[move.id]
        taken.approved = True
        if held.paid or held.tag == EXTRA:
            taken.cost = "pick" if held.paid else "none"
        edit.tell(f"has the GM's word for {move.name}", kind="move")


def _known_move(edit: CharacterEdit[Any], move_id: str) -> Move:
    move = edit.rules.move(move_id)
    if move.id not in edit.sheet.moves:
        raise Refusal(f"{move.name} isn't on the sheet.")
    return move
