"""The server's resident memory: idle, then with ten streams a table while play, searches and uploads go on."""

import json
import statistics
from argparse import Namespace
from collections.abc import Iterator
from io import BytesIO
from random import Random
from urllib.parse import urlsplit

from PIL import Image

from bench import data
from bench.client import Line
from bench.report import Row
from bench.requests import Evening
from bench.screens import Screen
from bench.tables import Crowd
from bench.watching import megabytes
from campaigns.seats import seating
from tests.support.servers import Server

STREAMS_A_TABLE = 10
# A search comes with every fifth action, and a picture with every hundredth.
SEARCH_EVERY, PICTURE_EVERY = 5, 100
# The server converts the first itself, and gives the second to a child process.
PICTURE_SIZES = ((320, 240), (1600, 1200))
_GM = 4


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    server.stop()
    server.start()
    # A round expects a campaign that nobody has played in.
    data.usual.cache_clear()
    list(Evening(Line(server.port), data.usual(1)).round(0))
    idle = megabytes(server)
    yield Row("Memory, idle after one of every request", f"{idle:.0f} MB", "≤ 120 MB", idle <= 120)
    sizes: list[float] = []
    dice = Random(2)

    def each_turn() -> None:
        number, table = len(sizes), dice.choice(crowd.tables)
        sizes.append(megabytes(server))
        if number % SEARCH_EVERY == 0:
            crowd.jobs.append(crowd.workers.submit(_search, dice.choice(table[: _GM + 1])))
        if number % PICTURE_EVERY == 0:
            size = PICTURE_SIZES[number // PICTURE_EVERY % 2]
            key = seating.issue(table[_GM].tab.seat)
            crowd.jobs.append(crowd.workers.submit(_upload, table[_GM], key, _photograph(size, dice)))

    with Crowd(server.port, STREAMS_A_TABLE) as crowd:
        crowd.grow(options.tables)
        crowd.play(options.soak_minutes * 60, each_turn)
        delays, missed = crowd.finish()
    streams = options.tables * STREAMS_A_TABLE
    yield Row(f"Memory with {streams:,} streams, at its highest", f"{max(sizes):.0f} MB", "≤ 200 MB", max(sizes) <= 200)
    step = len(sizes) // 5
    fifths = [statistics.median(sizes[start : start + step]) for start in range(0, step * 5, step)]
    extras = f"{len(sizes[::SEARCH_EVERY]):,} searches and {len(sizes[::PICTURE_EVERY])} pictures"
    case = f"Memory in each fifth of a {options.soak_minutes:g}-minute soak, with {extras}"
    yield Row(
        case, f"{', '.join(f'{size:.1f}' for size in fifths)} MB", "flat, within 3%", fifths[4] <= fifths[0] * 1.03
    )
    yield Row("Updates missed in the soak", f"{missed} of {len(delays) + missed:,}", "none", not missed)


def _search(screen: Screen) -> None:
    with screen.busy:
        for typed in ("w", "wr", "wren"):
            hits = screen.tab.get(f"{screen.tab.seat.campaign.url}search/hits", q=typed)
        hits.showing("Search results", "Wren")


def _photograph(size: tuple[int, int], dice: Random) -> bytes:
    """Each is new, since a picture is stored once by its hash."""
    file = BytesIO()
    Image.frombytes("RGB", (64, 48), dice.randbytes(64 * 48 * 3)).resize(size).save(file, "JPEG")
    return file.getvalue()


def _upload(screen: Screen, key: str, picture: bytes) -> None:
    line, campaign = Line(screen.tab.line.port), screen.tab.seat.campaign_id
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/octet-stream"}
    handout = json.loads(line.ask(f"/api/v1/campaigns/{campaign}/handouts?title=Photo", headers, picture).body)
    with Image.open(BytesIO(line.ask(urlsplit(handout["pages"][0]["url"]).path, headers).body)) as shown:
        shown.verify()
    line.connection.close()
