"""The memory that the costliest requests within the limits add to the server. It is read from Linux's /proc."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Self

from bench import data
from bench.client import WrongReply
from bench.report import Row
from campaigns.models import Note, Seat
from campaigns.seats import seating
from tests.support.servers import Server

LIMIT = 400  # MB
_IMPORT = "/api/v1/campaigns/import"
_HEAD = {"format_version": 1, "kind": "campaign", "game": "umf", "campaign": {"id": "c", "name": "Heavy"}}


def status_megabytes(pid: int, name: str) -> int:
    found = re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) // 1024 if found else 0


class Peak:
    """How far the server's resident memory rose during a block."""

    def __init__(self, server: Server) -> None:
        assert server.process
        self.folder = Path(f"/proc/{server.process.pid}")
        self.added: int | None = None

    def megabytes(self, name: str) -> int:
        return status_megabytes(int(self.folder.name), name)

    def __enter__(self) -> Self:
        if self.folder.exists():
            # This resets the high-water mark.
            (self.folder / "clear_refs").write_text("5")
            self.before = self.megabytes("VmRSS")
        return self

    def __exit__(self, *error: object) -> None:
        if self.folder.exists():
            self.added = self.megabytes("VmHWM") - self.before

    def row(self, name: str) -> Row:
        if self.added is None:
            return Row(f"Memory added by {name}", "not measured: it needs Linux")
        return Row(f"Memory added by {name}", f"{self.added} MB", f"≤ {LIMIT} MB", self.added <= LIMIT)


def measure(server: Server, size: float) -> Iterator[Row]:
    if not Peak(server).folder.exists():
        return
    gm = seating.start_campaign("Heavy")
    request = partial(ask, server, seating.issue(gm))
    fresh = 0
    for name, send in _requests(request, gm, size):
        # Memory that an earlier request freed would be used again, and hide some of this one's.
        if not fresh or Peak(server).megabytes("VmRSS") > fresh + 40:
            server.stop()
            server.start()
            fresh = Peak(server).megabytes("VmRSS")
        with Peak(server) as peak:
            send()
        yield peak.row(name)


def _requests(request: Callable[..., None], gm: Seat, size: float) -> Iterator[tuple[str, Callable[[], None]]]:
    def note(text: str) -> Callable[[], None]:
        data.do(gm, "add_note", title="Heavy", text=text)
        return partial(request, Note.objects.visible_to(gm).latest("created").url, None, 200)

    def export(status: int, **lists: object) -> Callable[[], None]:
        body = json.dumps(_HEAD | lists, ensure_ascii=False, separators=(",", ":")).encode()
        return partial(request, _IMPORT, body, status)

    table = "|" * 251 + "\n" + "|-" * 250 + "|\n" + "x\n" * 250 + "\n"
    yield "a note of 33 tables with short rows", note(table * 33)
    yield "a note with one long link used 7,400 times", note(f"[a]: /{'x' * 20_000}\n\n" + "[a] " * 7400)
    # One emoji makes Python store a whole text at four bytes a letter.
    notes = [{"id": f"n{number}", "text": "🦇" + "x" * 99_000} for number in range(int(300 * size))]
    yield "an import of nothing but long notes", export(201, notes=notes)
    rows = [{"id": f"{number}", "text": "x"} for number in range(int(20_000 * size))]
    nested: object = {f"{number}": {f"k{number}": {}} for number in range(int(90_000 * size))}
    yield "an import of very many small objects", export(201, threads=rows, odd=nested)
    yield "an import of three million entries, refused", export(413, log=[0] * max(100_001, int(2_990_000 * size)))


def ask(server: Server, key: str, path: str, body: bytes | None, status: int, kind: str = "application/json") -> None:
    connection = HTTPConnection("127.0.0.1", server.port, timeout=300)
    headers = {"Authorization": f"Bearer {key}", "Content-Type": kind, **({"HX-Request": "true"} if body else {})}
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    reply = response.read()
    connection.close()
    if response.status != status:
        raise WrongReply(f"{path} answered {response.status}: {reply[:300]!r}")
