"""On PostgreSQL, brings every server's notifications to this process over one LISTEN connection."""

import json
import logging
import secrets
import threading
import time
from typing import Any

import psycopg
from django.db import connection

from campaigns.jobs import schedule
from campaigns.live import broadcast
from campaigns.live.hub import PRESENCE_SECONDS, hub
from umfsite.database import Lock, describe_fault

log = logging.getLogger("umf")


class Relay(threading.Thread):
    def __init__(self, stopping: threading.Event) -> None:
        super().__init__(name="relay", daemon=True)
        self.stopping = stopping
        self.listening = threading.Event()
        self.process = secrets.token_hex(8)
        self.announced: dict[str, list[str]] = {}
        self.repeat_at = 0.0

    def run(self) -> None:
        parameters = {**connection.get_connection_params(), "autocommit": True}
        lost = False
        while not self.stopping.is_set():
            try:
                with psycopg.connect(**parameters) as database:
                    database.execute("SELECT pg_advisory_lock_shared(%s)", [Lock.SERVING.value])
                    database.execute(f"LISTEN {broadcast.CHANNEL}")
                    if lost:
                        log.warning("Live updates are back")
                    lost = False
                    self._listen(database)
            except Exception as error:
                # Whatever was sent meanwhile is lost to us, so clients must resume from their cursors.
                hub.pause()
                if not lost:
                    log.warning("Live updates are paused. %s", describe_fault(error))
                lost = True
                self.stopping.wait(0.5)

    def _listen(self, database: psycopg.Connection[Any]) -> None:
        hub.resume()
        self.listening.set()
        self._tell(database, {"hello": self.process})
        parts: list[str] = []
        while not self.stopping.is_set():
            for notice in database.notifies(timeout=0.5):
                _, remaining, part = notice.payload.split(" ", 2)
                parts.append(part)
                if remaining == "0":
                    self._handle(json.loads("".join(parts)))
                    parts.clear()
            self._announce_seats(database)

    def _handle(self, message: broadcast.Message) -> None:
        if "hello" in message:
            self.repeat_at = 0
        elif "wake" in message:
            schedule.ring(message["wake"])
        elif "seats" in message:
            if message["from"] != self.process:
                hub.note_seats_elsewhere(message["from"], message["seats"])
        else:
            broadcast.receive(message)

    def _announce_seats(self, database: psycopg.Connection[Any]) -> None:
        """Tell the other processes who is connected here: changes at once, and everything now and then."""
        seats = hub.seats_here()
        repeat = time.monotonic() > self.repeat_at
        news = {campaign: seats.get(campaign, []) for campaign in self.announced | seats}
        news = {key: value for key, value in news.items() if repeat or value != self.announced.get(key)}
        if news:
            self._tell(database, {"from": self.process, "seats": news})
        if repeat:
            hub.forget_the_silent()
            self.repeat_at = time.monotonic() + PRESENCE_SECONDS / 3
        self.announced = seats

    def _tell(self, database: psycopg.Connection[Any], message: broadcast.Message) -> None:
        with database.transaction():
            for piece in broadcast.pieces(message):
                database.execute("SELECT pg_notify(%s, %s)", [broadcast.CHANNEL, piece])
