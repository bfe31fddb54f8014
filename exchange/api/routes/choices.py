"""What a sheet or a roll offers, with the keys that actions name it by."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns.changes.perform import perform
from campaigns.models import Entry
from characters.queries import Member, member, played
from characters.rolls.actions import Retotal
from characters.sheet import display
from exchange.api.bodies import checked, described, fields_of, takes
from exchange.api.calls import Json, caller, idempotent, listing
from exchange.api.replies import Listing, Named, Reply
from exchange.api.routes.characters import Acted, character_json
from rules.common.refusal import Refusal, invalid
from rules.engine.actions.counters import offer
from rules.engine.character.edits import CharacterEdit
from rules.engine.operations import steps
from rules.engine.operations.run import OperationRunner
from rules.engine.rolls import results
from rules.engine.rolls.resolve import Roll
from rules.games import GAMES

router = Router(tags=["Choices"])

# The dice have fallen, for that move and before that audience.
_SETTLED = ("type", "move", "secret")
Blow = Annotated[int, Query(ge=0, le=999)]


class Ask(Reply):
    name: str = Field(description="Its key in `answers`.")
    label: str
    options: list[Named] = Field(description="Answer with an id. With none listed, send a number or words, as text.")
    optional: bool


class Toggle(Reply):
    key: str
    label: str
    reason: str
    asks: list[Ask]


class Step(Reply):
    key: str
    text: str
    source: str = Field(description="The move that it comes from.")
    pick: int = Field(description="How many of its options to put in `chosen`.")
    or_more: bool = Field(description="Whether `pick` is only the fewest.")
    warning: str = Field(description="What speaks against it. It works all the same, and the GM is told.")
    asks: list[Ask]
    options: list["Step"]
    toggles: list[Toggle] = Field(description="Bonuses to the damage that a button deals.")


class RollChoices(Reply):
    toggles: list[Toggle]
    weapons: list[Named]
    outcomes: list[Step]


class WayOfDying(Reply):
    move: str
    text: str
    rolls: bool = Field(description="Whether to `roll` that move.")
    options: list[Step] = Field(description="For the `use` action.")


class HarmChoices(Reply):
    toggles: list[Toggle]
    dying: list[WayOfDying] = Field(description="Empty unless the character is at 0 HP.")


def _named(pairs: list[tuple[str, str]]) -> list[Json]:
    return [{"id": key, "name": name} for key, name in pairs]


def _with_questions(one: results.Shown | results.Toggle) -> Json:
    return {**vars(one), "asks": [{**vars(ask), "options": _named(ask.options)} for ask in one.asks]}


def _step(shown: results.Shown) -> Json:
    return {
        **_with_questions(shown),
        "options": [_step(option) for option in shown.options],
        "toggles": [_with_questions(one) for one in shown.toggles],
    }


def _unused(edit: CharacterEdit[Any], nodes: list[steps.Node]) -> list[Json]:
    return [_step(offer(OperationRunner(edit), node)) for node in nodes]


def _roll(request: HttpRequest, entry_id: str) -> tuple[Entry, Member]:
    entry = Entry.objects.find(caller(request), entry_id)
    if "tray" not in entry.data or entry.subject_id is None:
        raise Refusal("That isn't a roll that can be changed.")
    return entry, played(caller(request), entry.subject_id)


def _retotals() -> list[type[BaseModel]]:
    return [described(f"{game.id.title()}Retotal", game.actions["roll"], without=_SETTLED) for game in GAMES.values()]


@router.get("/characters/{character_id}/buttons", response=Listing[Step])
def list_buttons(request: HttpRequest, character_id: str) -> Json:
    """Moves' buttons, what hold buys, and the options on waiting cards. Each `key` is a `step` for the `use` action."""
    edit = played(caller(request), character_id).preview_edit()
    sheet = edit.sheet
    nodes = [
        *(node for key in sheet.state.cards for node in steps.card_options(sheet, key)),
        *(node for counter in sheet.counters for node in steps.menu(sheet, counter.id)),
        *(node for move in sheet.all_moves for node in steps.buttons(sheet, move)),
        *(node for pool in sheet.state.gm_pools if edit.party.as_gm for node in steps.gm_menu(sheet, pool)),
    ]
    return listing(request, _unused(edit, nodes))


@router.get("/characters/{character_id}/harm", response=HarmChoices)
def read_harm_choices(request: HttpRequest, character_id: str, amount: Blow = 1) -> Json:
    """The `toggles` that the `damage` action can take for a hit of this size, and what is open to the dying."""
    found = played(caller(request), character_id)
    edit = found.preview_edit()
    ways = (display.dying(edit.sheet, way) for way in edit.sheet.dying)
    return {
        "toggles": [_with_questions(toggle) for toggle in found.game.hit(amount).pad(edit)],
        "dying": [
            {"move": way.card.move.id, "text": way.text, "rolls": way.rolls, "options": _unused(edit, way.options)}
            for way in ways
        ],
    }


@router.get("/entries/{entry_id}/choices", response=RollChoices)
def read_roll_choices(request: HttpRequest, entry_id: str) -> Json:
    """The `toggles`, the `weapon` and the `chosen` options that a roll can be re-totalled with."""
    tray = results.Tray.model_validate(_roll(request, entry_id)[0].data["tray"])
    return {
        "toggles": [_with_questions(toggle) for toggle in tray.toggles],
        "weapons": _named(tray.weapons),
        "outcomes": [_step(outcome) for outcome in tray.outcomes],
    }


@router.post("/entries/{entry_id}/retotal", response=Acted, exclude_unset=True)
@idempotent
@takes(_retotals)
def retotal_roll(request: HttpRequest, entry_id: str) -> Json:
    """Works a roll out again from the same dice. What is left out stays as it was."""
    (entry, found), fields = _roll(request, entry_id), fields_of(request)
    if settled := next((name for name in _SETTLED if name in fields), None):
        raise invalid("That can't change once the dice have fallen.", settled)
    shape = found.game.actions["roll"]
    roll = shape.model_validate({**entry.data["choices"], **checked(shape, fields).model_dump(exclude_unset=True)})
    assert isinstance(roll, Roll)
    perform(found.seat, Retotal(entry=entry.id, roll=roll))
    entry.refresh_from_db()
    return {"entry": entry.as_json(), "character": character_json(request, member(found.seat, found.id))}
