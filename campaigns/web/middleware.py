"""Turns a refusal into the reply that its asker can use."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from campaigns.changes.texts import Stale, version_of
from campaigns.seats.access import PREVIEW_COOKIE, bearer, is_htmx
from campaigns.web import rates
from rules.common.refusal import Refusal, missing

CODES = {
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    409: "conflict",
    413: "too_large",
    422: "invalid",
    429: "too_many_requests",
}
HEADINGS = {401: "No seat at this table", 403: "Not yours to change", 404: "The trail goes cold"}


_NOT_FILES = ("application/json", "application/x-www-form-urlencoded")
_LARGE = 256 * 1024
_LONGEST_ID = 200


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = _worded(request, refusal)
    if isinstance(refusal, rates.TooOften):
        response["Retry-After"] = refusal.wait
    if refusal.status == 401 and request.path.startswith("/api/"):
        response["WWW-Authenticate"] = "Bearer"
    return response


def _worded(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if not (request.path.startswith("/api/") or is_htmx(request)):
        heading = HEADINGS.get(refusal.status, "That didn't work")
        words = {"status": refusal.status, "heading": heading, "message": refusal.message}
        words["previewed"] = request.COOKIES.get(PREVIEW_COOKIE, "").partition(".")[0]
        return HttpResponse(render_to_string("errors/page.html", words), status=refusal.status)
    error = {"code": CODES[refusal.status], "message": refusal.message}
    if refusal.field:
        error["field"] = refusal.field
    if isinstance(refusal, Stale):
        error.update(code="stale", theirs=refusal.theirs, version=version_of(refusal.theirs))
    return JsonResponse({"error": error}, status=refusal.status)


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
