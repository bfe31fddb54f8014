"""The large campaign, out to an archive and back in, with the memory that each way adds to the server."""

import json
import shutil
import time
from argparse import Namespace
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPResponse
from typing import IO

from bench import data, large
from bench.client import WrongReply
from bench.memory import Peak
from bench.report import Row
from campaigns.models import Entry, Handout, Link, Note, Picture, Portrait, Seat, Subject
from campaigns.pictures.storage import Encoded, store
from campaigns.seats import seating
from rules.common.sizes import size_text
from tests.support.servers import Server

HANDOUTS = 20


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    gm, file = _furnished(options.size), server.data / "large.zip"
    key, had = seating.issue(gm), _counts(gm.campaign_id)
    with _afresh(server) as peak, file.open("wb") as saved:
        began = time.monotonic()
        shutil.copyfileobj(_ask(server, f"campaigns/{gm.campaign_id}/archive", key, None), saved)
    yield peak.row(f"writing an archive of {size_text(file.stat().st_size)}, in {time.monotonic() - began:.0f} s")
    # As on another server, which has none of the pictures.
    Picture.objects.filter(pk__in=Handout.objects.visible_to(gm).values("picture")).delete()
    with _afresh(server) as peak, file.open("rb") as sent:
        began = time.monotonic()
        made = json.load(_ask(server, "campaigns/import", key, sent))
    if made["skipped"] or _counts(made["id"]) != had:
        raise WrongReply(f"The import gave {_counts(made['id'])} for {had}, and skipped {made['skipped']}")
    yield peak.row(f"importing it, with {had['entries']:,} entries, in {time.monotonic() - began:.0f} s")
    file.unlink()


def _furnished(share: float) -> Seat:
    built = large.large.__wrapped__(share)
    gm = built.table.gm
    data.fill_log(built.table, int(large.ENTRIES * share))
    large.add_portraits(built)
    for _ in range(max(1, int(HANDOUTS * share))):
        picture = store(Encoded(1200, {1600: large.grainy(1600, 1200)}))
        Handout.objects.create(campaign=gm.campaign, title="A photograph", picture=picture)
    return gm


def _counts(campaign_id: str) -> dict[str, int]:
    here = {"campaign": campaign_id}
    return {
        "people": Subject.objects.filter(**here).count(),
        "portraits": Portrait.objects.filter(**here).count(),
        "pictures": Handout.objects.filter(**here, picture__isnull=False).count(),
        "notes": Note.objects.filter(**here).count(),
        "links": Link.objects.filter(**here).exclude(target="").count(),
        "entries": Entry.objects.filter(**here, quiet=False).count(),
    }


def _afresh(server: Server) -> Peak:
    """Memory that earlier work freed would be used again, and hide some of the next's."""
    server.stop()
    return Peak(server.start())


def _ask(server: Server, path: str, key: str, body: IO[bytes] | None) -> HTTPResponse:
    connection = HTTPConnection("127.0.0.1", server.port, timeout=3600)
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/zip", "Connection": "close"}
    connection.request("POST" if body else "GET", f"/api/v1/{path}", body, headers)
    if (reply := connection.getresponse()).status not in (200, 201):
        raise WrongReply(f"{path} answered {reply.status}: {reply.read(300)!r}")
    return reply
