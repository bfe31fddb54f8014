"""Bringing in a vault of 300 notes and one of 3,000, while another table taps away."""

import io
import json
import random
import time
import zipfile
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from bench import memory
from bench.cases.neighbours import Neighbour, Span
from bench.client import Line, WrongReply
from bench.report import Row
from campaigns.models import Note, Subject
from campaigns.seats import seating
from tests.support.servers import Server

SMALL, LARGE = 300, 3000
# How much longer each note may take in the larger vault.
IN_STEP = 1.5
_FOLDERS = ("NPCs", "NPCs", "Locations", "Factions", "Lore", "Lore", "Sessions", "Sessions")
_WORDS = "the river lock keeper owes a debt to nobody who walks at night under rain".split()  # noqa: SIM905


def vault(count: int, edition: int = 0) -> bytes:
    """Notes of about 1,500 characters with six links each. Every note's text differs between editions."""
    dice, output = random.Random(count), io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            lines = (f"{' '.join(dice.choices(_WORDS, k=55))} [[Entry {dice.randrange(count)}]]." for _ in range(5))
            head = f'---\ntags: [draft]\nlocation: "[[Entry {8 * dice.randrange(count // 8) + 2}]]"\n---\n'
            secret = "\n\n> [!secret]\n> It is a lie." if number % 5 == 0 else ""
            text = (head if number % 8 < 2 else "") + "\n\n".join(lines) + f" Edition {edition}.{secret}"
            archive.writestr(f"Vault/{_FOLDERS[number % 8]}/Entry {number}.md", text)
    return output.getvalue()


class Importer:
    """A program that brings notes into a new campaign."""

    def __init__(self, server: Server, count: int) -> None:
        self.gm, self.count, self.line = seating.start_campaign("Two years of notes"), count, Line(server.port)
        self.line.connection.timeout = 900
        self.key, self.files = seating.issue(self.gm), [vault(count, edition) for edition in range(2)]
        self.entries: list[str] = []
        self.seconds: list[float] = []

    def _post(self, path: str, body: bytes) -> tuple[dict[str, Any], Span]:
        began, headers = time.perf_counter(), {"Authorization": f"Bearer {self.key}"}
        reply = self.line.ask(f"/api/v1/{path}", headers, body)
        return json.loads(reply.body), (began, time.perf_counter())

    def bring(self) -> Span:
        path = f"campaigns/{self.gm.campaign_id}/import?existing=update"
        reply, span = self._post(path, self.files[len(self.entries)])
        if reply["updated"] != self.count * len(self.entries) or self._stored() != self.count:
            raise WrongReply("The import lost some notes")
        self.entries.append(reply["entry"])
        self.seconds.append(span[1] - span[0])
        return span

    def undo(self) -> Span:
        _, span = self._post(f"entries/{self.entries.pop()}/undo", b"")
        if self._stored() != self.count * len(self.entries):
            raise WrongReply("The undo left some notes")
        return span

    def _stored(self) -> int:
        return sum(model.objects.visible_to(self.gm).count() for model in (Subject, Note))


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    neighbour = Neighbour(server)
    Importer(server, 16).bring()
    small, large = (Importer(server, max(16, int(count * options.size))) for count in (SMALL, LARGE))
    yield neighbour.during(f"an import of {small.count:,} notes", small.bring)
    with memory.Peak(server) as peak:
        yield neighbour.during(name := f"an import of {large.count:,} notes", large.bring)
    yield peak.row(name)
    each = [one.seconds[0] / one.count for one in (small, large)]
    measured = f"{each[0] * 1000:.1f} ms of {small.count:,}; {each[1] * 1000:.1f} ms of {large.count:,}"
    yield Row("Time for each note", measured, f"≤ {IN_STEP}× as long", each[1] <= IN_STEP * each[0])
    yield neighbour.during("an update of every one of them", large.bring)
    yield neighbour.during("the undoing of that update", large.undo, gap=0.005)
    yield neighbour.during("the undoing of the import", large.undo, gap=0.005)
