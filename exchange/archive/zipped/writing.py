"""Writing all that a seat may see into an archive, a record and a picture at a time."""

from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.jobs.consistent_reads import at_one_instant
from campaigns.models import Campaign, Entry, Picture, Pictured, Revealable, Seat, Thread
from campaigns.pictures.storage import file_for, read_file
from exchange.archive.export import Exporter, as_json, campaign_head, json_line
from exchange.archive.format import lists_of
from exchange.archive.records.base import Record
from exchange.archive.records.core import PortraitRecord, characters_shown
from exchange.archive.sieve import Sieve
from exchange.archive.zipped.format import HEAD, README, Archive, list_path
from exchange.archive.zipped.personal import characters_by_seat, rule_authors


def write_archive(seat: Seat, file: IO[bytes]) -> None:
    with at_one_instant(), ZipFile(file, "w") as zipped:
        _Writer(seat, zipped).write()


class _Writer:
    def __init__(self, seat: Seat, zipped: ZipFile) -> None:
        self.seat, self.zipped, self.now = seat, zipped, timezone.now()
        self.exporter, self.sieve = Exporter(seat, as_typed=True), Sieve(seat.party)
        self.characters = characters_by_seat(seat)
        # What a picture is called, by its id.
        self.pictures: dict[str, str] = {}
        # How many private things each player has who has no character to file them under.
        self.unfiled: Counter[str] = Counter()

    def write(self) -> None:
        campaign = self.seat.campaign
        cover = self._picture(campaign)
        listed = [name for name, record in lists_of(Archive).items() if self._write_list(name, record)]
        notices = [*self._unfiled_notices(), *self._write_pictures()]
        head = Archive.model_construct(**dict(campaign_head(self.seat)), cover=cover, listed=listed, notices=notices)
        head.homebrew_authors = rule_authors(self.seat)
        self._put(HEAD, as_json(head, without=lists_of(Archive)))
        about = {"campaign": campaign, "seat": self.seat, "notices": notices}
        self._put(README, render_to_string("files/archive_readme.txt", about).encode())

    def _write_list(self, name: str, record: type[Record]) -> bool:
        """Write a list, and say whether it has any records."""
        lines = map(self._line, self.sieve.sift(name, record, self._records(record), []))
        if record is PortraitRecord:
            # A ZIP takes one file at a time, and each of these lines writes one.
            lines = iter(list(lines))  # type: ignore[assignment]
        if (first := next(lines, None)) is None:
            return False
        with self.zipped.open(self._member(list_path(name)), "w", force_zip64=True) as file:
            file.write(first)
            file.writelines(lines)
        return True

    def _records(self, record: type[Record]) -> Iterator[Any]:
        for row, one in self.exporter.pairs(record):
            if isinstance(row, Pictured):
                one.picture = self._picture(row)
            if "author" in record.model_fields:
                one.author = self._character_of(row.author_id, _is_private(row))
            # What is logged of a seat's devices and keys means nothing on another server.
            is_addressed = isinstance(row, Entry) and row.audience == "private" and row.kind != "seat"
            if is_addressed and (character := self._character_of(row.audience_seat_id, True)):
                one.known_to = characters_shown(self.seat, {*row.characters, character})
            yield one

    def _line(self, one: Record) -> bytes:
        fields = one.model_dump(mode="json", exclude_none=True)
        if isinstance(one, PortraitRecord):
            fields["file"] = f"portraits/{one.person}.webp"
            self._put(fields["file"], b64decode(fields.pop("webp")))
        return f"{json_line(fields)}\n".encode()

    def _character_of(self, seat_id: str | None, is_private: bool) -> str | None:
        if seat_id and is_private and seat_id not in self.characters:
            self.unfiled[seat_id] += 1
        return self.characters.get(seat_id or "")

    def _unfiled_notices(self) -> Iterator[str]:
        players = Seat.objects.filter(campaign_id=self.seat.campaign_id, role=Seat.Role.PLAYER).order_by("created")
        for player in players if self.seat.is_gm else players.filter(pk=self.seat.id):
            if count := self.unfiled[player.id]:
                yield (
                    f"{player.name} has no character, so what is private to them can't return to them, and goes to the "
                    f"GM: {count:,} in all of their notes, threads, whispers and entries in the log."
                )

    def _picture(self, holder: Pictured | Campaign) -> str | None:
        if not (picture_id := holder.cover_id if isinstance(holder, Campaign) else holder.picture_id):
            return None
        if picture_id not in self.pictures:
            self.pictures[picture_id] = holder.picture_name
            self.sieve.known[Picture].add(_path(picture_id))
        return _path(picture_id)

    def _write_pictures(self) -> Iterator[str]:
        """Write each picture at its largest, and give a notice for any that the server has lost."""
        for picture_id, name in self.pictures.items():
            if file_id := file_for(picture_id):
                self._put(_path(picture_id), read_file(file_id))
            else:
                yield f"The server that made this archive had lost {name}."

    def _put(self, path: str, data: bytes) -> None:
        self.zipped.writestr(self._member(path), data)

    def _member(self, path: str) -> ZipInfo:
        # A ZIP can't be dated before 1980, which a computer that has lost its clock may show.
        member = ZipInfo(path, max(self.now.timetuple()[:6], (1980, 1, 1, 0, 0, 0)))
        member.compress_type = ZIP_STORED if path.endswith(".webp") else ZIP_DEFLATED
        return member


def _is_private(row: object) -> bool:
    return not row.chosen.everyone if isinstance(row, Revealable) else isinstance(row, Thread) and row.secret


def _path(picture_id: str) -> str:
    return f"pictures/{picture_id}.webp"
