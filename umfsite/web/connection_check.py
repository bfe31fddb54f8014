"""A page that tells a GM what stands between a visitor and the server. It judges the request that asks for it."""

import ipaddress
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.live.broadcast import stream_response
from campaigns.live.hub import offered_stream
from campaigns.web.address import is_local

_PROXY_HEADERS = ("X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Host", "Forwarded", "CF-Connecting-IP")


class Finding(NamedTuple):
    """`name` picks the words, in templates/check/findings.html."""

    name: str
    verdict: Literal["good", "note", "bad"]


class Visit:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.host = request.headers.get("Host", "").lower()
        self.sender = request.META.get("REMOTE_ADDR", "")
        self.is_proxied = any(name in request.headers for name in _PROXY_HEADERS)
        self.is_public = self.host == urlsplit(settings.PUBLIC_URL).netloc
        self.has_lan = settings.LAN

    @property
    def is_on_the_server(self) -> bool:
        try:
            return is_local(f"//{self.host}")
        except ValueError:
            return False

    def address(self) -> Finding:
        if self.is_public:
            return Finding("public_address", "good")
        if self.is_proxied and self.is_on_the_server:
            return Finding("host_rewritten", "bad")
        if self.is_on_the_server:
            return Finding("this_computer", "note")
        if settings.PUBLIC_URL and (self.is_proxied or not settings.LAN):
            return Finding("other_address", "bad")
        return Finding("no_public_address", "bad") if self.is_proxied else Finding("this_network", "note")

    def proxy(self) -> Finding | None:
        named = [one.strip() for one in self.request.headers.get("X-Forwarded-For", "").split(",") if one.strip()]
        if not named:
            # The server itself never speaks HTTPS, so a visitor at such an address has come through something.
            has_proxy = self.is_proxied or (self.is_public and settings.HTTPS)
            return Finding("nobody_named", "bad") if has_proxy else None
        # A proxy that is believed has had its address replaced by one of those that it names.
        if self.sender not in named and not _is_trusted(self.sender):
            return Finding("proxy_not_trusted", "bad")
        if self.is_public and settings.HTTPS and not self.request.is_secure():
            return Finding("proxy_says_http", "bad")
        return Finding("proxy_trusted", "good")

    def strangers(self) -> Finding | None:
        return Finding("open_to_all", "note") if self.is_public and not settings.CREATE_KEY else None


def _is_trusted(address: str) -> bool:
    try:
        return any(ipaddress.ip_address(address) in ipaddress.ip_network(one) for one in settings.TRUSTED_PROXIES)
    except ValueError:
        return False


@require_safe
def check(request: HttpRequest) -> HttpResponse:
    visit = Visit(request)
    context = {
        "visit": visit,
        "findings": [one for one in (visit.address(), visit.proxy(), visit.strangers()) if one],
        "public_url": settings.PUBLIC_URL,
        "shared_url": settings.PUBLIC_URL or settings.LAN_URL,
    }
    return render(request, "check/page.html", context)


@require_safe
def stream(request: HttpRequest) -> HttpResponse:
    """A stream of no campaign's, which carries only heartbeats."""
    if held := offered_stream.get():
        held.hears_heartbeat = True
    return stream_response("check", "", False, list)
