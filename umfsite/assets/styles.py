"""The stylesheets that every page needs are written apart and sent as one, since each request costs a first visit."""

import re
from pathlib import Path

ALL = "css/base/all.css"
_IMPORT = re.compile(r'^@import url\("(.+)"\);', re.MULTILINE)


def parts(folder: Path) -> list[Path]:
    """The files that the one under this static folder imports, in order.

    They all lie as deep as it does, so a relative `url()` means the same in either.
    """
    sheet = folder / ALL
    return [(sheet.parent / name).resolve() for name in _IMPORT.findall(sheet.read_text(encoding="utf-8"))]


def join(folder: Path) -> None:
    (folder / ALL).write_bytes(b"\n".join(part.read_bytes() for part in parts(folder)))
