"""Any file in. Its content decides how it is read, never its name."""

import re

from exchange.importers import grids
from exchange.importers.decoding import decode
from exchange.importers.found import Found, Wanted, check_size, too_many_rows
from exchange.importers.foundry import files, packs, records
from exchange.importers.headers import PEOPLE, THREADS, Headings, find_header, is_heading
from exchange.importers.lists import BULLET, NAME_ENDS, read_list
from exchange.importers.tables import read_table
from rules.common.refusal import Refusal, invalid
from rules.common.words import listed

# Excel's last row. It may save them all, empty.
_MAX_LINES = 1_048_576
_NOUNS = {"npcs": "NPCs", "threads": "threads", "characters": "characters"}
_PROPERTIES = re.compile(r"\s*---[ \t]*\n[^\s:|,][^\n:|,]{0,60}:(?s:.*?)\n---[ \t]*(\n|$)")
# A line of TOML or INI, or of YAML that nests or begins a record.
_SETTING = re.compile(r"\[{1,2}[\w.\"' -]+\]{1,2}|[\w.\"-]+ ?= ?\S.*")
_YAML = re.compile(r"(?: {2,}|- )?[a-z][\w-]*:(?: .*)?")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


def read(raw: bytes, wanted: Wanted, encoding: str = "") -> Found:
    """What the file holds. Without an `encoding`, a text's is guessed."""
    check_size(len(raw))
    if packs.is_pack(raw):
        raise packs.use_export_data()
    found = Found()
    if not grids.is_workbook(raw):
        text, found.encoding = decode(raw, encoding)
        _read_text(text, wanted, found)
    elif wanted != "characters":
        _read_workbook(raw, wanted, found)
    if not found.count:
        why = "".join(f" {where}: {reason}" for where, reason in found.skipped[:3])
        hint = " They come from the JSON that Foundry's Export Data saves." if wanted == "characters" else ""
        raise invalid(f"There are no {_NOUNS[wanted]} in that.{why or hint}")
    return found


def _read_text(text: str, wanted: Wanted, found: Found) -> None:
    text = records.unfenced(text)
    if records.looks_like_json(text):
        files.read_actors(text, wanted, found)
    elif re.match(r"\s*(<[?!a-zA-Z][^>]*>\s*<|%PDF|{\\rtf)", text[:2000]):
        raise invalid("That is a web page or a document. Save the list as CSV or xlsx, or paste it.")
    elif properties := _PROPERTIES.match(text[:20_000]):
        if not _is_only_a_list(properties[0], body := text[properties.end() :]):
            raise invalid("That is a Markdown note, and no list. Drop it on Bring in your notes.")
        if wanted != "characters":
            found.skip("The note's properties", "They are no part of its list.")
            # Blank lines in their place keep the rows' numbers.
            _read_lines("\n" * properties[0].count("\n") + body, wanted, found)
    elif _is_settings(text):
        raise invalid("That is a file of settings, such as TOML or YAML. Save the list as CSV or xlsx, or paste it.")
    elif wanted != "characters":
        # Excel's hint at the delimiter is no row.
        _read_lines(re.sub(r'(?i)\A"?sep=."?[,;]*\n', "", text), wanted, found)


def _is_only_a_list(properties: str, body: str) -> bool:
    """Whether a note is just a table or bullets. Under several properties, bullets more likely describe one person."""
    lines = [line.strip() for line in body[:5000].split("\n") if line.strip() and not line.startswith("#")]
    is_bullets = properties.strip().count("\n") == 2 and all(BULLET.match(line) for line in lines)
    return bool(lines) and (is_bullets or all(line.startswith("|") for line in lines))


def _is_settings(text: str) -> bool:
    lines = [line.rstrip() for line in text[:5000].split("\n") if line.strip() and not line.startswith("#")]
    toml = [line for line in lines if _SETTING.fullmatch(line.strip())]
    yaml = [line for line in lines if _YAML.fullmatch(line)]
    # A list may well say "Ada = the mayor" or "ada: the mayor", but it has no sections, quoted values or nesting.
    if 2 * len(toml) > len(lines) and any(line.startswith("[") or line.endswith('"') for line in toml):
        return any("=" in line for line in toml)
    nests = len({line.startswith(" ") for line in yaml}) > 1
    return 2 * len(yaml) > len(lines) and (nests or any(line.startswith(("name:", "- name:")) for line in yaml))


