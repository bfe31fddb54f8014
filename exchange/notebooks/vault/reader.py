"""From a vault's files to a notebook."""

import posixpath
import unicodedata
from collections.abc import Iterator

from pydantic import BaseModel, ValidationError

from exchange.notebooks.notebook import MARK, Files, Item, Notebook, Reader, ref
from exchange.notebooks.vault import facts, own_export
from exchange.notebooks.vault.canvas import canvas_as_markdown
from exchange.notebooks.vault.kinds import kind_named, plain_name
from exchange.notebooks.vault.links import Links
from exchange.notebooks.vault.notes import Note
from exchange.notebooks.vault.paths import CANVAS, NOTES, PDF, Index, ends, is_hidden, stem
from exchange.notebooks.vault.properties import split_properties
from exchange.notebooks.writing import paragraphs, storable
from rules.common.refusal import Refusal
from rules.common.sizes import MB

MAX_NOTE_BYTES = 5 * MB
_TEMPLATE_SETTINGS = (".obsidian/templates.json", ".obsidian/plugins/templater-obsidian/data.json")


class _TemplateSettings(BaseModel):
    folder: str = ""
    templates_folder: str = ""


def recognises(files: Files) -> bool:
    return any(ends(path, *NOTES, CANVAS) and not is_hidden(path) for path in files)


def read(files: Files) -> Notebook:
    return _Vault(files).read()


VAULT = Reader(recognises, read)


class _Vault:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.paths = sorted(path for path in files if not is_hidden(path))
        self.root = _root(self.paths)
        self.index = Index(self.paths, self.root)
        is_one_note = len(self.paths) == 1
        self.notebook = Notebook("A Markdown note" if is_one_note else "An Obsidian vault", self.root.rstrip("/"))
        self.notes: dict[str, Note] = {}

    def read(self) -> Notebook:
        for path in self.paths:
            if note := self._open(path):
                self.notes[path] = note
        self._describe()
        items = {path: note.item for path, note in self.notes.items()}
        links = {path: Links(self.index, path, items, note.is_ours) for path, note in self.notes.items()}
        for path, note in self.notes.items():
            if note.item.kind != "left out":
                (own_export.relate if note.is_ours else facts.relate)(note, links[path], self.notes)
        self._write_all(links)
        self._read_texts()
        self.notebook.items = list(items.values())
        return self.notebook

    def _open(self, path: str) -> Note | None:
        key = unicodedata.normalize("NFC", path.removeprefix(self.root))
        item = Item(key, "page", stem(path), folder=posixpath.dirname(key))
        if ends(path, PDF):
            item.kind, item.portrait = "handout", path
            return Note(path, item, *split_properties(""))
        if not ends(path, *NOTES, CANVAS):
            return None
        try:
            properties, body = split_properties(self._text(path))
        except Refusal as refusal:
            self.notebook.skip(path, refusal.message)
            return None
        if properties.get("excalidrawplugin"):
            self.notebook.skip(path, "It is an Excalidraw drawing. Export it as a PNG, and bring that in.")
            return None
        if properties.is_malformed:
            self.notebook.skip(path, "Its properties aren't YAML that can be read, so they are kept as words.")
        return Note(path, item, properties, body)

    def _text(self, path: str) -> str:
        raw = self.files[path]
        if len(raw) > MAX_NOTE_BYTES:
            raise Refusal(f"It is over {MAX_NOTE_BYTES // MB} MB. Split it into smaller notes.")
        try:
            # Obsidian writes nothing else, and a guess gets some real notes wrong.
            text = raw.decode().replace("\ufeff", "")
            return storable(canvas_as_markdown(text) if ends(path, CANVAS) else text)
        except UnicodeDecodeError as error:
            line = raw.count(b"\n", 0, error.start) + 1
            raise Refusal(f"Line {line} isn't UTF-8 text. Save the note as UTF-8, and bring it again.") from None
        except ValidationError:
            raise Refusal("It isn't a canvas that can be read.") from None

    def _describe(self) -> None:
        templates = tuple(self._template_folders())
        own_export.mark_ours(self.notes.values())
        for path, note in self.notes.items():
            item = note.item
            if ends(path, *NOTES):
                (own_export.describe if note.is_ours else facts.describe)(note)
            is_template = any(plain_name(name) in ("template", "templates") for name in item.folder.split("/"))
            if (is_template or item.key.startswith(templates)) and not note.is_ours:
                item.kind, item.reason, note.has_kind = "left out", "It is a template.", True
                self.index.put_last(path)
            else:
                self.index.add_names(path, (item.title, *item.aliases, stem(path)))

    def _template_folders(self) -> Iterator[str]:
        for name in _TEMPLATE_SETTINGS:
            try:
                settings = _TemplateSettings.model_validate_json(self.files.get(self.root + name, b"{}"))
            except ValidationError:
                continue
            if folder := (settings.folder or settings.templates_folder).strip("/"):
                yield f"{folder}/"

    def _write_all(self, links: dict[str, Links]) -> None:
        """Write the texts. A template that a note links to comes as a page, or that link would break."""
        templates = [note for note in self.notes.values() if note.item.kind == "left out"]
        for note in self.notes.values():
            if note.item.kind != "left out":
                self._write(note, links[note.path])
        linked = {mark["ref"] for note in self.notes.values() for mark in MARK.finditer(note.item.text)}
        for note in templates:
            if ref(note.item.key) in linked:
                note.item.kind, note.item.reason = "page", ""
            self._write(note, links[note.path])

    def _write(self, note: Note, links: Links) -> None:
        is_brought = note.item.kind != "left out"
        removed = self.notebook.removed if is_brought else self.notebook.removed.copy()
        body, words = (note.converted(text, links, removed) for text in (note.body, facts.as_words(note.properties)))
        note.item.text = paragraphs(body, words)
        for name in dict.fromkeys(links.missing_pictures if is_brought else ()):
            self.notebook.skip(f"{note.path}: {name}", "The note shows this picture, but it isn't among the files.")

    def _read_texts(self) -> None:
        keys = {ref(path): path for path in self.paths} | {ref(n.item.key): n.item.key for n in self.notes.values()}
        kinds = {note.item.key: note.item.kind for note in self.notes.values()}
        for note in (note for note in self.notes.values() if not note.is_ours):
            if note.item.kind in facts.SUBJECTS:
                facts.read_text(note.item, keys, kinds)
            if note.item.kind == "place" and not note.item.home:
                note.item.home = self._place_of_folder(note)

    def _place_of_folder(self, note: Note) -> str:
        """The key of the place that the nearest of a note's folders is named after."""
        for name in reversed(note.item.folder.split("/")):
            other = self.notes.get(self.index.find(name, note.path)) if name else None
            if other and other is not note and other.item.kind == "place":
                return other.item.key
        return ""


def _root(paths: list[str]) -> str:
    """The folder that all of the vault is in, if any. Keys leave it out, since its name may change between copies."""
    top, slash, _ = paths[0].partition("/")
    is_root = slash and not kind_named(top) and all(path.startswith(top + slash) for path in paths)
    return top + slash if is_root else ""
