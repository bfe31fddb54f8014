"""Rate limits, and turning a refusal into a reply."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.seats.access import bearer
from campaigns.web import rates
from campaigns.web.errors import refused
from rules.common.refusal import Refusal, missing

_NOT_FILES = ("application/json", "application/x-www-form-urlencoded")
_LARGE = 256 * 1024
_LONGEST_ID = 200


def limit_rates(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return get_response(request)
        asking = rates.asker.set(request.META.get("REMOTE_ADDR", ""))
        try:
            rates.count(rates.WRITING)
            size = int(request.META.get("CONTENT_LENGTH") or 0)
            if size > _LARGE or (size and request.content_type not in _NOT_FILES):
                rates.count(rates.UPLOADING)
            return get_response(request)
        except rates.TooOften as refusal:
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
        if bearer(request) is None:
            return self.get_response(request)
        # No other site can make a browser send a key, and with a key cookies are neither read nor set.
        request._dont_enforce_csrf_checks = True  # type: ignore[attr-defined]
        response = self.get_response(request)
        request.META["CSRF_COOKIE_NEEDS_UPDATE"] = False
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Http404):
            exception = missing()
        return refused(request, exception) if isinstance(exception, Refusal) else None
