"""Collecting static files at start-up, if their sources have changed."""

import hashlib
import shutil
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command

from umfsite.assets.finders import font_fingerprint
from umfsite.folders import locked

# Parts of the libraries that no page loads.
_UNUSED = ["*.map", "redoc*", "htmax-*", "*-2.js", "*-2.min.js", "*-4.js"]


def collect_if_changed() -> None:
    """Hash and compress the static files into the data folder, unless it already has these."""
    stamp, fingerprint = settings.DATA_DIR / "static.stamp", _fingerprint()
    root = Path(str(settings.STATIC_ROOT))
    with locked(settings.DATA_DIR / "start.lock"):
        if root.is_dir() and stamp.is_file() and stamp.read_text() == fingerprint:
            return
        stamp.unlink(missing_ok=True)
        shutil.rmtree(root, ignore_errors=True)
        call_command("collectstatic", interactive=False, ignore_patterns=_UNUSED, verbosity=0)
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    folders = [*settings.STATICFILES_DIRS, *(Path(app.path, "static") for app in apps.get_app_configs())]
    files = [path for folder in folders for path in folder.rglob("*")] + list(Path(__file__).parent.glob("*.py"))
    facts = [(str(path), (stat := path.stat()).st_size, stat.st_mtime_ns) for path in sorted(files)]
    return hashlib.sha256(repr((facts, font_fingerprint())).encode()).hexdigest()
