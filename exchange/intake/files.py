"""A ZIP, a picked folder or a single file, as the files that a reader of notes is given."""

import io
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import IO

from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from campaigns.pictures.limits import MAX_BYTES as MAX_PICTURE
from campaigns.quota import check_disk
from exchange.archive.importing import largest_archive
from exchange.delivery.progress import Progress
from exchange.zips import OTHER_TOOLS, is_clutter
from rules.common.refusal import Refusal, invalid
from rules.common.sizes import GB, MB, size_text

MAX_UPLOAD = GB
# Texts are all held at once, and pictures one at a time.
MAX_TEXT = 128 * MB
_LONGEST_LISTING = 16 * MB
_LISTING = TypeAdapter(list[tuple[str, NonNegativeInt]])


class TooMuchText(Exception):
    """The notes pass MAX_TEXT. This is no Refusal, since a reader takes one of those for a single note's fault."""


class Sent(Mapping[str, bytes]):
    """Files that are read when they are asked for. `read` takes a path and the most bytes that are wanted."""

    def __init__(self, sizes: dict[str, int], read: Callable[[str, int], bytes], progress: Progress) -> None:
        self.sizes, self._read, self._progress = sizes, read, progress
        self.opened: set[str] = set()
        self._text = 0

    def __getitem__(self, path: str) -> bytes:
        self._text += 0 if path in self.opened else self.sizes[path]
        if self._text > MAX_TEXT:
            raise TooMuchText
        self.opened.add(path)
        self._progress.reach(len(self.opened), len(self))
        return self._read(path, self.sizes[path])

    def __contains__(self, path: object) -> bool:
        return path in self.sizes

    def __iter__(self) -> Iterator[str]:
        return iter(self.sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    def start_again(self) -> None:
        self.opened, self._text = set(), 0

    def picture(self, path: str) -> bytes:
        """Up to one byte past the most, which is enough for it to be refused."""
        return self._read(path, min(self.sizes[path], MAX_PICTURE + 1))


def size_of(file: IO[bytes]) -> int:
    return file.seek(0, io.SEEK_END)


def start_of(file: IO[bytes], count: int, offset: int = 0) -> bytes:
    file.seek(offset)
    return file.read(count)


def check_size(size: int) -> None:
    if size > MAX_UPLOAD:
        advice = "Split it, or leave its largest pictures out. A larger archive of UMF's goes in from the home page."
        raise Refusal(f"That is {size_text(size)}, and the most is {size_text(MAX_UPLOAD)}. {advice}", 413)


def check_body(size: int, received: int = 0, *, is_archive: bool = False) -> None:
    """Refuse an upload of this size that is too large for its kind, or for the disk. It is there twice for a while."""
    if not is_archive:
        check_size(size)
    elif size > largest_archive():
        raise Refusal(f"That is {size_text(size)}, and the most is {size_text(largest_archive())}.", 413)
    check_disk(2 * size - received)


def check_count(count: int) -> None:
    if count > OTHER_TOOLS.files:
        raise Refusal(f"That folder holds more than {OTHER_TOOLS.files:,} files, the most at once.", 413)


def single(file: IO[bytes], name: str, progress: Progress) -> Sent:
    return Sent({name: size_of(file)}, lambda _, most: start_of(file, most), progress)


def folder(file: IO[bytes], progress: Progress) -> Sent:
    """A folder as a page sends it: a line of JSON that lists each path with its size, and then the files end to end."""
    file.seek(0)
    try:
        listing = _LISTING.validate_json(file.readline(_LONGEST_LISTING))
    except ValidationError:
        raise invalid("The folder didn't arrive whole. Pick it again.") from None
    check_count(len(listing))
    offsets, sizes, offset = {}, {}, file.tell()
    for written, size in listing:
        if written and not is_clutter(path := unicodedata.normalize("NFC", written)):
            offsets[path], sizes[path] = offset, size
        offset += size
    if offset != size_of(file):
        raise invalid("The folder didn't arrive whole. Pick it again.")
    return Sent(sizes, lambda path, most: start_of(file, most, offsets[path]), progress)
