"""Rows and cells, from delimited text or a workbook."""

import csv
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from campaigns.jobs.child_process import run_bounded
from exchange.importers.decoding import tidy
from exchange.importers.found import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED, too_many_rows
from exchange.importers.foundry import packs
from rules.common.refusal import Refusal, invalid
from rules.common.sizes import MB

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
# How far down a header may stand.
PREAMBLE = 20
HEAD = MB
# A spreadsheet would run a cell that starts so. We write an apostrophe before it, and take one off again.
FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The program's own word for it, and Python's for a panic in calamine.
_UNREADABLE = (4, 1)
_MAX_PARTS, _MAX_CELLS, _SECONDS = 2000, 2_000_000, 15
_MEMORY, _ADDRESS_SPACE, _MAX_JSON = 256 * MB, 512 * MB, 30 * MB
_RULE = re.compile(r":?-+:?")

csv.field_size_limit(MAX_BYTES)


class Row(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    name: str
    visible: bool
    rows: list[Row]


def head(text: str, delimiter: str) -> list[list[str]]:
    """The first rows as they stand, to judge a delimiter by."""
    rows = csv.reader(io.StringIO(text[:HEAD]), delimiter=delimiter)
    return [row[: MAX_COLUMNS + 1] for row in islice((row for row in rows if "".join(row).strip()), PREAMBLE)]


def delimited(text: str, delimiter: str) -> list[Row]:
    # An open quotation mark would swallow every row after it, this last one too.
    end = "\x00"
    rows = filled(csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=delimiter, skipinitialspace=True))
    if (last := rows.pop()).cells != [end]:
        raise invalid(f"Row {last.number} opens a quotation mark and never closes it.")
    return rows


def filled(rows: Iterable[list[str]]) -> list[Row]:
    found = list(islice(_filled(rows), MAX_ROWS + PREAMBLE + 2))
    if len(found) > MAX_ROWS + PREAMBLE + 1:
        raise too_many_rows()
    return found


def _filled(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        if not any(row):
            continue
        if "".join(row[MAX_COLUMNS:]).strip():
            raise too_many_rows()
        cells = [cell and _cell(cell) for cell in row[:MAX_COLUMNS]]
        if not all(_RULE.fullmatch(cell) for cell in cells if cell):
            yield Row(number, cells)


def _cell(text: str) -> str:
    text = tidy(text).strip()
    if kept := re.fullmatch(r'="([^"]*)"', text):
        # Excel's way to keep a number as text.
        return kept[1]
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def workbook(raw: bytes) -> list[Sheet]:
    if raw.startswith(_ZIP):
        _check_packing(raw)
    program = Path(__file__).with_name("unpack_workbook.py")
    command = [sys.executable, "-P", str(program), str(_MAX_CELLS), str(_MAX_JSON), str(_ADDRESS_SPACE)]
    status, output = run_bounded(command, raw, seconds=_SECONDS, memory=_MEMORY)
    if status in _UNREADABLE:
        raise _no_workbook()
    if status != 0:
        raise _too_big()
    return [Sheet(name, visible, filled(rows)) for name, visible, rows in json.loads(output)]


def _check_packing(raw: bytes) -> None:
    try:
        parts = zipfile.ZipFile(io.BytesIO(raw)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise _no_workbook() from None
    if any(packs.is_pack_file(part.filename) for part in parts):
        raise packs.use_export_data()
    if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise _too_big()


def _no_workbook() -> Refusal:
    return invalid("That doesn't open as a spreadsheet. It may be damaged, locked with a password, or a plain zip.")


def _too_big() -> Refusal:
    limits = f"{MAX_UNPACKED // MB} MB, {_MAX_JSON // MB} MB of text or {_MAX_CELLS:,} cells"
    return Refusal(f"That spreadsheet unpacks to more than {limits}. Copy just the list to a new one.", 413)
