"""NPCs and threads from a plain list, one a line."""

import re

from exchange.importers.found import MAX_ROWS, Found, FoundThread, Wanted, too_many_rows
from exchange.importers.grids import Row

BULLET = re.compile(r"(?:[-*+–—]\s|[•◦▪‣·]|\d{1,4}[.)]\s)\s*(?:\[(?P<box>[ xX])\]\s*)?")
NAME_ENDS = re.compile(r"\s[-–—]\s|—|:\s")


def read_list(rows: list[Row], wanted: Wanted, found: Found) -> None:
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    lines = [(f"Line {row.number}", "".join(row.cells)) for row in rows]
    titled = len(lines) > 1 and all(BULLET.match(text) for _, text in lines[1:]) and lines[0][1][-1] not in ".?!"
    for place, (where, text) in enumerate(lines):
        bullet = BULLET.match(text)
        if re.match(r"#+\s", text) or (not bullet and (text.endswith(":") or (titled and not place))):
            found.skip(where, f"“{text[:40]}” looks like a heading.")
            continue
        text = text[bullet.end() :] if bullet else text
        if wanted == "threads":
            found.add_thread(where, FoundThread(text, used_up=bool(bullet and (bullet["box"] or "").strip())))
        else:
            name, *look = NAME_ENDS.split(text.replace("**", ""), maxsplit=1)
            found.add_person(where, {"name": " ".join(name.split()), "look": "".join(look)})
