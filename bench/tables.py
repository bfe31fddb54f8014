"""Many tables at play, each with its screens open."""

import gc
import selectors
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Self

from django.db import transaction

from bench import data
from bench.client import WrongReply
from bench.screens import Screen
from campaigns.models import Seat
from campaigns.seats import seating
from umfsite.server.network import allow_many_connections

# Between one table's actions, on average.
PAUSE = 20
# Once nothing has arrived for this long, the updates that are still lacking count as missed.
PATIENCE = 3
# A browser waits this long to ask for badges, and a second longer for rolls.
FOLLOW_UP = 0.4


@dataclass(frozen=True)
class Turn:
    at: float
    entry: Future[str]
    actor: Screen
    watchers: list[Screen]
    is_roll: bool

    def delay(self, screen: Screen) -> float | None:
        """How long the update took to reach a screen, if it has. It must hold the entry, and after a tap the HP."""
        entry = self.entry.result()
        if not (shown := screen.shown.get(entry)):
            return None
        character, path = self.actor.tab.path.split("/")[2], screen.tab.path
        if f"entry-{entry}" not in shown.ids:
            raise WrongReply(f"{path} was sent an update without its entry")
        has_hp = "vitals" in shown.ids if path == self.actor.tab.path else any(character in one for one in shown.ids)
        if not (self.is_roll or has_hp) and (path == self.actor.tab.path or not path.startswith("/ch/")):
            raise WrongReply(f"{path} was sent a change of HP without the character")
        return shown.at - self.at


@cache
def _pages(number: int) -> list[tuple[Seat, str]]:
    table = data.party()
    campaign = table.gm.campaign
    sheets = [(seat, f"/ch/{character}/") for seat, character in zip(table.players, table.characters, strict=True)]
    spectator = seating.add_seat(campaign, "TV", "spectator")
    return [*sheets, (table.gm, campaign.url), (spectator, f"{campaign.url}party")]


class Crowd:
    """A table's first four screens are the players' sheets; then come the GM's table and a spectator's party page.

    Any more are second devices on those same pages.
    """

    def __init__(self, port: int, screens: int) -> None:
        allow_many_connections()
        self.port, self.screens_a_table = port, screens
        self.tables: list[list[Screen]] = []
        self.selector = selectors.DefaultSelector()
        self.workers = ThreadPoolExecutor(32)
        self.jobs: list[Future[None]] = []
        self.turns: list[Turn] = []
        self.follow_ups: deque[tuple[float, list[Screen]]] = deque()
        self.dice = Random(1)

    def __enter__(self) -> Self:
        # This one process stands in for every phone, and its own collector would stop them all at once.
        gc.disable()
        return self

    def __exit__(self, *error: object) -> None:
        gc.enable()
        self.workers.shutdown(cancel_futures=True)
        self.hang_up()

    @property
    def screens(self) -> list[Screen]:
        return [screen for table in self.tables for screen in table]

    def grow(self, tables: int) -> None:
        for number in range(len(self.tables), tables):
            with transaction.atomic():
                pages = _pages(number)
                table = [Screen(self.port, *pages[place % len(pages)]) for place in range(self.screens_a_table)]
            for screen in table:
                screen.load()
                self._connect(screen)
            self.tables.append(table)
        gc.collect()

    def hang_up(self) -> None:
        for key in list(self.selector.get_map().values()):
            self.selector.unregister(key.fileobj)
            key.data.close()

    def reconnect(self) -> None:
        for screen in self.screens:
            self._connect(screen)

    def _connect(self, screen: Screen) -> None:
        self.selector.register(screen.listen(), selectors.EVENT_READ, screen)

    def play(self, seconds: float, each_turn: Callable[[], None] = lambda: None, rate: float = 0) -> None:
        """Actions come at random moments, whether or not the last has been answered. Half are rolls."""
        due, end = time.perf_counter(), time.perf_counter() + seconds
        while (due := due + self.dice.expovariate(rate or len(self.tables) / PAUSE)) < end:
            self._listen_until(due)
            table = self.dice.choice(self.tables)
            actor = self.dice.choice(table[:4])
            move = self.dice.choice(data.ROLLS) if self.dice.random() < 0.5 else ""
            watchers = [screen for screen in table if screen is not actor]
            self.turns.append(Turn(due, self.workers.submit(actor.act, move), actor, watchers, bool(move)))
            self.follow_ups.append((due + FOLLOW_UP, table))
            each_turn()
        self._listen_until(end)

    def finish(self) -> tuple[list[float], int]:
        """How long each update has taken from its tap since the last call, and how many never came."""
        # A server that has fallen behind still has work to do, and its updates are late, not lost.
        while not all(turn.entry.done() for turn in self.turns):
            self._listen_until(time.perf_counter() + 0.1)
        deadline, lacking = 0.0, 0
        while None in (delays := [turn.delay(one) for turn in self.turns for one in turn.watchers]):
            if delays.count(None) != lacking or not all(job.done() for job in self.jobs):
                deadline, lacking = time.perf_counter() + PATIENCE, delays.count(None)
            elif time.perf_counter() > deadline:
                break
            self._listen_until(time.perf_counter() + 0.25)
        for job in self.jobs:
            job.result()
        self.turns, self.jobs = [], []
        return [delay for delay in delays if delay is not None], delays.count(None)

    def _listen_until(self, moment: float) -> None:
        while (now := time.perf_counter()) < moment:
            while self.follow_ups and self.follow_ups[0][0] <= now:
                asking = (screen for screen in self.follow_ups.popleft()[1] if screen.follow_ups)
                self.jobs += [self.workers.submit(screen.follow_up) for screen in asking]
            until = min(moment, self.follow_ups[0][0]) if self.follow_ups else moment
            for key, _ in self.selector.select(until - now):
                self._hear(key.data)

    def _hear(self, screen: Screen) -> None:
        for heard in screen.hear():
            # Most updates need no request, and a thread would only add the client's own delay to them.
            if screen.busy.acquire(blocking=False):
                has_it = screen.take(heard)
                screen.busy.release()
                if has_it:
                    continue
            self.jobs.append(self.workers.submit(screen.catch_up, heard))
