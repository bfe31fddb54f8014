"""Logs name a request by its route and ids, never by its address, which may hold a join code or a search."""

import logging
import re
import time
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase

from umfsite.web.middleware import PROBES, Handler

log = logging.getLogger("umf.requests")

# Even the time of a line could tell the table who used a safety tool.
_ANONYMOUS = re.compile(r"/safety(/|$)")
_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def describe(request: HttpRequest) -> str:
    method = request.method if request.method and request.method.isalpha() else "?"
    match = request.resolver_match
    if not match:
        return f"{method} (no such page)"

    def shown(parameter: re.Match[str]) -> str:
        name, value = parameter[1], match.kwargs.get(parameter[1])
        is_id = isinstance(value, int | UUID) or (name.endswith("_id") and re.fullmatch(r"[\w-]{1,36}", str(value)))
        return str(value) if is_id else f"<{name}>"

    return f"{method} /{_PARAMETER.sub(shown, match.route)}"


def is_anonymous(request: HttpRequest) -> bool:
    return bool(_ANONYMOUS.search(request.path))


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        start = time.perf_counter()
        response = get_response(request)
        if request.path not in PROBES and not is_anonymous(request):
            log.info("%s %d %.0f ms", describe(request), response.status_code, (time.perf_counter() - start) * 1000)
        return response

    return middleware


class InUtc(logging.Formatter):
    """Django puts the process in UTC only where the system allows that, which Windows doesn't."""

    converter = staticmethod(time.gmtime)


class Discreet(logging.Filter):
    """A filter for Django's lines about a request, which quote its address. It keeps only crashes, reworded."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if not isinstance(request, HttpRequest):
            return True
        if is_anonymous(request):
            return False
        if record.name == "django.security.DisallowedHost":
            record.msg, record.args, record.exc_info = "Refused a request for a host other than UMF_URL's", (), None
            return True
        if record.name.startswith("django."):
            record.msg, record.args = "%s failed", (describe(request),)
            return record.name == "django.request" and record.levelno >= logging.ERROR and bool(record.exc_info)
        return True
