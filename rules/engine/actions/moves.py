"""Taking, changing and losing moves."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules.engine.inputs import Count, Input, Key, Line
from rules.engine.play import Play, SheetAction
from rules.engine.refusal import Refusal, invalid
from rules.engine.schema.moves import Move
from rules.engine.state import Taken, add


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


def take(play: Play[Any], move: Move, *, free: bool = False) -> None:
    if play.rules.path_of(move).kind == "common":
        raise invalid(f"Everyone has {move.name} already.", "moves")
    if move.id in play.sheet.moves:
        raise Refusal(f"{move.name} is already on the sheet.")
    play.state.lost.pop(move.id, None)
    if move.id not in play.refresh().moves:
        add(play.state.moves, Taken(level=play.state.level, free=free), move.id)
    play.refresh()


def take_all(play: Play[Any], picks: Sequence[str | Pick]) -> None:
    """A move that is there already, perhaps brought by an earlier one, only takes its choices."""
    for pick in (Pick(id=one) if isinstance(one, str) else one for one in picks):
        move = play.rules.move(pick.id, "moves")
        if move.id not in play.sheet.moves:
            take(play, move)
        choose(play, move, pick.choices)
        start_with(play, pick.starts)


def start_with(play: Play[Any], starts: Mapping[str, int]) -> None:
    play.table.starts.update({(play.id, pool): amount for pool, amount in starts.items()})


def choose(play: Play[Any], move: Move, choices: Mapping[str, list[str]]) -> None:
    """An answer that isn't one of the options is a write-in, and their number is not enforced."""
    asked = {choice.id: choice for choice in move.choices}
    for choice_id, answers in choices.items():
        if choice_id not in asked:
            raise invalid(f"{move.name} has no choice called “{choice_id}”.", f"choices.{choice_id}")
        answers = [answer for answer in answers if answer]
        if asked[choice_id].kind == "stat":
            answers = [answer.lower() for answer in answers]
            if not set(answers) <= set(play.sheet.stat_names):
                raise invalid("Choose one of the stats.", f"choices.{choice_id}")
        play.state.choices.pop(f"{move.id}:{choice_id}", None)
        if answers:
            play.state.choices[f"{move.id}:{choice_id}"] = answers
    play.refresh()


def forget(play: Play[Any], had: Sequence[Move]) -> None:
    """Clears the hold, choices and notes of those of these moves that have left the sheet."""
    state = play.state
    for move in (move for move in had if move.id not in play.refresh().moves):
        state.move_notes.pop(move.id, None)
        for choice in move.choices:
            state.choices.pop(f"{move.id}:{choice.id}", None)
        for pool in move.pools:
            state.pools.pop(pool.id, None)
            state.gm_pools.pop(pool.id, None)
        for one in move.states:
            state.states.pop(one.id, None)
        state.cards = {key: card for key, card in state.cards.items() if card.move != move.id}
    play.refresh()


class TakeMove(SheetAction):
    type: Literal["take_move"] = "take_move"
    offered = True
    move: Key
    choices: Choices = {}
    free: bool = False  # the GM's gift, for no pick

    def apply(self, play: Play[Any]) -> None:
        if self.free and not play.table.as_gm:
            raise Refusal("Only the GM can grant a move. Take it anyway, and the GM is asked.", 403)
        move = play.rules.move(self.move)
        take(play, move, free=self.free)
        choose(play, move, self.choices)
        pending = play.sheet.moves[move.id].pending
        verb = "was granted" if self.free else "asks for" if pending else "took"
        play.tell(f"{verb} {move.name}", kind="move", quiet=not (play.state.ready or pending))


class ChooseForMove(SheetAction):
    type: Literal["choose"] = "choose"
    move: Key
    choices: Choices = {}
    note: Line | None = None

    def apply(self, play: Play[Any]) -> None:
        move = play.rules.move(self.move)
        choose(play, move, self.choices)
        if self.note is not None:
            play.state.move_notes.pop(move.id, None)
            play.state.move_notes.update({move.id: self.note} if self.note else {})
        play.tell(f"filled in {move.name}", quiet=True)


class DropMove(SheetAction):
    """A chosen move gives its slot back. One that came unasked stays away until it is taken again."""

    type: Literal["drop_move"] = "drop_move"
    offered = True
    move: Key

    def apply(self, play: Play[Any]) -> None:
        had = [held.move for held in play.sheet.moves.values()]
        move = _held(play, self.move)
        play.state.moves.pop(move.id, None)
        if move.id in play.refresh().moves:
            play.state.lost[move.id] = True
        forget(play, had)
        play.tell(f"gave up {move.name}", kind="move", quiet=not play.state.ready)


class ApproveMove(SheetAction):
    gm_only = True
    type: Literal["approve_move"] = "approve_move"
    offered = True
    move: Key

    def apply(self, play: Play[Any]) -> None:
        move = _held(play, self.move)
        if not play.sheet.moves[move.id].pending:
            raise Refusal(f"{move.name} isn't waiting for the GM.")
        play.state.moves[move.id].approved = True
        play.tell(f"has the GM's word for {move.name}", kind="move")


def _held(play: Play[Any], move_id: str) -> Move:
    move = play.rules.move(move_id)
    if move.id not in play.sheet.moves:
        raise Refusal(f"{move.name} isn't on the sheet.")
    return move


ACTIONS = (TakeMove, ChooseForMove, DropMove, ApproveMove)
