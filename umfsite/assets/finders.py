import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

from django.contrib.staticfiles.finders import BaseStorageFinder
from django.core.files.storage import FileSystemStorage

from umfsite.assets import fonts
from umfsite.folders import cache_folder, locked


def font_fingerprint() -> str:
    sources = [Path(fonts.__file__), *map(fonts.source, fonts.FACES)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


class FontFinder(BaseStorageFinder):
    """Offers `fonts/` as static files, cutting them the first time that this user needs them."""

    def __init__(self) -> None:
        root = cache_folder() / f"fonts-{font_fingerprint()}"
        root.mkdir(exist_ok=True)
        with locked(cache_folder() / "fonts.lock"):
            if not (root / "fonts").is_dir():
                with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
                    draft = Path(scratch, "fonts")
                    draft.mkdir()
                    subprocess.run([sys.executable, "-P", fonts.__file__, draft], check=True)
                    draft.rename(root / "fonts")
        super().__init__(FileSystemStorage(root))

    def check(self, **kwargs: object) -> list[object]:  # type: ignore[override]
        return []
