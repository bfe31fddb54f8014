"""Where the server keeps its files. Settings import this, so it doesn't use them."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import platformdirs
from django.core.files import locks
from django.core.management.base import CommandError

KEY_FILE = "secret_key"


def data_folder() -> Path:
    return Path(os.environ.get("UMF_DATA_DIR") or platformdirs.user_data_dir("umf")).expanduser().resolve()


def prepare_data_folder() -> None:
    folder = data_folder()
    try:
        _make_writable(folder)
        if not secret_key():
            with locked(folder / "start.lock"):
                if not secret_key():
                    store_secret_key(secrets.token_urlsafe(50))
    except OSError as error:
        raise CommandError(
            f"Can't write to the data folder {folder} ({error.strerror}). Set UMF_DATA_DIR to another."
        ) from error


def secret_key() -> str:
    try:
        return os.environ.get("UMF_SECRET_KEY") or (data_folder() / KEY_FILE).read_text(encoding="utf-8").strip()
    except OSError:
        return ""


def store_secret_key(key: str) -> None:
    with replacing(data_folder() / KEY_FILE) as draft:
        draft.write_text(key, encoding="utf-8")


@cache
def cache_folder() -> Path:
    """The folder for what is slow to derive and safe to delete. Data folders share it."""
    try:
        return _make_writable(Path(platformdirs.user_cache_dir("umf")))
    except OSError:
        return _make_writable(data_folder() / "cache")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A private draft that takes the place of `path` only once it is whole and on the disk."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path, wait: bool = True) -> Iterator[bool]:
    """Whether this process now has the lock. The system releases it if the process dies."""
    with path.open("a") as file:
        yield locks.lock(file, locks.LOCK_EX if wait else locks.LOCK_EX | locks.LOCK_NB)


def _make_writable(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    return folder
