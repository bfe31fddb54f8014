"""The one way to open a ZIP that somebody sent. Nothing is unpacked to disk, and every fault is a refusal."""

import io
import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from posixpath import commonpath, dirname
from typing import IO, Any, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.common.refusal import Refusal, invalid
from rules.common.sizes import GB, MB, size_text

# How a ZIP starts: with a file, with nothing in it, or as the first of several parts.
_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")
_LOCKED, _NAMED_IN_UTF_8 = 0x1, 0x800
_LONGEST_LISTING = 64 * MB
_PIECE = MB
# What Finder and Explorer add to a folder by themselves.
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\._[^/]*$|\.DS_Store$|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_ESCAPES = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")
# The parts of a path that lead to the same folder: "./" and a second slash.
_NOWHERE = re.compile(r"^(\./)+|(?<=/)(\.?/)+")
_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)


class Limits(NamedTuple):
    files: int
    unpacked: int


OTHER_TOOLS = Limits(files=20_000, unpacked=2 * GB)


def is_zip(start: bytes) -> bool:
    """Whether a file that starts with these bytes is a ZIP, whole or not."""
    return start.startswith(_SIGNATURES)


def is_clutter(name: str) -> bool:
    return bool(_CLUTTER.search(name))


class Zip:
    """A ZIP's files, without folders or clutter. A name has slashes and composed accents, whoever wrote it."""

    def __init__(self, zipped: ZipFile, members: dict[str, ZipInfo]) -> None:
        self._zipped, self._members = zipped, members

    def __contains__(self, name: str) -> bool:
        return name in self._members

    @property
    def names(self) -> list[str]:
        return list(self._members)

    @property
    def unpacked(self) -> int:
        return sum(member.file_size for member in self._members.values())

    def size(self, name: str) -> int:
        return self._members[name].file_size

    def inside(self, folder: str) -> "Zip":
        """The files under a folder, named from there. The folder ends in a slash, or is empty for the top."""
        under = {name.removeprefix(folder): one for name, one in self._members.items() if name.startswith(folder)}
        return Zip(self._zipped, under)

    def unwrapped(self) -> "Zip":
        """The same files, without the folders that hold them all."""
        shared = commonpath([dirname(name) for name in self._members] or [""])
        return self.inside(shared and f"{shared}/")

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        """A file as a stream. Damage shows as a refusal while it is being read."""
        with io.BufferedReader(_Member(self._pieces(name))) as stream:
            yield stream

    def read(self, name: str, most: int | None = None) -> bytes:
        """A file's bytes, up to one past `most`, which is enough for its reader to refuse it."""
        with self.open(name) as stream:
            return stream.read(-1 if most is None or most >= self.size(name) else most + 1)

    def verify(self) -> None:
        """Read every file through, so that damage is found before anything is stored."""
        for name in self._members:
            for _ in self._pieces(name):
                pass

    def _pieces(self, name: str) -> Iterator[bytes]:
        member, count = self._members[name], 0
        # zipfile stops at the stated size, and then finds that the checksum is wrong.
        with suppress(*_FAULTS), self._zipped.open(member) as stream:
            while piece := stream.read(_PIECE):
                count += len(piece)
                yield piece
            if count == member.file_size:
                return
        raise invalid(f"That ZIP is damaged, or lies about its size: “{name[:200]}” isn't what its listing says.")


@contextmanager
def open_zip(source: Path | IO[bytes], limits: Limits = OTHER_TOOLS) -> Iterator[Zip]:
    """Open a path or a file that can seek. Only the listing is read, so a refusal comes at once."""
    with ExitStack() as stack:
        file = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
        length = file.seek(0, io.SEEK_END)
        watched = _ListingGuard(file, limits)
        try:
            zipped = stack.enter_context(ZipFile(cast(IO[bytes], watched)))
        except _FAULTS:
            raise invalid("That ZIP is cut short or damaged. Make or download it again, and send that.") from None
        watched.is_listed = True
        yield Zip(zipped, _members(zipped.infolist(), length, limits))


def _members(listed: list[ZipInfo], length: int, limits: Limits) -> dict[str, ZipInfo]:
    members: dict[str, ZipInfo] = {}
    for member in listed:
        name = _name(member)
        if _ESCAPES.search(name):
            raise invalid(f"That ZIP has a file that escapes its folder: “{name[:200]}”.")
        if not name or name.endswith("/") or is_clutter(name):
            continue
        if member.flag_bits & _LOCKED:
            raise invalid("That ZIP is locked with a password. Unpack it, zip it again with none, and send that.")
        # zipfile would unpack a piece of bzip2 or LZMA whole, however large it turned out.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise invalid("That ZIP is packed in a way that we can't read. Zip it again with Deflate, the usual way.")
        if not 0 <= member.header_offset <= length - member.compress_size:
            raise invalid(f"That ZIP is cut short, or lies about its size: “{name[:200]}” isn't all there.")
        if members.setdefault(name, member) is not member:
            raise invalid(f"That ZIP has two files named “{name[:200]}”. Keep one, and zip it again.")
    if len(members) > limits.files:
        raise _too_many(limits)
    if sum(member.compress_size for member in members.values()) > length:
        raise invalid("That ZIP lies about its size: its files take more room than the whole of it.")
    if (unpacked := sum(member.file_size for member in members.values())) > limits.unpacked:
        raise Refusal(f"That ZIP unpacks to {size_text(unpacked)}, and the most is {size_text(limits.unpacked)}.", 413)
    return members


def _name(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _NAMED_IN_UTF_8:
        # macOS writes UTF-8 without saying so. Windows writes the format's own code page, as zipfile assumes.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", _NOWHERE.sub("", name.replace("\\", "/")))


def _too_many(limits: Limits) -> Refusal:
    return Refusal(f"That ZIP holds more than {limits.files:,} files, the most that can be taken at once.", 413)


class _ListingGuard:
    """A file that won't give zipfile a listing too long to hold. Each line of one takes ten times its bytes."""

    def __init__(self, file: IO[bytes], limits: Limits) -> None:
        self._file, self._limits, self.is_listed = file, limits, False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        if self.is_listed:
            return self._file.read(size)
        if size > _LONGEST_LISTING:
            raise _too_many(self._limits)
        data = self._file.read(size)
        # Folders have lines too, and a Mac adds one for each file.
        if data.count(b"PK\x01\x02") > 3 * self._limits.files + 100:
            raise _too_many(self._limits)
        return data


class _Member(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._rest = pieces, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._pieces, b""))
        count = min(len(buffer), len(self._rest))
        buffer[:count], self._rest = self._rest[:count], self._rest[count:]
        return count
