"""Requests as a browser makes them, each timed and checked."""

import gzip
import re
import secrets
import statistics
import time
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage, RemoteDisconnected
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from campaigns.models import Seat
from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE


class WrongReply(Exception):
    pass


@dataclass(frozen=True)
class Reply:
    path: str
    seconds: float
    headers: HTTPMessage
    sent: bytes

    @property
    def body(self) -> bytes:
        return gzip.decompress(self.sent) if self.headers["Content-Encoding"] == "gzip" else self.sent

    @property
    def entries(self) -> list[str]:
        return self.headers.get("UMF-Entries", "").split()

    def showing(self, *wanted: str) -> "Reply":
        text = self.body.decode()
        if lacking := [one for one in wanted if one not in text]:
            raise WrongReply(f"{self.path} doesn't show {lacking}")
        return self

    def find(self, pattern: str) -> str:
        if found := re.search(pattern, self.body.decode()):
            return found[1]
        raise WrongReply(f"{self.path} doesn't show {pattern}")


class Line:
    """One keep-alive connection."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def ask(self, path: str, headers: dict[str, str], body: bytes | None = None) -> Reply:
        start = time.perf_counter()
        for last_try in (False, True):
            try:
                self.connection.request("GET" if body is None else "POST", path, body, headers)
                response = self.connection.getresponse()
                break
            except (RemoteDisconnected, BrokenPipeError, ConnectionResetError):
                # The server closes a connection that has long been idle, and a browser would open another.
                self.connection.close()
                if last_try:
                    raise
        sent = response.read()
        reply = Reply(path, time.perf_counter() - start, response.headers, sent)
        if response.status not in (200, 201):
            raise WrongReply(f"{path} answered {response.status}: {reply.body[:300]!r}")
        return reply

    def floor(self) -> Reply:
        return self.ask("/healthz", {}).showing("ok")

    def median_floor(self) -> float:
        return statistics.median(self.floor().seconds for _ in range(200))


class Tab:
    """A live page on one seat's device."""

    def __init__(self, line: Line, seat: Seat, path: str) -> None:
        self.line, self.seat, self.path = line, seat, path
        self.origin = f"http://127.0.0.1:{line.port}"
        self.cookies = SimpleCookie({DEVICE_COOKIE: seating.issue(seat, "device")})
        self.cursor = self.csrf = ""

    @property
    def headers(self) -> dict[str, str]:
        cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())
        return {"Cookie": cookie, "Accept-Encoding": "gzip, deflate", "Referer": self.origin + self.path}

    def load(self) -> Reply:
        reply = self.line.ask(self.path, self.headers)
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        self.cursor, self.csrf = reply.find(r'data-cursor="(\w+)"'), reply.find(r'csrf-token" content="(\w+)"')
        return reply

    def get(self, path: str, **query: str) -> Reply:
        return self._fetch(f"{path}?{urlencode(query)}" if query else path, {})

    def post(self, path: str, **fields: str | int) -> Reply:
        headers = {"Origin": self.origin, "X-CSRFToken": self.csrf, "Idempotency-Key": secrets.token_hex(16)}
        headers["Content-Type"] = "application/x-www-form-urlencoded;charset=UTF-8"
        reply = self._fetch(path, headers, urlencode(fields).encode())
        if not reply.entries:
            raise WrongReply(f"{path} wrote nothing to the log")
        return reply

    def refresh(self) -> Reply:
        return self.get(f"{self.seat.campaign.url}refresh")

    def _fetch(self, path: str, headers: dict[str, str], body: bytes | None = None) -> Reply:
        page = {"HX-Request": "true", "HX-Current-URL": self.origin + self.path}
        place = {"UMF-Seat": self.seat.id, "UMF-Cursor": self.cursor}
        reply = self.line.ask(path, {**self.headers, **page, **place, **headers}, body)
        self.cursor = (reply.entries or [self.cursor])[-1]
        return reply
