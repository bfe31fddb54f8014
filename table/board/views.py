"""The city's board, and the drawers of any board."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import topics
from campaigns.cases.queries import cards_for
from campaigns.live.pages import Page, Part
from campaigns.models import Case, Clue, Connection, Handout, Seat
from campaigns.models.boards import Thing
from campaigns.seats.access import seat_in
from campaigns.topics import Topic
from rules.common.matching import MAX_QUERY
from rules.common.refusal import not_the_author
from table.board.parts import Board
from table.board.queries import BOARD_TOPICS, case_board, city_board, subjects_for

BOARD = {"board": Part("board/board.html", BOARD_TOPICS)}
# Of each kind of thing, in a drawer that has a search box.
_OFFERED = 20


class BoardPage(Page):
    """A page that includes board/board.html."""

    def changed_parts(self, changed: set[Topic]) -> dict[str, str]:
        # A board shows what sheets are tied to, but none of their tallies.
        rebuilt = any(topics.build(pk) in changed for pk in topics.characters_in(changed))
        return super().changed_parts(changed | {topics.BOARD} if rebuilt else changed)


class CityBoardPage(BoardPage):
    template = "board/city.html"
    parts = BOARD

    @cached_property
    def board(self) -> Board:
        return city_board(self.seat, _centre(self.query))


def _centre(query: QueryDict) -> str:
    return query.get("centre", "").replace("\x00", "")


def _drawer(request: HttpRequest, seat: Seat, name: str, **more: Any) -> HttpResponse:
    return render(request, f"board/drawers/{name}.html", {"seat": seat, "campaign": seat.campaign, **more})


def _typed(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\x00", "").strip()[:MAX_QUERY]


@require_safe
def as_list(request: HttpRequest, campaign_id: str, case_id: str = "") -> HttpResponse:
    seat = seat_in(request, campaign_id)
    board = case_board(seat, Case.objects.find(seat, case_id)) if case_id else city_board(seat, _centre(request.GET))
    return _drawer(request, seat, "list", board=board)


@require_safe
def find(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat, typed = seat_in(request, campaign_id), _typed(request)
    found = list(subjects_for(seat).filter(name__icontains=typed).order_by("name", "id")[: _OFFERED + 1])
    return _drawer(request, seat, "find", typed=typed, found=found[:_OFFERED], has_more=len(found) > _OFFERED)


@require_safe
def pin(request: HttpRequest, campaign_id: str, case_id: str) -> HttpResponse:
    seat, typed = seat_in(request, campaign_id), _typed(request)
    case = Case.objects.find(seat, case_id)
    pinned = [card.thing.id for card in cards_for(seat).filter(case=case)]
    kinds = (
        Clue.objects.visible_to(seat).filter(text__icontains=typed),
        Handout.objects.visible_to(seat).filter(title__icontains=typed),
        subjects_for(seat).filter(name__icontains=typed),
    )
    lists: list[list[Thing]] = [
        list(rows.exclude(pk__in=pinned).order_by("-created", "id")[: _OFFERED + 1]) for rows in kinds
    ]
    found, has_more = [one for rows in lists for one in rows[:_OFFERED]], any(len(rows) > _OFFERED for rows in lists)
    return _drawer(request, seat, "pin", case=case, typed=typed, found=found, has_more=has_more)


@require_safe
def connect(request: HttpRequest, campaign_id: str, case_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    cards = cards_for(seat).filter(case=Case.objects.find(seat, case_id))
    options = sorted(((card.id, card.thing.label[:80]) for card in cards), key=lambda option: option[1].casefold())
    return _drawer(request, seat, "connect", options=options, source=request.GET.get("source", ""))


@require_safe
def edit_connection(request: HttpRequest, campaign_id: str, connection_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    connection = Connection.objects.find(seat, connection_id)
    if not connection.kept_by(seat):
        raise not_the_author()
    return _drawer(request, seat, "connection", connection=connection)
