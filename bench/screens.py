"""One open page, which does with its stream what the scripts in static/js/net do."""

import json
import re
import socket
import threading
import time
from typing import Any, NamedTuple
from urllib.parse import urlencode

from httptools import HttpResponseParser

from bench.client import Line, Reply, Tab, WrongReply
from campaigns.models import Seat
from rules.models import new_id


class Heard(NamedTuple):
    """An entry that a stream has named, with its update if it brought one."""

    entry: str
    update: dict[str, Any] | None


class Shown(NamedTuple):
    at: float
    # Those of every element that came with the entry.
    ids: frozenset[str]


class Screen:
    def __init__(self, port: int, seat: Seat, path: str) -> None:
        self.tab = Tab(Line(port), seat, path)
        self.busy = threading.Lock()  # a page sends one request at a time
        self.shown: dict[str, Shown] = {}
        self.hurt = False
        self.refreshes = 0
        self.holds: list[str] = []
        # The requests that a browser would make a moment later, by name.
        self.follow_ups: set[str] = set()

    def load(self) -> None:
        self.holds = _holds_in(self.tab.load().body.decode())

    def listen(self) -> socket.socket:
        tab, self.parser, self.unread = self.tab, HttpResponseParser(self), b""
        query = {"seat": tab.seat.id, "page": tab.path, "after": tab.cursor, "heartbeat": "true"}
        path = f"{tab.seat.campaign.url}stream?{urlencode(query | ({'presence': 'true'} if tab.seat.is_gm else {}))}"
        headers = "".join(f"{name}: {value}\r\n" for name, value in tab.headers.items())
        self.stream = socket.create_connection(("127.0.0.1", tab.line.port), timeout=30)
        self.stream.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n".encode())
        self.parser.feed_data(self.stream.recv(65536))
        if self.parser.get_status_code() != 200:
            raise WrongReply(f"{path} was refused")
        return self.stream

    def close(self) -> None:
        self.stream.close()
        self.tab.line.connection.close()

    def on_body(self, body: bytes) -> None:
        self.unread += body

    def hear(self) -> list[Heard]:
        if not (received := self.stream.recv(65536)):
            raise WrongReply("The server closed a stream")
        self.parser.feed_data(received)
        *frames, self.unread = self.unread.split(b"\n\n")
        events = [dict(line.split(": ", 1) for line in frame.decode().split("\n")) for frame in frames]
        named = (event for event in events if "id" in event)
        return [Heard(one["id"], json.loads(one["data"]) if one.get("event") == "update" else None) for one in named]

    def take(self, heard: Heard) -> bool:
        """Show an update, if it fits. Says whether the page now has the entry. Hold `busy` meanwhile."""
        update = heard.update
        if heard.entry not in self.shown and update and update["after"] == self.tab.cursor:
            entries = update["headers"]["UMF-Entries"].split()
            self.tab.cursor = entries[-1]
            self._show(entries, update["html"], asks_badges="UMF-Unread" not in update["headers"])
        return heard.entry in self.shown

    def catch_up(self, heard: Heard) -> None:
        with self.busy:
            if not self.take(heard):
                self.refreshes += 1
                self._show_reply(self.tab.refresh(), own=0)

    def act(self, move: str) -> str:
        """Rolls the move, or with none taps HP. Returns the new entry."""
        with self.busy:
            if move:
                reply = self.tab.post(f"{self.tab.path}roll", move=move, tray=new_id(), go="true")
            else:
                self.hurt = not self.hurt
                reply = self.tab.post(f"{self.tab.path}do", type="heal", amount=-1 if self.hurt else 1)
            self._show_reply(reply, own=1)
            return reply.entries[-1]

    def follow_up(self) -> None:
        """Ask for the tabs' badges, and for the sheet's rolls, if a change has put them out of date."""
        tab = self.tab
        with self.busy:
            due, self.follow_ups = self.follow_ups, set()
            headers = {**tab.headers, "HX-Request": "true", "UMF-Seat": tab.seat.id}
            if "badges" in due:
                tab.line.ask(f"{tab.seat.campaign.url}badges?read={tab.cursor}", headers).showing("finds")
            if "rolls" in due:
                tab.line.ask(f"{tab.path}rolls", headers).showing("move=")

    def _show_reply(self, reply: Reply, own: int) -> None:
        self._show(reply.entries, reply.body.decode(), asks_badges=len(reply.entries) > own)

    def _show(self, entries: list[str], html: str, asks_badges: bool) -> None:
        shown = Shown(time.perf_counter(), frozenset(re.findall(r'\sid="([\w-]+)"', html)))
        self.shown.update(dict.fromkeys(entries, shown))
        if asks_badges and self.tab.seat.role == Seat.Role.PLAYER:
            self.follow_ups.add("badges")
        if "data-rolls" in html:
            before, self.holds = self.holds, _holds_in(html)
            if "stats" in shown.ids or self.holds != before:
                self.follow_ups.add("rolls")


def _holds_in(html: str) -> list[str]:
    """A sheet's hold and bonuses, as its vitals show them."""
    return re.findall(r'<div class="holds".*?</div>', html, re.DOTALL)
