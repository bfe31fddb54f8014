"""A vault's files, and which of them a link means."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from rules.common.link_syntax import key_of

NOTES = (".md", ".markdown")
CANVAS, PDF = ".canvas", ".pdf"
PICTURES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".svg", ".bmp", ".avif", ".heic")


def ends(path: str, *endings: str) -> bool:
    return path.lower().endswith(endings)


def is_hidden(path: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.split("/"))


def stem(path: str) -> str:
    return unicodedata.normalize("NFC", PurePosixPath(path).stem)


def _folded(path: str) -> str:
    """A path as links are compared: in one case and one form, and without a note's ending."""
    path = unicodedata.normalize("NFC", path).casefold().replace("\\", "/").replace("\xa0", " ").strip()
    return path.rpartition(".")[0].rstrip() if ends(path, *NOTES) else path


class Index:
    """Finds files as Obsidian does, and failing that by the last part of a path, an alias or a looser spelling."""

    def __init__(self, paths: Iterable[str], root: str) -> None:
        self._root = _folded(root)
        self._paths: dict[str, str] = {}
        # Every tail of a path, so that a link takes one look however many files share a name.
        self._tails: dict[str, list[str]] = defaultdict(list)
        self._names: dict[str, str] = {}
        for path in sorted(paths, key=lambda path: (path.count("/"), path)):
            parts = _folded(path).split("/")
            self._paths.setdefault("/".join(parts), path)
            for start in range(max(0, len(parts) - 20), len(parts)):
                self._tails["/".join(parts[start:])].append(path)
        self._last: set[str] = set()

    def add_names(self, path: str, names: Iterable[str]) -> None:
        for name in names:
            self._names.setdefault(key_of(name), path)

    def put_last(self, path: str) -> None:
        """Let any namesake take the links that could mean this file, which is being left out."""
        self._last.add(path)

    def find(self, target: str, source: str) -> str:
        """The path of the file that a link in the note at `source` means, or an empty one."""
        wanted = _folded(target)
        beside = posixpath.normpath(posixpath.join(_folded(posixpath.dirname(source)), wanted))
        from_root = self._root + wanted.lstrip("/")
        for whole in (beside, from_root) if wanted.startswith(".") else (from_root, beside):
            if whole in self._paths:
                return self._paths[whole]
        last = wanted.rpartition("/")[2]
        if found := self._tails.get(wanted) or self._tails.get(last):
            return next((path for path in found if path not in self._last), found[0])
        return self._names.get(key_of(wanted)) or self._names.get(key_of(last), "")
