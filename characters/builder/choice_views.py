"""The drawer that asks a move's choices: before it is taken, as part of a level, or to change them later."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.changes.perform import perform
from campaigns.live.pages import go_to, idempotency_key, update_response
from campaigns.web.forms import parse
from characters.access import played_at
from characters.builder.level_views import preview_level
from characters.builder.picker_views import Draft
from characters.queries import Member
from characters.sheet.actions import OnSheet
from rules.common.refusal import Refusal
from rules.engine.actions import dispatch
from rules.engine.actions.moves import ChooseForMove
from rules.engine.building import move_choices, move_shelves
from rules.engine.building.move_choices import TakeWhole
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.sheet import Sheet
from rules.packs.schema.moves import Move

# The form is posted on each tick too, since one answer can open another question.
drawer_view = require_http_methods(["GET", "HEAD", "POST"])


@drawer_view
def take(request: HttpRequest, character_id: str) -> HttpResponse:
    found, action = played_at(request, character_id), _taken(request)
    if _confirmed(request):
        return _commit(request, found, action)
    return _offer(request, found, found.preview_edit(), action)


@drawer_view
def take_for_level(request: HttpRequest, character_id: str) -> HttpResponse:
    found, action, draft = played_at(request, character_id), _taken(request), parse(Draft, request.GET)
    edit = preview_level(found, draft)
    if not _confirmed(request):
        return _offer(request, found, edit, action, levelling=True)
    had = set(edit.sheet.moves)
    dispatch.apply(edit, action)
    brought = [held.move for key, held in edit.sheet.moves.items() if key not in (*had, action.move)]
    moves = [edit.rules.move(action.move), *(move for move in brought if move.choices)]
    picks = move_choices.as_picks(edit.sheet, moves)
    picks[0] = picks[0].model_copy(update={"starts": action.starts})
    return go_to(request, draft.plus(picks).url(found.id))


@drawer_view
def choices(request: HttpRequest, character_id: str) -> HttpResponse:
    found = played_at(request, character_id)
    action = parse(ChooseForMove, request.POST, move=request.GET.get("move", ""))
    edit = found.preview_edit()
    move = edit.rules.move(action.move)
    if move not in edit.sheet.all_moves:
        raise Refusal(f"{move.name} isn't on the sheet.")
    if _confirmed(request):
        return _commit(request, found, action)
    dispatch.apply(edit, action)
    context = {**_questions_context(found, edit.sheet, move), "changed": action.changed or []}
    return render(request, "builder/picker/choices.html", context)


def _questions_context(found: Member, sheet: Sheet, move: Move, *brought: Move) -> dict[str, Any]:
    asked = [question for one in (move, *brought) for question in move_choices.questions(sheet, one)]
    lone = move_choices.settled_by_one_answer(move, asked)
    return {"member": found, "sheet": sheet, "move": move, "questions": asked, "lone_question": lone}


def _taken(request: HttpRequest) -> TakeWhole:
    return parse(TakeWhole, request.POST, move=request.GET.get("move", ""))


def _confirmed(request: HttpRequest) -> bool:
    return request.method == "POST" and "preview" not in request.POST


def _commit(request: HttpRequest, found: Member, action: SheetAction) -> HttpResponse:
    perform(found.seat, OnSheet(character=found.id, action=action), idempotency_key(request))
    return update_response(request, found.seat, close=True)


def _offer(
    request: HttpRequest, found: Member, edit: CharacterEdit[Any], action: TakeWhole, *, levelling: bool = False
) -> HttpResponse:
    """What taking the move would come to, with the answers so far."""
    before = edit.party.game.sheet(edit.state.model_copy(deep=True), edit.rules, edit.party.settings)
    move = edit.rules.move(action.move)
    price = before.picks.price(move)
    dispatch.apply(edit, action)
    package = move_choices.package(before, edit.sheet, move)
    context = {
        **_questions_context(found, edit.sheet, move, *(held.move for held in package.moves)),
        "price": price,
        "words": move_shelves.price_in_words(move, price),
        "package": package,
        "starts": move_choices.starts_to_ask(edit.sheet, package) | action.starts,
        "grants": found.seat.is_gm and found.state.ready and not levelling,
    }
    return render(request, "builder/picker/take.html", context)
