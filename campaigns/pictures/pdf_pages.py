"""Drawing a PDF's pages. Their text isn't kept, since it would include whatever the GM has blacked out."""

from collections.abc import Iterator
from pathlib import Path

import pypdfium2
from PIL import Image

from campaigns.pictures.limits import LONGEST_SIDE, MAX_PAGES, Fault, Unusable

PAGE_SIDE = 2048
# A single large sheet is usually a map, and is drawn at 200 dots an inch if that gives more.
_SHEET_SCALE = 200 / 72


def drawn_pages(path: Path) -> Iterator[Image.Image]:
    try:
        with pypdfium2.PdfDocument(path) as document:
            # Without this, what was typed into a form is left out.
            document.init_forms()
            if len(document) > MAX_PAGES:
                raise Unusable(Fault.TOO_MANY_PAGES)
            for page in document:
                longest = max(page.get_size())
                side = max(PAGE_SIDE, min(LONGEST_SIDE, longest * _SHEET_SCALE)) if len(document) == 1 else PAGE_SIDE
                # The size is rounded up, and must not pass the side.
                yield page.render(scale=(side - 0.01) / longest).to_pil()
                page.close()
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        raise Unusable(Fault.LOCKED if is_locked else Fault.DAMAGED) from None
