"""Pictures in a backup. Each file is handled alone, and is either in the ZIP or kept once in a folder beside it."""

import json
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from django.db.models.functions import Length

from campaigns.models import Campaign, PictureFile, Row
from campaigns.pictures.storage import file_id, holder_keys
from umfsite.backups.tables import Table
from umfsite.folders import replacing

TABLE, COLUMN = "campaigns_picturefile", "webp"
FOLDER = "pictures"


def _name(file: str) -> str:
    """A file's name, both in a ZIP and from the folder that a ZIP is in."""
    return f"{FOLDER}/{file}.webp"


def save_files(table: Table, archive: zipfile.ZipFile, beside: Path | None) -> None:
    """Put every file in the archive, or in the folder `beside` if one is given and hasn't got it already."""
    files = table._base_manager.order_by("pk")
    for pk, size in list(files.values_list("pk", Length(COLUMN))):
        webp = files.filter(pk=pk).values_list(COLUMN, flat=True)
        if beside is None:
            archive.writestr(_name(pk), bytes(webp.get()), zipfile.ZIP_STORED)
            continue
        path = beside / _name(pk)
        if not _is_whole(path, size):
            path.parent.mkdir(mode=0o700, exist_ok=True)
            with replacing(path) as draft:
                draft.write_bytes(webp.get())


def bytes_kept(beside: Path) -> int:
    """How much of the server's pictures a folder has already."""
    files = PictureFile.objects.values_list("pk", Length(COLUMN))
    return sum(size for pk, size in files if _is_whole(beside / _name(pk), size))


def _is_whole(path: Path, size: int) -> bool:
    return path.is_file() and path.stat().st_size == size


def listed(lines: Iterator[bytes]) -> list[dict[str, str]]:
    """The rows of the table of files, which a backup has without their bytes."""
    names = json.loads(next(lines))
    return [dict(zip(names, json.loads(line), strict=True)) for line in lines]


def load_files(table: Table, rows: list[dict[str, str]], archive: zipfile.ZipFile, folders: Sequence[Path]) -> set[str]:
    """Store each file that the archive or one of the folders has. Returns the ids of the pictures that lack one."""
    inside, lacking = set(archive.namelist()), set()
    for row in rows:
        name = _name(row["id"])
        copies = [archive.read(name)] if name in inside else _copies(name, folders)
        if webp := next((copy for copy in copies if file_id(row["picture_id"], copy) == row["id"]), None):
            table._base_manager.bulk_create([table(**row, **{COLUMN: webp})])
        else:
            lacking.add(row["picture_id"])
    return lacking


def _copies(name: str, folders: Sequence[Path]) -> Iterator[bytes]:
    for folder in folders:
        with suppress(OSError):
            yield (folder / name).read_bytes()


def remove_files(folder: Path, files: set[str]) -> None:
    # A server stopped in mid-backup leaves its draft behind.
    for path in (*(folder / _name(file) for file in files), *folder.glob(f"{FOLDER}/.*.webp.*")):
        path.unlink(missing_ok=True)


def described(picture_ids: set[str]) -> list[str]:
    """A line for each row that holds one of these pictures, and one for those that only undo could bring back."""
    lines, held = set(), set()
    campaigns = dict(Campaign.objects.values_list("id", "name"))
    for key in holder_keys():
        for row in key.model._base_manager.filter(**{f"{key.name}__isnull": False}).iterator():
            if (picture_id := getattr(row, key.attname)) in picture_ids:
                held.add(picture_id)
                campaign = campaigns[row.campaign_id if isinstance(row, Row) else row.pk]
                lines.add(f"{campaign}: {row.picture_name}")  # type: ignore[attr-defined]
    rest = [f"{len(picture_ids - held):,} that had been deleted or replaced"] if picture_ids - held else []
    return [*sorted(lines), *rest]
