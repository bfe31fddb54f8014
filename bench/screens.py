"""Many tables at play: every screen holds a stream, and fetches what changed when it hears of an entry."""

import gc
import re
import selectors
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Self

from django.db import transaction

from bench import data
from bench.client import Line, Reply, Tab, WrongReply
from campaigns.models import Seat
from campaigns.seats import seating
from rules.models import new_id
from umfsite.server.network import allow_many_connections

ACTIONS_A_SECOND = 10
# How long after the last action is answered an update may still arrive before it counts as missed.
PATIENCE = 3


class Screen:
    def __init__(self, port: int, seat: Seat, path: str) -> None:
        self.tab = Tab(Line(port), seat, path)
        self.busy = threading.Lock()  # a page sends one request at a time
        self.shown: dict[str, float] = {}  # when each entry's fragments arrived
        self.heard = b""
        self.hurt = False

    def listen(self) -> socket.socket:
        tab = self.tab
        self.stream = socket.create_connection(("127.0.0.1", tab.line.port), timeout=30)
        path = f"{tab.seat.campaign.url}stream?seat={tab.seat.id}&after={tab.cursor}"
        self.stream.sendall(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {tab.headers['Cookie']}\r\n\r\n".encode()
        )
        if not self.stream.recv(4096).startswith(b"HTTP/1.1 200"):
            raise WrongReply(f"{path} was refused")
        return self.stream

    def hear(self) -> list[str]:
        if not (received := self.stream.recv(65536)):
            raise WrongReply("The server closed a stream")
        whole, _, self.heard = (self.heard + received).rpartition(b"\n")
        return re.findall(r"(?m)^id: (\w+)$", whole.decode())

    def catch_up(self, entry: str) -> None:
        with self.busy:
            if entry not in self.shown:
                self._show(self.tab.refresh())

    def act(self, move: str) -> str:
        """Rolls the move, or with none taps HP. Returns the new entry."""
        with self.busy:
            if move:
                reply = self.tab.post(f"{self.tab.path}roll", move=move, tray=new_id(), go="true")
            else:
                self.hurt = not self.hurt
                reply = self.tab.post(f"{self.tab.path}do", type="heal", amount=-1 if self.hurt else 1)
            self._show(reply)
            return reply.entries[-1]

    def _show(self, reply: Reply) -> None:
        now = time.perf_counter()
        reply.showing(*(f'id="entry-{entry}"' for entry in reply.entries))
        self.shown.update(dict.fromkeys(reply.entries, now))


@dataclass(frozen=True)
class Turn:
    at: float
    entry: Future[str]
    watchers: list[Screen]


@cache
def _table(number: int) -> data.Table:
    return data.party()


class Crowd:
    """A table's first four screens are the players' sheets; then come the GM's table and a spectator's party page.

    Any more are second devices on those same pages.
    """

    def __init__(self, port: int, tables: int, screens: int) -> None:
        allow_many_connections()
        with transaction.atomic():
            self.tables = [self._screens(port, _table(number), screens) for number in range(tables)]
        self.selector = selectors.DefaultSelector()
        self.workers = ThreadPoolExecutor(32)
        self.jobs: list[Future[None]] = []
        self.turns: list[Turn] = []
        self.dice = Random(1)

    @staticmethod
    def _screens(port: int, table: data.Table, count: int) -> list[Screen]:
        campaign = table.gm.campaign
        pages = [(seat, f"/ch/{character}/") for seat, character in zip(table.players, table.characters, strict=True)]
        pages += [(table.gm, campaign.url), (seating.add_seat(campaign, "TV", "spectator"), f"{campaign.url}party")]
        return [Screen(port, *pages[number % len(pages)]) for number in range(count)]

    def __enter__(self) -> Self:
        for table in self.tables:
            for screen in table:
                screen.tab.load()
                self.selector.register(screen.listen(), selectors.EVENT_READ, screen)
        # This one process stands in for every phone, and its own collector would stop them all at once.
        gc.disable()
        return self

    def __exit__(self, *error: object) -> None:
        gc.enable()
        self.workers.shutdown(cancel_futures=True)
        for key in list(self.selector.get_map().values()):
            key.data.stream.close()
            key.data.tab.line.connection.close()

    def play(self, seconds: float, each_turn: Callable[[], None] = lambda: None) -> None:
        """Actions come at random moments, whether or not the last has been answered. Half are rolls."""
        due, end = time.perf_counter(), time.perf_counter() + seconds
        while (due := due + self.dice.expovariate(ACTIONS_A_SECOND)) < end:
            self._listen_until(due)
            table = self.dice.choice(self.tables)
            actor = self.dice.choice(table[:4])
            move = self.dice.choice(data.ROLLS) if self.dice.random() < 0.5 else ""
            start = time.perf_counter()
            self.turns.append(Turn(start, self.workers.submit(actor.act, move), [s for s in table if s is not actor]))
            each_turn()

    def finish(self) -> tuple[list[float], int]:
        """How long each update took from the tap, and how many never came."""
        # A server that has fallen behind still has actions to take, and their updates are late, not lost.
        while not all(turn.entry.done() for turn in self.turns):
            self._listen_until(time.perf_counter() + 0.1)
        self._listen_until(time.perf_counter() + PATIENCE)
        for job in self.jobs:
            job.result()
        arrivals = [(turn.at, one.shown.get(turn.entry.result())) for turn in self.turns for one in turn.watchers]
        delays = [shown - tapped for tapped, shown in arrivals if shown]
        return delays, len(arrivals) - len(delays)

    def _listen_until(self, moment: float) -> None:
        while (left := moment - time.perf_counter()) > 0:
            for key, _ in self.selector.select(left):
                if entries := key.data.hear():
                    self.jobs.append(self.workers.submit(key.data.catch_up, entries[-1]))
