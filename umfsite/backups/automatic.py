"""The backups that the server takes unasked, in the data folder."""

import logging
import time
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from umfsite.backups.save import save
from umfsite.database import is_postgresql

log = logging.getLogger("umf")

KEPT = 7
_DAY_SECONDS = 24 * 3600


def keep(kind: str) -> Path:
    """Takes a backup, and only then deletes the oldest of its kind."""
    _folder().mkdir(mode=0o700, exist_ok=True)
    path = _folder() / f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
    save(path)
    for old in _of_kind(kind)[:-KEPT]:
        old.unlink()
    # A server stopped in mid-backup leaves its draft behind.
    for draft in _folder().glob(f".{kind}-*"):
        draft.unlink()
    return path


def keep_daily() -> None:
    """Takes the day's backup if it is due. It runs hourly and after each start, as a laptop keeps no fixed hours."""
    recent = any(0 <= time.time() - path.stat().st_mtime < _DAY_SECONDS for path in _of_kind("daily"))
    if not recent and not is_postgresql():
        log.info("Backed up to %s", keep("daily"))


def _of_kind(kind: str) -> list[Path]:
    return sorted(_folder().glob(f"{kind}-*.zip"))


def _folder() -> Path:
    return settings.DATA_DIR / "backups"
