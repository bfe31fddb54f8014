"""A program: it turns the file `sent` in a folder into WebPs beside it, each named PAGE-WIDTH-HEIGHT.webp.

A small file can ask a decoder for any amount of memory or time, and PDFium isn't safe among threads. Here they can end
only this process. The height in every name is that of the page at its largest.
"""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image

from campaigns.pictures.encoding import as_webp, cleaned, opened, smaller_sizes
from campaigns.pictures.limits import KEPT, PDF, Unusable, holds_only_pixels


def convert(folder: Path, kind: str, side: int) -> None:
    for number, page in enumerate(_pages(folder / "sent", kind, side), 1):
        # Encoding it afresh would blur it a little at every move. The smaller sizes are always our own work.
        whole = _as_sent(folder / "sent", page) if kind == KEPT else None
        for width, webp in [(page.width, whole or as_webp(page)), *smaller_sizes(page)]:
            (folder / f"{number}-{width}-{page.height}.webp").write_bytes(webp)


def _as_sent(path: Path, page: Image.Image) -> bytes | None:
    if not holds_only_pixels(data := path.read_bytes()):
        return None
    with opened(BytesIO(data)) as sent:
        return data if (sent.size, sent.has_transparency_data) == (page.size, page.has_transparency_data) else None


def _pages(path: Path, kind: str, side: int) -> Iterator[Image.Image]:
    if kind == PDF:
        # The server converts small pictures itself, and must not load PDFium for them.
        from campaigns.pictures.pdf_pages import drawn_pages

        yield from drawn_pages(path)
    else:
        with path.open("rb") as file:
            yield cleaned(file, side)


if __name__ == "__main__":
    try:
        convert(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
    except Unusable as error:
        sys.stdout.write(error.detail)
        sys.exit(error.fault)
