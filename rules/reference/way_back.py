"""The page that a reader left to look something up. The reference knows no seats, so a cookie carries it."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme

_COOKIE = "rules_way_back"
_MAX_LENGTH = 300


def way_back(request: HttpRequest) -> str:
    """The way back, which is empty unless the reader came from a page of their own, such as a sheet."""
    referrer = request.headers.get("Referer", "")
    ours = {request.get_host(), urlsplit(settings.PUBLIC_URL).netloc}
    path = urlsplit(referrer).path if url_has_allowed_host_and_scheme(referrer, ours) else ""
    if not path or path.startswith(reverse("rules-games")):
        path = request.COOKIES.get(_COOKIE, "")
    return path if _is_somebodys(path) else ""


def remember(path: str, request: HttpRequest, response: HttpResponse) -> None:
    if path != request.COOKIES.get(_COOKIE, ""):
        response.set_cookie(
            _COOKIE, path, path=reverse("rules-games"), httponly=True, samesite="Lax", secure=request.is_secure()
        )


def _is_somebodys(path: str) -> bool:
    """A campaign's pages have an id in their address, which the front page and its like don't."""
    if len(path) > _MAX_LENGTH or not path.isprintable() or not url_has_allowed_host_and_scheme(path, None):
        return False
    try:
        return bool(resolve(path).kwargs)
    except Resolver404:
        return False
