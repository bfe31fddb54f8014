"""The address that other people's devices can reach this server at."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


@lru_cache(maxsize=4096)
def url(name: str, *args: object) -> str:
    """A route's path. Remembered, since `reverse` is slow and a list asks for one a row."""
    return reverse(name, args=args)


def base_url(request: HttpRequest | None = None) -> str:
    """The start of a shared link, with no trailing slash. A GM on localhost gets the LAN's address, if it is open."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    if request is None:
        last_served = settings.DATA_DIR / "address"
        return last_served.read_text() if last_served.is_file() else "http://127.0.0.1:8000"
    asked = f"{request.scheme}://{request.get_host()}"
    return settings.LAN_URL if settings.LAN_URL and is_local(asked) else asked


def is_local(url: str) -> bool:
    """Whether a link would work only on the computer that runs the server."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def ours(path: str) -> str:
    """A path that a request names for going on to; empty unless it is on this site and fits in a header."""
    fits = len(path) <= 2000 and path.isascii() and path.isprintable()
    return path if fits and path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""
