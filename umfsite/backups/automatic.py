"""The backups that the server takes unasked, in the data folder. They share one folder of pictures."""

import logging
import time
import zipfile
import zlib
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from campaigns.quota import has_room_to_copy
from rules.common.sizes import size_text
from umfsite.backups import pictures
from umfsite.backups.save import member, save
from umfsite.database import is_postgresql
from umfsite.shrinking import used_bytes

log = logging.getLogger("umf")

KEPT = 7
_DAY_SECONDS = 24 * 3600


def keep(kind: str, sparing: Path | None = None) -> Path:
    """Takes a backup, and only then deletes the oldest of its kind."""
    folder().mkdir(mode=0o700, exist_ok=True)
    path = folder() / f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
    save(path, pictures_beside=True)
    _delete([old for old in _of_kind(kind)[:-KEPT] if not (sparing and old.samefile(sparing))])
    # A server stopped in mid-backup leaves its draft behind.
    for draft in folder().glob(f".{kind}-*"):
        draft.unlink()
    return path


def keep_daily() -> None:
    """Takes the day's backup if it is due. It runs hourly and after each start, as a laptop keeps no fixed hours."""
    recent = any(0 <= time.time() - path.stat().st_mtime < _DAY_SECONDS for path in _of_kind("daily"))
    if recent or is_postgresql():
        return
    # A backup that filled the disk would stop every table.
    if has_room_to_copy(most := used_bytes() - pictures.bytes_kept(folder())):
        log.info("Backed up to %s", keep("daily"))
    else:
        log.error("There is no daily backup until the disk has %s to spare.", size_text(most))


def _delete(backups: list[Path]) -> None:
    """Deletes backups, and the pictures that no other names. One that a host has copied in is named by none of them."""
    try:
        unneeded = {file for path in backups for file in _pictures_of(path)}
        if unneeded:
            for other in set(folder().glob("*.zip")) - set(backups):
                unneeded -= _pictures_of(other)
    except (zipfile.BadZipFile, zlib.error, ValueError) as error:
        log.warning("A backup in %s can't be read, so its pictures all stay: %s", folder(), error)
        unneeded = set()
    pictures.remove_files(folder(), unneeded)
    for path in backups:
        path.unlink()


def _pictures_of(backup: Path) -> set[str]:
    with zipfile.ZipFile(backup) as archive:
        if member(pictures.TABLE) not in archive.namelist():
            return set()
        with archive.open(member(pictures.TABLE)) as file:
            return {row["id"] for row in pictures.listed(iter(file))}


def _of_kind(kind: str) -> list[Path]:
    return sorted(folder().glob(f"{kind}-*.zip"))


def folder() -> Path:
    return settings.DATA_DIR / "backups"
