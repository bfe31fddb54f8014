"""Importing a campaign from a file on disk, which may be an archive or a JSON export."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from campaigns.models import Seat
from campaigns.quota import check_disk
from exchange.archive import actions
from exchange.archive.format import CampaignFile
from exchange.archive.parsing import parse
from exchange.archive.parsing.json_text import MAX_BYTES
from exchange.archive.previews import Preview, preview_of
from exchange.archive.zipped.format import HEAD, limits
from exchange.archive.zipped.reading import ArchiveReader
from exchange.zips import is_zip, open_zip
from rules.common.refusal import Refusal, invalid

Source = Path | IO[bytes]
# It is told how much is done, and of how much.
Progress = Callable[[int, int], object]

_STEPS = 1000
_HEADING = re.compile(r'\s*\{.*?"format_version"\s*:', re.DOTALL)


def largest_archive() -> int:
    """The most bytes that an upload of one may have."""
    return limits().unpacked


def is_export(source: Source) -> bool:
    """Whether a file looks like one of our own. A ZIP that can't be opened doesn't."""
    if not is_zip(_start(source, 4)):
        sent = _start(source, MAX_BYTES)
        return bool(_HEADING.match(sent.decode(json.detect_encoding(sent), errors="replace")))
    # One that is too large is still ours, and is refused in our words.
    with suppress(Refusal), open_zip(source, limits()._replace(unpacked=2**63)) as zipped:
        return HEAD in zipped.unwrapped()
    return False


def preview(source: Source, progress: Progress | None = None) -> Preview:
    if not is_zip(_start(source, 4)):
        return preview_of(*parse.read(CampaignFile, _start(source, MAX_BYTES + 1)))
    with _archive(source, _Meter(progress).between(0, 1)) as archive:
        return preview_of(archive.file, parse.shortened(archive.skipped), pictures=len(archive.pictures))


def import_campaign(source: Source, progress: Progress | None = None) -> tuple[Seat, list[str]]:
    """The new campaign's GM seat, and a sentence for each thing left out. Call `check_create_key` first."""
    meter = _Meter(progress)
    if not is_zip(_start(source, 4)):
        check_disk(len(sent := _start(source, MAX_BYTES + 1)))
        file, skipped = parse.read(CampaignFile, sent)
        return actions.import_campaign(file, progress=meter.between(0.2, 1)), skipped
    with _archive(source, meter.between(0, 0.2)) as archive:
        # A picture takes about as long as five hundred entries of the log.
        work = 500 * len(archive.pictures)
        split = 0.2 + 0.8 * work / (work + archive.file.record_count + 1)
        with archive.stored_pictures(meter.between(0.2, split)) as pictures:
            cover = pictures.get(archive.file.cover or "")
            gm = actions.import_campaign(archive.file, pictures, cover, meter.between(split, 1))
        return gm, parse.shortened(archive.skipped)


@contextmanager
def _archive(source: Source, progress: Callable[[float], None]) -> Iterator[ArchiveReader]:
    with open_zip(source, limits()) as zipped:
        if HEAD not in (inner := zipped.unwrapped()):
            raise invalid(f"That ZIP isn't a campaign's archive: it has no {HEAD}. Notes go to Bring in your notes.")
        yield ArchiveReader(inner, progress)


def _start(source: Source, count: int) -> bytes:
    if isinstance(source, Path):
        with source.open("rb") as file:
            return file.read(count)
    source.seek(0)
    return source.read(count)


class _Meter:
    """Turns the shares of several stretches of work into one rising count."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress, self._done = progress, -1

    def between(self, start: float, end: float) -> Callable[[float], None]:
        return partial(self._reach, start, end)

    def _reach(self, start: float, end: float, share: float) -> None:
        done = int(_STEPS * (start + (end - start) * min(share, 1)))
        if self._progress and done > self._done:
            self._done = done
            self._progress(done, _STEPS)
