"""CSRF, rate limits, and turning a refusal into a reply."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CsrfViewMiddleware

from campaigns.quota import check_disk
from campaigns.seats.access import bearer
from campaigns.seats.spectating import is_spectating, mark_tab
from campaigns.web import rates
from campaigns.web.errors import refused
from campaigns.web.heavy_routes import TAKES_PIECES
from rules.common.refusal import Refusal, missing
from rules.common.sizes import KB

_NOT_FILES = ("application/json", "application/x-www-form-urlencoded")
_LARGE = 256 * KB
_LONGEST_ID = 200


class CsrfForCookies(CsrfViewMiddleware):
    """No other site can make a browser send a key, and with a key cookies are neither read nor set."""

    def process_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().process_view(request, *args, **kwargs) if bearer(request) is None else None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        return super().process_response(request, response) if bearer(request) is None else response


def limit_rates(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return get_response(request)
        asking = rates.asker.set(request.META.get("REMOTE_ADDR", ""))
        try:
            rates.count(rates.WRITING)
            size = int(request.META.get("CONTENT_LENGTH") or 0)
            if TAKES_PIECES.fullmatch(request.path):
                rates.count(rates.PIECES)
            elif size > _LARGE or (size and request.content_type not in _NOT_FILES):
                rates.count(rates.UPLOADING)
            if size > _LARGE:
                check_disk(0)
            return get_response(request)
        except Refusal as refusal:
            return refused(request, refusal)
        finally:
            rates.asker.reset(asking)

    return middleware


class SeatMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "\x00" in request.path or any(len(part) > _LONGEST_ID for part in request.path.split("/")):
            # No id is like that, and PostgreSQL or an action's own bounds would fail on it.
            return refused(request, missing())
        if is_spectating(request) and (marking := mark_tab(request)):
            return marking
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Http404):
            exception = missing()
        return refused(request, exception) if isinstance(exception, Refusal) else None
