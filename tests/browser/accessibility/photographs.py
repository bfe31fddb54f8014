"""Screenshots of a sweep, to look through. Run this module to join a folder of them into contact sheets."""

import os
import re
import sys
from pathlib import Path

from PIL import Image, ImageDraw

from tests.browser.accessibility.audit import settled

SHOTS = {"desktop": (1280, 720), "phone": (360, 900)}
# The columns and rows of a sheet, and how much each screenshot shrinks.
SHEETS = {"desktop": (3, 3, 0.5), "phone": (6, 2, 0.75)}
THEMES = ("dark", "light")
CAPTION = 14


def photograph(page, sweep, number, title):
    """One size in each theme. They swap from one screen to the next, so a sweep shows all four at half the cost."""
    if not (folder := os.environ.get("SCREENSHOTS")):
        return
    name = re.sub(r"\W+", "-", re.sub(r"/c/\w+", "", title))[:70]
    for turn, (size, (width, height)) in enumerate(SHOTS.items()):
        page.set_viewport_size({"width": width, "height": height})
        settled(page)
        page.evaluate("(theme) => (document.documentElement.dataset.theme = theme)", THEMES[(number + turn) % 2])
        page.screenshot(path=Path(folder, sweep, size, f"{number:03}-{name}.jpg"), quality=80, caret="initial")
    page.evaluate("delete document.documentElement.dataset.theme")


def join(folder):
    """Writes desktop-00.png, phone-00.png and so on into one sweep's folder."""
    for size, (columns, rows, scale) in SHEETS.items():
        files = sorted((folder / size).glob("*.jpg"))
        width, height = (int(side * scale) for side in SHOTS[size])
        for number, start in enumerate(range(0, len(files), columns * rows)):
            sheet = Image.new("RGB", (columns * (width + 4), rows * (height + CAPTION)), "grey")
            for at, file in enumerate(files[start : start + columns * rows]):
                left, top = at % columns * (width + 4), at // columns * (height + CAPTION)
                with Image.open(file) as shot:
                    sheet.paste(shot.resize((width, height)), (left, top + CAPTION))
                ImageDraw.Draw(sheet).text((left + 2, top + 1), file.stem[: width // 6], "white")
            sheet.save(folder / f"{size}-{number:02}.png", compress_level=1)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        join(Path(argument))
