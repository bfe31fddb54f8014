"""Taking in an upload: one at a time, within bounds of memory and time, and before any campaign is locked."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from campaigns.jobs.child_process import run_bounded
from campaigns.models import Campaign, Picture
from campaigns.pictures.limits import KEPT, LONGEST_SIDE, MAX_BYTES, MAX_PAGES, PDF, PICTURE, Fault, Unusable
from campaigns.pictures.storage import Encoded, store, stored_as
from campaigns.quota import check_room
from rules.common.refusal import Refusal, Status

log = logging.getLogger("umf")

PORTRAIT_SIDE = 512
# With the upload itself, which the server holds meanwhile, this stays within 400 MB.
_MEMORY = 355 * 2**20
_SECONDS = 180
# A picture this small takes less work than starting a process would.
_SMALL_PIXELS, _SMALL_BYTES = 300_000, 100_000
# The converter is found from here, wherever the server was started.
_ROOT = Path(__file__).parents[2]
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")

_REFUSALS: dict[Fault, tuple[Status, str]] = {
    Fault.NOT_A_PICTURE: (422, "That file isn't a picture that we can read. Use {formats}."),
    Fault.HEIC: (422, "That is a HEIC photo, which we can't read. Export it as a JPEG, or send a screenshot of it."),
    Fault.DAMAGED: (422, "That file is damaged or cut short. Save or download it again, and send the new copy."),
    Fault.LOCKED: (422, "That PDF is locked with a password. Open it, save or print a copy with none, and send that."),
    Fault.TOO_MANY_PIXELS: (413, "That picture has too many pixels. Scale it down to 4,000 a side."),
    Fault.TOO_MANY_PAGES: (413, f"That PDF has more than {MAX_PAGES} pages. Split it, or keep the pages you need."),
    Fault.TOO_HEAVY: (413, "That file takes too much memory or time to draw. Save it as a JPEG, or with fewer pages."),
    Fault.FAILED: (422, "That file couldn't be converted. Save a new copy, and if that fails too, tell the host."),
}
_one_at_a_time = threading.Lock()


def take_picture(data: bytes, campaign: Campaign | None) -> Picture:
    """Store a picture, if the disk has room, and the campaign that it is for. With None, only the disk is asked."""
    check_room(campaign, len(data))
    with _converted(data, LONGEST_SIDE, "file") as pages:
        return store(next(pages))


def take_kept_picture(data: bytes) -> tuple[Picture, bool]:
    """Store a picture from an archive, which is trusted no more than an upload. Says whether it is new here."""
    if picture := stored_as(data):
        return picture, False
    with _converted(data, LONGEST_SIDE, "file", keeps=True) as pages:
        return store(next(pages)), True


def take_pages(data: bytes, campaign: Campaign | None) -> list[Picture]:
    """Store a picture, or each page of a PDF."""
    check_room(campaign, len(data))
    with _converted(data, LONGEST_SIDE, "file", takes_pdf=True) as pages:
        return [store(page) for page in pages]


def as_portrait(data: bytes) -> bytes:
    with _converted(data, PORTRAIT_SIDE, "image") as pages:
        portrait = next(pages)
        return portrait.files[portrait.width]


@contextmanager
def _converted(
    data: bytes, side: int, field: str, *, takes_pdf: bool = False, keeps: bool = False
) -> Iterator[Iterator[Encoded]]:
    if len(data) > MAX_BYTES:
        words = f"That file is over {MAX_BYTES // 2**20} MB. Save a smaller copy, and send that."
        raise Refusal(words, 413, field=field)
    with _one_at_a_time, TemporaryDirectory(prefix="umf-picture-") as name:
        try:
            kind = _kind(data, takes_pdf)
            _convert(data, KEPT if keeps else kind, Path(name), side)
        except Unusable as error:
            status, words = _REFUSALS[error.fault]
            formats = "a JPEG, PNG, WebP, GIF or PDF" if takes_pdf else "a JPEG, PNG, WebP or GIF"
            raise Refusal(f"{words.format(formats=formats)} {error.detail}".strip(), status, field=field) from None
        yield _results(Path(name))


def _kind(data: bytes, takes_pdf: bool) -> str:
    """What a file's first bytes say that it is. Only after this can a file that won't open be called damaged."""
    if data.startswith(_SIGNATURES) or data[8:12] == b"WEBP":
        return PICTURE
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        raise Unusable(Fault.HEIC)
    # Readers let other bytes come before a PDF's mark.
    if takes_pdf and b"%PDF-" in data[:1024]:
        return PDF
    raise Unusable(Fault.NOT_A_PICTURE)


def _convert(data: bytes, kind: str, folder: Path, side: int) -> None:
    (folder / "sent").write_bytes(data)
    if kind != PDF and len(data) <= _SMALL_BYTES:
        # Pillow is heavy, and most servers seldom need it.
        from campaigns.pictures import convert, encoding

        with encoding.opened(BytesIO(data)) as sent:
            pixels = sent.width * sent.height
        del sent
        if pixels <= _SMALL_PIXELS:
            convert.convert(folder, kind, side)
            return
    command = [sys.executable, "-m", "campaigns.pictures.convert", str(folder), kind, str(side)]
    status, detail = run_bounded(command, b"", seconds=_SECONDS, memory=_MEMORY, folder=_ROOT)
    if status is None:
        raise Unusable(Fault.TOO_HEAVY)
    if status in list(Fault):
        raise Unusable(Fault(status), detail.decode())
    if status:
        # It may as well be the server's fault, such as a full disk, and then only the host can mend it.
        log.error("The converter of pictures ended with status %s", status)
        raise Unusable(Fault.FAILED)


def _results(folder: Path) -> Iterator[Encoded]:
    """The pages in order, read one at a time."""
    found = sorted((tuple(map(int, path.stem.split("-"))), path) for path in folder.glob("*.webp"))
    for (_, height), sizes in groupby(found, lambda one: (one[0][0], one[0][2])):
        yield Encoded(height, {width: path.read_bytes() for (_, width, _), path in sizes})
