"""Static files that come from packages: the fonts and Leaflet."""

import hashlib
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.finders import BaseFinder, BaseStorageFinder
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


class LeafletFinder(BaseFinder):
    """Offers Leaflet's script, stylesheet and images as `leaflet/`, without its sources and their maps."""

    def __init__(self) -> None:
        self.storage = FileSystemStorage(str(files("xstatic.pkg.leaflet") / "data"))
        self.storage.prefix = "leaflet"  # type: ignore[attr-defined]
        self.names = ["leaflet.js", "leaflet.css", *(f"images/{name}" for name in self.storage.listdir("images")[1])]

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        found = [self.storage.path(name) for name in self.names if Path(path) == Path("leaflet", name)]
        return found[0] if found and not find_all else found

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, FileSystemStorage]]:
        return ((name, self.storage) for name in self.names)

    def check(self, **kwargs: object) -> Any:
        return []
