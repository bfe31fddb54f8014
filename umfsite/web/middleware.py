"""Compression, cache headers, and refusing unknown hosts."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

from campaigns.web.htmx import htmx

Handler = Callable[[HttpRequest], HttpResponseBase]

PROBES = ("/healthz", "/readyz")
# The check of the set-up has to answer at a wrong address, in order to say that it is wrong.
_AT_ANY_HOST = (*PROBES, "/check", "/check/stream")
_TEXT = ("text/html", "text/plain", "text/markdown", "text/csv", "text/javascript", "application/json", "image/svg")


class CompressText(GZipMiddleware):
    """Leaves alone event streams, which go on after their first part, and files that are compressed already."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(_TEXT):
            return super().process_response(request, response)
        return response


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
