"""The memory that the costliest picture of each format takes, in the server and its converter together."""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from io import BytesIO

import psutil
from PIL import Image

from bench.memory import LIMIT, Peak, ask, status_megabytes
from bench.report import Row
from campaigns.pictures.limits import MAX_BYTES, MAX_PAGES, MEGAPIXELS
from campaigns.seats import seating
from tests.support.servers import Server


def measure(server: Server, options: argparse.Namespace) -> Iterator[Row]:
    if not Peak(server).folder.exists():
        yield Row("Memory added by pictures", "not measured: it needs Linux")
        return
    gm = seating.start_campaign("Pictures")
    send = partial(ask, server, seating.issue(gm), f"/api/v1/campaigns/{gm.campaign_id}/handouts?title=Large")
    for name, make in _files(options.size):
        body = make()
        # Memory that an earlier request freed would be used again, and hide some of this one's.
        server.stop()
        server.start()
        began = time.monotonic()
        with Peak(server) as peak:
            together = _peak_together(server, partial(send, body, 201, "application/octet-stream"))
        added, took = max(peak.added or 0, together - peak.before), time.monotonic() - began
        yield Row(f"Memory added by {name}", f"{added} MB, in {took:.0f} s", f"≤ {LIMIT} MB", added <= LIMIT)


def _files(share: float) -> Iterator[tuple[str, Callable[[], bytes]]]:
    def square(kind: str) -> int:
        return int((MEGAPIXELS[kind] * 1_000_000) ** 0.5)

    def file(format: str, mode: str, side: int, grain: int, **options: object) -> Callable[[], bytes]:
        # The server holds the upload meanwhile, so each is padded to the most that it takes.
        most = int(MAX_BYTES * share)
        return lambda: _saved(_noise(mode, int(side * share**0.5), grain), format, **options).ljust(most, b"\0")

    def pdf() -> bytes:
        page = _noise("RGB", int(2048 * share**0.5), 16)
        return _saved(page, "PDF", save_all=True, append_images=[page] * int((MAX_PAGES - 1) * share))

    whole = {"progressive": True, "subsampling": 0}
    yield "the largest baseline JPEG", file("JPEG", "CMYK", square("JPEG"), 8)
    yield "the largest JPEG that is read unscaled", file("JPEG", "CMYK", square("PNG"), 8)
    yield "the largest progressive JPEG", file("JPEG", "RGB", square("progressive JPEG"), 8, **whole)
    yield "the largest progressive CMYK JPEG", file("JPEG", "CMYK", square("progressive CMYK JPEG"), 8, **whole)
    yield "the largest PNG", file("PNG", "RGBA", square("PNG"), 2, compress_level=1)
    yield "the largest PNG that stays transparent", file("PNG", "RGBA", 2048, 1, compress_level=1)
    yield "the largest WebP", file("WEBP", "RGBA", square("WebP"), 4, lossless=True, method=0, quality=0)
    yield "the largest GIF", file("GIF", "P", square("GIF"), 16, transparency=0, disposal=2)
    yield f"a PDF of {MAX_PAGES} scanned pages", pdf


def _noise(mode: str, side: int, grain: int) -> Image.Image:
    """Tiles of noise, which pack into a small file and are still as hard as anything to encode as a WebP."""
    pixels = random.Random(0).randbytes(128 * 128 * Image.getmodebands(mode))
    tile = Image.frombytes(mode, (128, 128), pixels).resize((128 * grain,) * 2, Image.Resampling.NEAREST)
    picture = Image.new(mode, (side, side))
    if mode == "P":
        picture.putpalette(pixels[:768])
    for left in range(0, side, tile.width):
        for top in range(0, side, tile.height):
            picture.paste(tile, (left, top))
    return picture


def _saved(picture: Image.Image, format: str, **options: object) -> bytes:
    output = BytesIO()
    picture.save(output, format, **options)
    return output.getvalue()


def _peak_together(server: Server, send: Callable[[], None]) -> int:
    """The most that the converter ever took, added to the most that the server held while it ran."""
    assert server.process
    pid, own, converters = server.process.pid, 0, 0
    with ThreadPoolExecutor(1) as thread:
        sending = thread.submit(send)
        while not wait([sending], 0.05).done:
            with suppress(OSError, psutil.Error):
                for child in psutil.Process(pid).children():
                    own = max(own, status_megabytes(pid, "VmRSS"))
                    converters = max(converters, status_megabytes(child.pid, "VmHWM"))
        sending.result()
    return own + converters
