"""Reading an archive that somebody sent. Its lists and pictures stay in the ZIP until each is needed."""

from base64 import b64encode
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.utils import timezone

from campaigns.models import Entry, Pictured
from campaigns.pictures.intake import take_kept_picture
from campaigns.pictures.limits import MAX_BYTES
from campaigns.pictures.storage import delete_unheld
from campaigns.quota import check_disk
from exchange.archive.format import MAX_ENTRIES, MAX_ROWS, lists_of
from exchange.archive.parsing import json_text, parse
from exchange.archive.zipped.format import HEAD, README, Archive, list_path
from exchange.zips import Zip
from rules.common.refusal import Refusal, invalid
from rules.common.sizes import KB, size_text

# Lists that play lets grow past its limit on rows. Each character that comes from another table brings a log too.
_MOST_RECORDS = {"characters": 100, "log": Entry.most_rows + 100 * MAX_ROWS}
_MOST_RECORDS |= dict.fromkeys(("spots", "player_spots", "note_versions"), 1_000_000)
_LARGEST_PORTRAIT = 750 * KB


class ArchiveReader:
    """Checks an archive whole, and stores nothing meanwhile. `progress` is told the share that has been checked."""

    def __init__(self, zipped: Zip, progress: Callable[[float], None]) -> None:
        self._zip, self._progress = zipped, progress
        self._used = {HEAD, README}
        self._unchecked = {path for name in lists_of(Archive) if (path := list_path(name)) in zipped}
        self._to_check, self._checked = sum(map(zipped.size, self._unchecked)), 0
        head, entries = json_text.split(zipped.read(HEAD, json_text.MAX_BYTES), MAX_ENTRIES)
        apart: parse.Apart = {"log": lambda: map(json_text.entry_value, entries)}
        apart |= {name: partial(self._values, name) for name in lists_of(Archive) if list_path(name) in zipped}
        self.file, skipped = parse.checked(Archive, head, apart, pictures=zipped.names)
        if lacking := [list_path(name) for name in self.file.listed if list_path(name) not in zipped]:
            raise invalid(f"That archive isn't whole: it lacks {lacking[0]}. Zip all of its folder again.")
        if self.file.cover and self.file.cover not in zipped:
            skipped.append(f"The cover, {self.file.cover}, isn't in the file.")
            self.file.cover = None
        self.pictures = list(dict.fromkeys(filter(None, self._pictures_named())))
        zipped.verify()
        unused = sorted(set(zipped.names) - self._used - set(self.pictures))
        strays = (f"The file “{name[:200]}”, which nothing in the archive uses." for name in unused)
        self.skipped = [*self.file.notices, *skipped, *strays]

    @contextmanager
    def stored_pictures(self, progress: Callable[[float], None]) -> Iterator[dict[str, str | None]]:
        """Store the pictures, and give the id of each. If the block fails, those that nothing holds go again."""
        check_disk(self._zip.unpacked)
        ids: dict[str, str | None] = dict.fromkeys(self.pictures)
        new, stored_at = set(), timezone.now()
        try:
            for done, path in enumerate(self.pictures):
                progress(done / len(self.pictures))
                data = self._zip.read(path, MAX_BYTES)
                check_disk(len(data))
                try:
                    picture, is_new = take_kept_picture(data)
                except Refusal as refusal:
                    self.skipped.append(f"The picture {path}: {refusal.message}")
                    continue
                ids[path] = picture.id
                if is_new:
                    new.add(picture.id)
                    stored_at = timezone.now()
            yield ids
        except Exception:
            delete_unheld(new, unneeded_since=stored_at)
            raise

    def _pictures_named(self) -> Iterator[str | None]:
        yield self.file.cover
        for _, record, listed in self.file.lists():
            if issubclass(record.model, Pictured):
                yield from (one.picture for one in listed)

    def _values(self, name: str) -> Iterator[Any]:
        path = list_path(name)
        most = _MOST_RECORDS.get(name) or max(MAX_ROWS, lists_of(Archive)[name].model.most_rows)
        is_first_pass = path in self._unchecked
        self._unchecked.discard(path)
        self._used.add(path)
        with self._zip.open(path) as file:
            for number, line in enumerate(iter(partial(file.readline, json_text.MAX_BYTES + 1), b""), 1):
                if number > most or len(line) > json_text.MAX_BYTES:
                    limit = f"{most:,} lines of {size_text(json_text.MAX_BYTES)}"
                    raise Refusal(f"This file can't be used. Keep {path} to {limit}.", 413)
                if is_first_pass:
                    self._checked += len(line)
                    self._progress(self._checked / self._to_check)
                # An editor may have added a byte-order mark, or a blank line.
                if text := line.removeprefix(BOM_UTF8).strip():
                    value = json_text.line_value(text, f"Line {number:,} of {path}")
                    yield self._with_portrait(value) if name == "portraits" else value

    def _with_portrait(self, value: Any) -> Any:
        """A portrait's record as the JSON export has it. One whose file is missing or too large is left empty."""
        if isinstance(value, dict) and isinstance(path := value.pop("file", None), str):
            self._used.add(path)
            fits = path in self._zip and self._zip.size(path) <= _LARGEST_PORTRAIT
            value["webp"] = b64encode(self._zip.read(path)).decode() if fits else ""
        return value
