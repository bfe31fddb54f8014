"""Every error reply: a page for a browser, or the API's error shape for a program or the page's script."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from campaigns.web.cookies import PREVIEW_COOKIE
from campaigns.web.htmx import htmx
from campaigns.web.rates import TooOften
from rules.common.refusal import Refusal
from rules.common.revising import Conflict, version_of


class Error(NamedTuple):
    status: int
    heading: str
    # A Refusal brings words of its own.
    message: str = ""


# By the code that the API gives. A Refusal takes the first code that has its status.
ERRORS = {
    "bad_request": Error(
        400, "That didn't make sense", "The server couldn't read that request. Go back and try again."
    ),
    "unauthorized": Error(401, "No seat at this table"),
    "forbidden": Error(403, "Not yours to change", "Your seat doesn't allow that. Your GM can help."),
    "csrf": Error(403, "Not saved", "That page had gone stale, or cookies are blocked. Reload it and try again."),
    "not_found": Error(404, "The trail goes cold", "There is no such page, or this device has no seat at its table."),
    "timeout": Error(408, "Not saved", "The connection stalled before everything had arrived. Try again."),
    "conflict": Error(409, "That didn't work"),
    "too_large": Error(413, "Too large", "That is more than the server takes at once (32 MB). Nothing was saved."),
    "invalid": Error(422, "That didn't work"),
    "too_many_requests": Error(429, "That didn't work"),
    "server_error": Error(
        500, "Something broke", "The fault is on the server, and its log has the details. Try again."
    ),
    "not_saved": Error(503, "Not saved", "The server's database is full or out of reach. Try again in a moment."),
    "busy": Error(503, "Not saved", "The server is taking in other large files. Try again in a moment."),
    "unavailable": Error(
        503, "Back in a moment", "The server can't read its database just now. Try again in a moment."
    ),
}


def error_response(request: HttpRequest, code: str) -> HttpResponse:
    return error_for(request.path, bool(htmx(request)), code)


def error_for(path: str, from_script: bool, code: str, words: str = "") -> HttpResponse:
    """The reply for a code, also where Django has made no request yet."""
    error = ERRORS[code]._replace(message=words) if words else ERRORS[code]
    if not _wants_json(path, from_script):
        return _page(error)
    message = f"{error.heading}. {error.message}" if error.heading == "Not saved" else error.message
    return JsonResponse({"error": {"code": code, "message": message}}, status=error.status)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    code = next(code for code, error in ERRORS.items() if error.status == refusal.status)
    response: HttpResponse
    if _wants_json(request.path, bool(htmx(request))):
        response = JsonResponse({"error": _details(code, refusal)}, status=refusal.status)
    else:
        previewed = request.COOKIES.get(PREVIEW_COOKIE, "").partition(".")[0]
        response = _page(ERRORS[code]._replace(message=refusal.message), previewed=previewed)
    if isinstance(refusal, TooOften):
        response["Retry-After"] = refusal.wait
    if refusal.status == 401 and request.path.startswith("/api/"):
        response["WWW-Authenticate"] = "Bearer"
    return response


def _wants_json(path: str, from_script: bool) -> bool:
    return from_script or path.startswith("/api/")


def _details(code: str, refusal: Refusal) -> dict[str, object]:
    details: dict[str, object] = {"code": code, "message": refusal.message}
    if refusal.field:
        details["field"] = refusal.field
    if isinstance(refusal, Conflict):
        details.update(code="stale", pieces=refusal.pieces, version=version_of(refusal.theirs))
    return details


def _page(error: Error, previewed: str = "") -> HttpResponse:
    # No request goes to the template: this page must render when the database or the visitor's seat is the fault.
    html = render_to_string("errors/page.html", {**error._asdict(), "previewed": previewed})
    return HttpResponse(html, status=error.status)
