"""Foundry's journal entries and adventures, as Export Data saves them."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any
from urllib.parse import unquote

from campaigns.people.creation import Person
from exchange.importers.decoding import decode
from exchange.importers.found import MAX_UNPACKED, Found
from exchange.importers.foundry import packs, records
from exchange.importers.foundry.actors import Node, item_words
from exchange.importers.foundry.files import read_actor
from exchange.importers.foundry.kult.npcs import block_words
from exchange.importers.foundry.markup import link_words, parted, with_plain_links
from exchange.importers.html_text import picture_words, to_markdown
from exchange.notebooks.notebook import Files, Item, Notebook, Reader, link, picture
from rules.common.refusal import Refusal
from rules.common.sizes import MB

_FILES_TRIED = 20
_MARKDOWN = 2  # a page's `text.format`
_NO_ACCESS, _OBSERVER = 0, 2


def _exports(files: Files) -> list[str]:
    """The files that may be Foundry's JSON. A lone file's name says nothing."""
    paths = sorted(path for path in files if not path.startswith(".") and "/." not in path)
    return paths if len(files) == 1 else [path for path in paths if path.lower().endswith((".json", ".jsonl", ".db"))]


def _pack_files(files: Files) -> list[str]:
    if len(files) == 1:
        return [path for path, raw in files.items() if packs.is_pack(raw)]
    return [path for path in files if packs.is_pack_file(path) and not path.startswith(".") and "/." not in path]


def _records(raw: bytes) -> list[Node]:
    if len(raw) > MAX_UNPACKED:
        raise Refusal(f"Keep a Foundry export under {MAX_UNPACKED // MB} MB.", 413)
    text = records.unfenced(decode(raw)[0])
    return records.entries_in(text) if records.looks_like_json(text) else []


def _holds_a_journal(raw: bytes) -> bool:
    # The zeros are those of UTF-16.
    if b"{" not in raw[:1000] or not any(key in raw.replace(b"\0", b"") for key in (b'"pages"', b'"content"')):
        return False
    try:
        return any(records.is_journal(one) or (records.is_adventure(one) and one["journal"]) for one in _records(raw))
    except Refusal:
        # Reading it will say what is wrong.
        return b'"_id"' in raw and raw.lstrip().startswith((b"{", b"["))


def recognises(files: Files) -> bool:
    exports, pack_files = _exports(files), _pack_files(files)
    # A vault may keep an export among its notes.
    if len(files) > 1 and sum(path.lower().endswith(".md") for path in files) > len(exports) + len(pack_files):
        return False
    return bool(pack_files) or any(_holds_a_journal(files[path]) for path in islice(exports, _FILES_TRIED))


def read(files: Files) -> Notebook:
    reader = _Reader(files)
    pack_files = _pack_files(files)
    for path in _exports(files):
        try:
            if path not in pack_files:
                for record in _records(files[path]):
                    reader.add(record, path)
        except Refusal as refusal:
            if len(files) == 1:
                raise
            reader.book.skip(path, refusal.message)
    if pack_files and not reader.book.items:
        raise packs.use_export_data()
    for folder in dict.fromkeys(path.rpartition("/")[0] or path for path in pack_files):
        reader.book.skip(folder, f"It is a compendium pack. {packs.ADVICE}")
    return reader.finished()


class _Reader:
    """A reader that makes every item first and writes their texts last, since a link may point forward."""

    def __init__(self, files: Files) -> None:
        self.book = Notebook("A Foundry journal")
        self.pictures = {path.rpartition("/")[2]: path for path in sorted(files)}
        self.keys: set[str] = set()
        # By Foundry's id. Copying an entry keeps its pages' ids, so a page is also under "entry.page".
        self.targets: dict[str, Item] = {}
        self.pages: list[tuple[Item, Node, str]] = []

    def add(self, record: Node, path: str) -> None:
        if records.is_journal(record):
            self._entry(record, "")
        elif records.is_adventure(record):
            self._adventure(record)
        elif record["type"] and record.system:
            self._actor(record, "")
        else:
            self.book.skip(record["name"].text[:120] or path, "It is no journal entry, adventure or actor.")

    def finished(self) -> Notebook:
        for item, page, entry_id in self.pages:
            try:
                item.text = "\n\n".join(filter(None, (item.text, self._text(page, entry_id))))
            except Refusal as refusal:
                item.kind, item.reason = "left out", refusal.message
        return self.book

    def _item(self, record: Node, within: str = "", **fields: Any) -> Item:
        # Export Data leaves out a record's own id, and newer versions note it under `exportSource`.
        own_id = record["_id"].text or record["_stats"]["exportSource"]["uuid"].text.rpartition(".")[2]
        key = f"{within or 'foundry'}/{own_id or record['name'].text}"
        if key in self.keys:
            key += f"/{len(self.keys)}"
        self.keys.add(key)
        item = Item(key=key, **{"title": record["name"].text or "Untitled", **fields})
        self.book.items.append(item)
        for name in filter(None, (own_id, f"{within.rpartition('/')[2]}.{own_id}", item.title)):
            self.targets.setdefault(name, item)
        return item

    def _adventure(self, adventure: Node) -> None:
        name = adventure["name"].text
        self.book.format, self.book.name = "A Foundry adventure", self.book.name or name
        folders = {folder["_id"].text: folder for folder in adventure["folders"]}
        if adventure["description"].text or adventure["caption"].text:
            about = self._item(adventure, kind="page", folder=_part(name), text=adventure["caption"].text)
            self.pages.append((about, Node({"content": adventure["description"].raw}), ""))
        for entry in adventure["journal"]:
            self._entry(entry, _folder(entry, folders, name))
        for actor in adventure["actors"]:
            self._actor(actor, _folder(actor, folders, name))
        for item in adventure["items"]:
            reason = "It is an item, which belongs on a sheet. It can come in as a page."
            self._item(item, kind="left out", reason=reason, text=item_words(item), folder=_folder(item, folders, name))
        for part in records.ADVENTURE_PARTS:
            if part not in ("journal", "actors", "items"):
                for record in adventure[part]:
                    self.book.skip(f"{name}, {record['name'].text or part}", f"Foundry's {part} have no place here.")

    def _entry(self, entry: Node, folder: str) -> None:
        """A page is a note. An entry of several is also a folder, with a note that lists them in their order."""
        whole = self._item(entry, kind="page", folder=folder)
        entry_id = whole.key.rpartition("/")[2]
        pages = sorted(entry["pages"], key=_sort)
        if not pages:
            self.pages.append((whole, entry, entry_id))
        elif len(pages) == 1:
            self.targets.setdefault(f"{entry_id}.{pages[0]['_id'].text}", whole)
            self.targets.setdefault(pages[0]["_id"].text, whole)
            whole.text = f"## {pages[0]['name'].text}" if pages[0]["name"].text not in ("", whole.title) else ""
            self._page(whole, pages[0], entry, entry_id)
        else:
            whole.folder = "/".join(filter(None, (folder, _part(whole.title))))
            items = [self._item(page, whole.key, kind="page", folder=whole.folder) for page in pages]
            for item, page in zip(items, pages, strict=True):
                self._page(item, page, entry, entry_id)
            whole.text = "\n".join(f"1. {link(item.key, '' if item.private else item.title)}" for item in items)

    def _page(self, item: Item, page: Node, entry: Node, entry_id: str) -> None:
        # Everything arrives secret. This is a page that was kept from those who could read the rest.
        item.private = (
            page["ownership"]["default"].number == _NO_ACCESS
            and (entry["ownership"]["default"].number or 0) >= _OBSERVER
        )
        self.pages.append((item, page, entry_id))
        if not (source := page["src"].text):
            return
        if source.startswith(("http://", "https://")):
            item.text = f"{item.text}\n\n{picture_words({'src': source, 'alt': item.title})}".strip()
        elif path := self._file(source):
            item.kind, item.portrait = "handout", path
        else:
            reason = f"An export names the file {unquote(source)[-120:]}, but doesn't hold it."
            if page["image"]["caption"].text or page["text"]["content"].text:
                self.book.skip(item.title, reason)
            else:
                item.kind, item.reason = "left out", reason

    def _file(self, source: str) -> str:
        """The path of a file that the GM has put beside the export."""
        return self.pictures.get(unquote(source).rpartition("/")[2], "")

    def _text(self, page: Node, entry_id: str) -> str:
        def linked(target: str, label: str) -> str:
            *above, last = target.partition("#")[0].split(".")
            entry = above[-2] if len(above) > 1 and above[-2] else entry_id
            item = self.targets.get(f"{entry}.{last}") or self.targets.get(last)
            return link(item.key, label) if item else link_words(target, label)

        markdown, html = page["text"]["markdown"].raw, page["text"]["content"].raw or page["content"].raw
        if page["text"]["format"].number == _MARKDOWN and isinstance(markdown, str) and not parted(markdown)[1]:
            return with_plain_links(markdown, linked)
        html = html or markdown
        text = to_markdown(with_plain_links(html, linked), self._picture) if isinstance(html, str) else ""
        image = self._picture({"src": page["img"].text}) if page["img"].text else ""
        return "\n\n".join(filter(None, (image, text, page["image"]["caption"].text)))

    def _picture(self, image: Mapping[str, str]) -> str:
        if path := self._file(image.get("src", "")):
            return picture(path, image.get("alt", ""))
        if not image.get("src", "").startswith(("http://", "https://")):
            self.book.removed["pictures that the export doesn't hold"] += 1
        return picture_words(image)

    def _actor(self, actor: Node, folder: str) -> None:
        found, face = Found(), self._file(actor["img"].text)
        name = actor["name"].text[:120] or "An actor"
        read_actor(actor, name, "npcs", found, {})
        is_players = actor.kind in ("pc", "character")
        for where, reason in found.skipped:
            if not found.people or not (is_players or (face and where.endswith(", picture"))):
                self.book.skip(where, reason)
        for person, _ in found.people:
            tags = [tag for tag in person.given.get("tags", "").split(", ") if tag]
            text = "\n\n".join(filter(None, (person.given.get("notes"), block_words(person))))
            item = self._item(actor, kind="person", folder=folder, tags=tags, portrait=face, text=text)
            item.profile = _profile(person)
            if is_players:
                item.kind = "left out"
                item.reason = "It is a player's character. For its sheet, give this file to Import a character."


def _profile(person: Person) -> dict[str, str | int]:
    health = {"hp": person.hp.value, "hp_max": person.hp.max} if person.hp else {}
    fields = {name: value for name, value in person.given.items() if name not in ("notes", "tags", "block")}
    return {name: value for name, value in (fields | health).items() if value is not None}


def _sort(page: Node) -> float:
    return float(page["sort"].text) if re.fullmatch(r"-?\d+(\.\d+)?", page["sort"].text) else 0


def _part(name: str) -> str:
    return name.replace("/", "-")


def _folder(record: Node, folders: Mapping[str, Node], adventure: str) -> str:
    chain: list[Node] = []
    # Foundry nests four deep, and a damaged file may go round in a circle.
    while len(chain) < 8 and (record := folders.get(record["folder"].text, Node(None))) and record not in chain:
        chain.insert(0, record)
    names = [folder["name"].text for folder in chain]
    return "/".join(map(_part, filter(None, names if names[:1] == [adventure] else [adventure, *names])))


FOUNDRY = Reader(recognises, read)
