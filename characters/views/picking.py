"""The drawer that asks a move's choices: before it is taken, as part of a level, or to change them later."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.forms import parse
from campaigns.pages import go_to, once, updated
from campaigns.writing import perform
from characters.access import played_at
from characters.actions.sheet import OnSheet
from characters.party import Member
from characters.views.levelling import rehearse_level
from characters.views.picker import Draft
from rules.engine import acting, browsing, taking
from rules.engine.actions.moves import ChooseForMove
from rules.engine.play import Play, SheetAction
from rules.engine.refusal import Refusal
from rules.engine.schema.moves import Move
from rules.engine.sheet import Sheet
from rules.engine.taking import TakeWhole

# The form is posted on each tick too, since one answer can open another question.
drawer_view = require_http_methods(["GET", "HEAD", "POST"])


@drawer_view
def take(request: HttpRequest, character_id: str) -> HttpResponse:
    found, action = played_at(request, character_id), _taken(request)
    if _confirmed(request):
        return _commit(request, found, action)
    return _offer(request, found, found.rehearse(), action)


@drawer_view
def take_for_level(request: HttpRequest, character_id: str) -> HttpResponse:
    found, action, draft = played_at(request, character_id), _taken(request), parse(Draft, request.GET)
    play = rehearse_level(found, draft)
    if not _confirmed(request):
        return _offer(request, found, play, action, levelling=True)
    had = set(play.sheet.moves)
    acting.apply(play, action)
    brought = [held.move for key, held in play.sheet.moves.items() if key not in (*had, action.move)]
    moves = [play.rules.move(action.move), *(move for move in brought if move.choices)]
    picks = taking.as_picks(play.sheet, moves)
    picks[0] = picks[0].model_copy(update={"starts": action.starts})
    return go_to(request, draft.plus(picks).url(found.id))


@drawer_view
def choices(request: HttpRequest, character_id: str) -> HttpResponse:
    found = played_at(request, character_id)
    action = parse(ChooseForMove, request.POST, move=request.GET.get("move", ""))
    play = found.rehearse()
    move = play.rules.move(action.move)
    if move not in play.sheet.all_moves:
        raise Refusal(f"{move.name} isn't on the sheet.")
    if _confirmed(request):
        return _commit(request, found, action)
    acting.apply(play, action)
    return render(request, "builder/choices.html", _asking(found, play.sheet, move))


def _asking(found: Member, sheet: Sheet, move: Move, *brought: Move) -> dict[str, Any]:
    asked = [question for one in (move, *brought) for question in taking.questions(sheet, one)]
    lone = taking.settled_by_one_answer(move, asked)
    return {"member": found, "sheet": sheet, "move": move, "questions": asked, "lone_question": lone}


def _taken(request: HttpRequest) -> TakeWhole:
    return parse(TakeWhole, request.POST, move=request.GET.get("move", ""))


def _confirmed(request: HttpRequest) -> bool:
    return request.method == "POST" and "preview" not in request.POST


def _commit(request: HttpRequest, found: Member, action: SheetAction) -> HttpResponse:
    perform(found.seat, OnSheet(character=found.id, action=action), once(request))
    return updated(request, found.seat, close=True)


def _offer(
    request: HttpRequest, found: Member, play: Play[Any], action: TakeWhole, *, levelling: bool = False
) -> HttpResponse:
    """What taking the move would come to, with the answers so far."""
    before = play.table.game.sheet(play.state.model_copy(deep=True), play.rules, play.table.settings)
    move = play.rules.move(action.move)
    price = before.picks.price(move)
    acting.apply(play, action)
    package = taking.package(before, play.sheet, move)
    context = {
        **_asking(found, play.sheet, move, *(held.move for held in package.moves)),
        "price": price,
        "words": browsing.price_in_words(move, price),
        "package": package,
        "starts": taking.starts_to_ask(play.sheet, package) | action.starts,
        "grants": found.seat.is_gm and found.state.ready and not levelling,
    }
    return render(request, "builder/take.html", context)