def _read_lines(text: str, wanted: Wanted, found: Found) -> None:
    if text.count("\n") > _MAX_LINES:
        raise too_many_rows()
    headings = _headings(wanted)
    heads = {delimiter: grids.head(text, delimiter) for delimiter in grids.DELIMITERS}
    headers = {delimiter: header for delimiter, rows in heads.items() if (header := find_header(rows, headings))}
    delimiter = max(headers, key=lambda one: headers[one][1], default=None)
    if delimiter and headers[delimiter][1] > 2:
        found.format = f"A table with {grids.DELIMITERS[delimiter]}"
        _read_rows(grids.delimited(text, delimiter), wanted, found)
        return
    for delimiter, rows in heads.items():
        if _is_table(grids.head(_THOUSANDS.sub("", text[: grids.HEAD]), delimiter), delimiter, wanted):
            raise _no_header(wanted, rows[0])
    found.format = "A list"
    _read_rows(grids.filled([line and _unquoted(line)] for line in text.split("\n")), wanted, found)


def _unquoted(line: str) -> str:
    """The line without the quotes that a spreadsheet of one column puts round a cell with a comma."""
    quoted = re.fullmatch(r'"((?:[^"]|"")*+)"', line.strip())
    return quoted[1].replace('""', '"') if quoted else line


def _is_table(rows: list[list[str]], delimiter: str, wanted: Wanted) -> bool:
    """Whether the delimiter parts cells. In a sentence, a space would follow the comma."""
    wide = [row for row in rows if not BULLET.match(row[0]) and sum(bool(cell.strip()) for cell in row) > 1]
    tight = [row for row in wide if delimiter in "\t|" or any(cell[:1].strip() for cell in row[1:])]
    even = len(wide) == len(rows) > 1 and len({len(row) for row in wide}) == 1 and len(wide[0]) > 2
    # Threads are sentences, and so is what follows a name's colon or dash.
    prose = wanted == "threads" or all(NAME_ENDS.search(row[0]) for row in wide)
    return (even and not prose) or len(tight) * 2 > len(rows)


def _read_workbook(raw: bytes, wanted: Wanted, found: Found) -> None:
    def likelihood(sheet: grids.Sheet) -> tuple[bool, bool, int]:
        header = find_header([row.cells for row in sheet.rows], _headings(wanted))
        return sheet.visible, wanted[:-1] in sheet.name.casefold(), header[1] if header else 0

    if sheets := [sheet for sheet in grids.workbook(raw) if sheet.rows]:
        best = max(sheets, key=likelihood)
        found.format = f"The sheet “{best.name}”"
        _read_rows(best.rows, wanted, found)
        for sheet in sheets:
            if sheet is not best:
                found.skip(f"The sheet “{sheet.name}”", "One sheet is read at a time.")


def _read_rows(rows: list[grids.Row], wanted: Wanted, found: Found) -> None:
    header = find_header([row.cells for row in rows], _headings(wanted))
    wide = any(sum(map(bool, row.cells)) > 1 for row in rows)
    if not header and (wide or (rows and is_heading("".join(rows[0].cells), _headings(wanted)))):
        raise _no_header(wanted, rows[0].cells)
    # Far down a plain list, a word like "Who" is somebody's name.
    start = header[0] if header and (header[1] > 2 or wide or header[0] < 3) else None
    for row in rows[: start or 0]:
        found.skip(f"Row {row.number}", "It is above the header.")
    if start is not None and header and (wide or header[1] > 2):
        read_table(rows[start:], _headings(wanted), found)
    else:
        read_list(rows if start is None else rows[start + 1 :], wanted, found)


def _headings(wanted: Wanted) -> Headings:
    return THREADS if wanted == "threads" else PEOPLE


def _no_header(wanted: Wanted, first_row: list[str]) -> Refusal:
    title = "Thread" if wanted == "threads" else "Name"
    cells = listed([f"“{cell.strip()[:30]}”" for cell in first_row if cell.strip()][:8])
    return invalid(
        f"That looks like a table, but no column is headed “{title}”. Its first row has {cells}. "
        f"If those are headings, rename one to {title}. If not, add a header row."
    )
