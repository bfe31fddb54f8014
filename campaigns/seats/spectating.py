"""A spectator's tab stays a spectator's in a browser that holds other seats too.

Cookies are the whole browser's, so the tab's address carries the mark, and hands it on to each link followed.
"""

from urllib.parse import parse_qs

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import escape_leading_slashes

_NAME, _VALUE = "as", "spectator"


def marked(address: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}{_NAME}={_VALUE}"


def _has_mark(query: str) -> bool:
    return _VALUE in parse_qs(query).get(_NAME, ())


def is_spectating(request: HttpRequest) -> bool:
    """Whether the request is for a marked address, or comes from one. The front page is the way out."""
    came_from = request.META.get("HTTP_REFERER", "").partition("?")[2]
    return _has_mark(request.META.get("QUERY_STRING", "")) or (request.path != "/" and _has_mark(came_from))


def mark_tab(request: HttpRequest) -> HttpResponse | None:
    """A redirect that marks the tab, if this request loads a page at an unmarked address."""
    loads_page = request.method == "GET" and request.META.get("HTTP_ACCEPT", "").startswith("text/html")
    if loads_page and not _has_mark(request.META.get("QUERY_STRING", "")):
        return HttpResponseRedirect(marked(escape_leading_slashes(request.get_full_path())))
    return None
