"""What calls share: the key, repeats, and lists."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import wraps
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from ninja.decorators import decorate_view
from ninja.security import HttpBearer

from campaigns.changes import receipts
from campaigns.changes.locking import locked_seat
from campaigns.live.pages import idempotency_key
from campaigns.models import (
    Case,
    Clue,
    Credential,
    FoeGroup,
    Handout,
    Lead,
    Map,
    Mission,
    Note,
    Relation,
    Scene,
    Seat,
    Subject,
    Thread,
)
from campaigns.seats.access import bearer, seats_on_device
from campaigns.web.address import base_url
from exchange.api.bodies import View
from rules.common.refusal import Refusal, invalid

Json = dict[str, Any]
Dated = TypeVar(
    "Dated", Case, Lead, Map, Mission, Relation, Clue, FoeGroup, Handout, Note, Scene, Subject, Thread, Credential
)

PAGE_SIZE = 100
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


def caller(request: HttpRequest) -> Seat:
    if not bearer(request):
        raise Refusal("Send a seat's key as 'Authorization: Bearer KEY'.", 401)
    return seats_on_device(request)[0]


class SeatKey(HttpBearer):
    def __call__(self, request: HttpRequest) -> Seat:
        return caller(request)

    def authenticate(self, request: HttpRequest, token: str) -> Seat:
        return caller(request)


def reply_once(seat: Seat, key: str, request: bytes, respond: Callable[[], HttpResponse]) -> HttpResponse:
    """Give a repeat the very reply that the first request got. Refusals aren't kept."""
    with transaction.atomic():
        receipt = receipts.receipt_for(locked_seat(seat), key, request)
        if receipt.reply:
            return HttpResponse(receipt.reply, status=receipt.status, content_type="application/json")
        response = respond()
        if response.status_code < 400:
            receipts.keep(receipt, reply=response.content.decode(), status=response.status_code)
        return response


def idempotent(view: View) -> View:
    """Makes a repeated POST count once. Replies are stored as they are, so leave out a call that returns a key."""

    def once(run: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(run)
        def respond(request: HttpRequest, **ids: str) -> HttpResponse:
            if not (key := idempotency_key(request)):
                return run(request, **ids)
            asked = f"{request.get_full_path()}\n".encode() + request.body
            return reply_once(caller(request), key, asked, lambda: run(request, **ids))

        return respond

    vars(view)["idempotent"] = True
    decorate_view(once)(view)
    return view


def reads_first(read: Callable[..., object]) -> Callable[[View], View]:
    """Reads the file before `idempotent`, below it, locks the campaign. `upload` has the result."""

    def first(run: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(run)
        def respond(request: HttpRequest, **ids: str) -> HttpResponse:
            vars(request)["upload"] = read(request, **ids)
            return run(request, **ids)

        return respond

    return decorate_view(first)


def upload(request: HttpRequest) -> Any:
    return vars(request)["upload"]


def listing(request: HttpRequest, items: list[Json], cursor: str = "") -> Json:
    return {"items": items, "next": f"{base_url(request)}{request.path}?cursor={cursor}" if cursor else None}


def oldest_first(rows: QuerySet[Dated], cursor: str) -> tuple[list[Dated], str]:
    """A page and the cursor after it. A cursor holds a place and not a row, so it outlives a deletion."""
    if cursor:
        ticks, _, last = cursor.partition("-")
        if not (cursor.isascii() and ticks.isdigit() and len(ticks) < 18 and last.isprintable()):
            raise invalid("That isn't a cursor. Follow a list's `next`.", "cursor")
        made = _EPOCH + int(ticks) * _TICK
        rows = rows.filter(Q(created__gt=made) | Q(created=made, id__gt=last))
    found = list(rows.order_by("created", "id")[: PAGE_SIZE + 1])
    page = found[:PAGE_SIZE]
    return page, f"{(page[-1].created - _EPOCH) // _TICK}-{page[-1].id}" if len(found) > PAGE_SIZE else ""
