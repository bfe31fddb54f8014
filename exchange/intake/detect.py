"""Which importer a file is for. Its content decides, and its name only settles what the content leaves open."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import IO, Literal

import msgspec

from exchange.archive import importing
from exchange.archive.parsing import json_text
from exchange.delivery.progress import Progress
from exchange.importers import detect as lists
from exchange.importers import grids
from exchange.importers.decoding import decode
from exchange.importers.found import MAX_BYTES, Wanted
from exchange.importers.foundry.files import is_foundry
from exchange.intake import files
from exchange.intake.files import MAX_TEXT, Sent, size_of, start_of
from exchange.notebooks.readers import reader_for
from exchange.zips import is_zip, open_zip
from rules.common.refusal import Refusal, invalid
from rules.packs import yaml_text
from rules.packs.schema.pack import SECTIONS

Holds = Literal["notes", "list", "pack", "character", "campaign"]

TAKEN = (
    "This takes an Obsidian vault, a Markdown note, a Kanka export, Foundry's JSON, a spreadsheet, pictures, "
    "or a file that UMF has exported."
)
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|....ftyp(hei|hev|m[is]f1)|%PDF-", re.DOTALL)
_WORKBOOK_PARTS = ("xl/workbook.xml", "xl/workbook.bin", "content.xml")
_PACK_SECTION = re.compile(rf"""^ {{0,4}}["']?({"|".join(SECTIONS)})["']?:""", re.MULTILINE)
_GAME = re.compile(r"^manifest:", re.MULTILINE)
_MARKDOWN = re.compile(r"\A---\n|^#{1,6} \S|\[\[[^\[\]\n]{1,300}\]\]", re.MULTILINE)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_DOCUMENT = re.compile(r"\s*(<!doctype|<html|<\?xml|{\\rtf)", re.IGNORECASE)
_NOTE_ENDINGS = (".md", ".markdown", ".canvas")


class _Export(msgspec.Struct):
    kind: str = ""


def what_is(file: IO[bytes], filename: str) -> Holds:
    if not size_of(file):
        raise invalid("That file is empty.")
    start = start_of(file, 16)
    if _PICTURE.match(start):
        return "notes"
    if importing.is_export(file):
        with suppress(msgspec.DecodeError, Refusal):
            text = "{}" if is_zip(start) else decode(start_of(file, json_text.MAX_BYTES))[0]
            if msgspec.json.decode(text, type=_Export).kind == "character":
                return "character"
        return "campaign"
    files.check_size(size_of(file))
    if is_zip(start):
        with open_zip(file) as zipped:
            if "word/document.xml" in zipped:
                raise invalid("That is a Word document. Save it as Markdown or plain text, and bring that in.")
            return "list" if any(part in zipped for part in _WORKBOOK_PARTS) else "notes"
    if size_of(file) > MAX_TEXT:
        raise invalid(f"That is no ZIP, and too large to be a note. {TAKEN}")
    return _single(start_of(file, MAX_TEXT), filename.lower())


def _single(raw: bytes, name: str) -> Holds:
    if grids.is_workbook(raw):
        return "list"
    if reader_for({"file": raw}):
        return "notes"
    try:
        text = decode(raw)[0]
    except Refusal:
        raise invalid(f"That file isn't one that can be read here. {TAKEN}") from None
    if is_foundry(raw):
        return "list"
    if _GAME.search(text) and not name.endswith(_NOTE_ENDINGS):
        raise invalid("That is a whole game. Choose Run a game of your own, on the home page.")
    if _PACK_SECTION.search(text) and (name.endswith((".yaml", ".yml")) or _is_pack(raw)):
        return "pack"
    if _JSON.match(text) and not name.endswith(".canvas"):
        return "list"
    if name.endswith(_NOTE_ENDINGS):
        return "notes"
    if _DOCUMENT.match(text):
        raise invalid("That is a web page or a document. Save it as Markdown, plain text or CSV, and bring that in.")
    return "list" if name.endswith((".csv", ".tsv")) or (not _MARKDOWN.search(text) and _is_table(raw)) else "notes"


def _is_pack(raw: bytes) -> bool:
    with suppress(Refusal):
        data = yaml_text.load(raw)
        return isinstance(data, dict) and any(isinstance(data.get(section), list) for section in SECTIONS)
    return False


def _is_table(raw: bytes) -> bool:
    with suppress(Refusal):
        return len(raw) <= MAX_BYTES and list_in(raw)[1].startswith("A table")
    return False


def list_in(raw: bytes) -> tuple[Wanted, str]:
    """What a spreadsheet or a file of actors most likely holds, and its format in words."""
    likelier: tuple[Wanted, ...] = ("characters", "npcs") if is_foundry(raw) else ("npcs", "threads")
    refusals = {}
    for wanted in likelier:
        try:
            return wanted, lists.read(raw, wanted).format
        except Refusal as refusal:
            refusals[wanted] = refusal
    raise refusals["npcs"]


@contextmanager
def files_in(file: IO[bytes], filename: str, progress: Progress, *, is_folder: bool = False) -> Iterator[Sent]:
    """The files of an upload that holds notes."""
    start = start_of(file, 16)
    if is_folder:
        yield files.folder(file, progress)
    elif is_zip(start):
        with open_zip(file) as zipped:
            progress.begin("Checking the ZIP")
            zipped.verify()
            yield Sent({name: zipped.size(name) for name in zipped.names}, zipped.read, progress)
    else:
        yield files.single(file, _name_for(start, filename), progress)


def _name_for(start: bytes, filename: str) -> str:
    """A single file's name, with an ending that fits its content, since readers know a folder's files by theirs."""
    path = PurePosixPath(filename.replace("\\", "/"))
    stem = (path.stem if len(path.suffix) <= 9 and " " not in path.suffix else path.name).lstrip(".") or "Untitled"
    if _PICTURE.match(start):
        return stem + (".pdf" if start.startswith(b"%PDF") else ".png")
    return stem + (path.suffix if path.suffix.lower() in _NOTE_ENDINGS else ".md")
