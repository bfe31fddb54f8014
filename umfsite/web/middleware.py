"""Compression, cache headers, and refusing unknown hosts."""

import gzip
import io
import secrets
from collections.abc import Callable
from typing import TypeGuard

from csp.middleware import CSPMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

from campaigns.web.htmx import htmx

Handler = Callable[[HttpRequest], HttpResponseBase]

PROBES = ("/healthz", "/readyz")
# The check of the set-up has to answer at a wrong address, in order to say that it is wrong.
_AT_ANY_HOST = (*PROBES, "/check", "/check/stream")
_TEXT = ("text/html", "text/plain", "text/markdown", "text/csv", "text/javascript", "application/json", "image/svg")
# A page of over this many bytes is compressed at this level.
_LONG, _LIGHT = 8 * 1024, 3
_POLICY = "Content-Security-Policy"


class CompressText(GZipMiddleware):
    """Leaves alone event streams, which go on after their first part, and files that are compressed already."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if _is_long_page(response) and "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            return self._compressed_lightly(response)
        if response.get("Content-Type", "").startswith(_TEXT):
            return super().process_response(request, response)
        return response

    def _compressed_lightly(self, response: HttpResponse) -> HttpResponse:
        """Django's level can't be set, and takes twice as long over a sheet to make it a tenth smaller."""
        packed = io.BytesIO()
        # A name of random length hides the exact size, as Django's does, against the BREACH attack.
        with gzip.GzipFile("a" * secrets.randbelow(self.max_random_bytes), "wb", _LIGHT, packed, mtime=0) as file:
            file.write(response.content)
        response.content = packed.getvalue()
        response["Content-Encoding"], response["Content-Length"] = "gzip", packed.tell()
        patch_vary_headers(response, ["Accept-Encoding"])
        return response


def _is_long_page(response: HttpResponseBase) -> TypeGuard[HttpResponse]:
    is_plain_page = response.get("Content-Type", "").startswith("text/html") and not (
        response.has_header("Content-Encoding") or response.has_header("ETag")
    )
    return is_plain_page and isinstance(response, HttpResponse) and len(response.content) > _LONG


def content_policy(get_response: Handler) -> Handler:
    """Every reply has the same policy, so django-csp words it once and not for each."""
    policy = CSPMiddleware(get_response).process_response(HttpRequest(), HttpResponse())[_POLICY]

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault(_POLICY, policy)
        return response

    return middleware


def private_by_default(get_response: Handler) -> Handler:
    """Keeps pages out of shared caches unless a view says otherwise, since each holds one seat's secrets."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def mark_fragments(get_response: Handler) -> Handler:
    """One address may give a page or a fragment, and the Back button must never be handed the fragment."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            patch_vary_headers(response, ["HX-Request"])
        if htmx(request):
            response["Cache-Control"] = "private, no-store"
            # A Wi-Fi login page also answers 200, and the outbox must not take that for "saved".
            response["UMF-Reply"] = "true"
        return response

    return middleware


def known_hosts_only(get_response: Handler) -> Handler:
    """Checks the host, which Django does only when asked. Load balancers probe by whatever address they have."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path not in _AT_ANY_HOST:
            request.get_host()
        return get_response(request)

    return middleware
