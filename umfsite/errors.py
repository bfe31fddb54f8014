"""What a request gets when it can't be answered: a page, or for a program or a script the API's error shape."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from umfsite.database import describe_fault

log = logging.getLogger("umf")

# code: status, heading, message
_ERRORS = {
    "bad_request": (400, "That didn't make sense", "The server couldn't read that request. Go back and try again."),
    "forbidden": (403, "Not yours to change", "Your seat doesn't allow that. Your GM can help."),
    "csrf": (403, "Not saved", "That page had gone stale, or cookies are blocked. Reload it and try again."),
    "not_found": (404, "The trail goes cold", "There is no such page, or this device has no seat at its table."),
    "timeout": (408, "Not saved", "The connection stalled before everything had arrived. Try again."),
    "too_large": (413, "Too large", "That is more than the server takes at once (32 MB). Nothing was saved."),
    "server_error": (500, "Something broke", "The fault is on the server, and its log has the details. Try again."),
    "not_saved": (503, "Not saved", "The server's database is full or out of reach. Try again in a moment."),
    "busy": (503, "Not saved", "The server is taking in other large files. Try again in a moment."),
    "unavailable": (503, "Back in a moment", "The server can't read its database just now. Try again in a moment."),
}


def error_response(request: HttpRequest, code: str) -> HttpResponse:
    return error_for(request.path, "HX-Request" in request.headers, code)


def error_for(path: str, from_script: bool, code: str) -> HttpResponse:
    status, heading, message = _ERRORS[code]
    if from_script or path.startswith("/api/"):
        message = f"{heading}. {message}" if heading == "Not saved" else message
        return JsonResponse({"error": {"code": code, "message": message}}, status=status)
    # No request goes to the template: this page must render when the database or the visitor's seat is the fault.
    page = render_to_string("errors/page.html", {"status": status, "heading": heading, "message": message})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, "bad_request")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, "forbidden")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_response(request, "csrf")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, "not_found")


def server_error(request: HttpRequest) -> HttpResponse:
    return error_response(request, "server_error")


class DatabaseFaults(MiddlewareMixin):
    """A full disk or a restarting database is the operator's to fix: one line for them, and a retry for the player."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        log.error("%s", describe_fault(exception), extra={"request": request})
        response = error_response(request, "unavailable" if request.method in ("GET", "HEAD") else "not_saved")
        response["Retry-After"] = "2"
        return response
