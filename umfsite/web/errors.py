"""Django's error handlers, and faults of the database. The words are in campaigns/web/errors.py."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.web.errors import error_response
from umfsite.database import describe_fault

log = logging.getLogger("umf")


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
    """Turns a full disk or a restarting database into one line for the operator, and a retry for the player."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        log.error("%s", describe_fault(exception), extra={"request": request})
        response = error_response(request, "unavailable" if request.method in ("GET", "HEAD") else "not_saved")
        response["Retry-After"] = "2"
        return response
