"""Reading an upload's notes and pictures, and accounting for every file that it holds."""

import posixpath
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from django.utils.text import capfirst

from campaigns.models import Campaign
from campaigns.notes.folders import MAX_DEPTH
from campaigns.pictures.intake import take_pages
from campaigns.pictures.limits import MAX_BYTES as MAX_PICTURE
from campaigns.quota import check_room
from exchange.archive.zipped.format import HEAD
from exchange.delivery.progress import Progress
from exchange.intake.detect import TAKEN
from exchange.intake.files import MAX_TEXT, Sent, TooMuchText
from exchange.notebooks.notebook import MARK, Item, Notebook, Skipped, is_picture, ref
from exchange.notebooks.readers import reader_for
from exchange.notebooks.vault.paths import PICTURES
from rules.common.refusal import Refusal, invalid
from rules.common.sizes import size_text

_PICTURES = (*PICTURES, ".pdf")
_FOLDER_LENGTH = 500


def read_notes(
    files: Sent,
    campaign: Campaign | None,
    progress: Progress,
    converted: Mapping[str, list[str]] | None = None,
    remember: Callable[[str, list[str]], object] | None = None,
) -> tuple[Notebook, dict[str, list[str]]]:
    """The notebook, and the ids of the pages of each file that it shows. One that can't be shown has none.

    `converted` has the pages that are stored already, and `remember` is told of new ones, each by the file's ref.
    """
    notebook = _read(files, progress)
    shown = _shown(notebook, files)
    _add_loose_files(notebook, files, shown)
    pictures = {path: (converted or {}).get(ref(path), []) for path in files if path in shown}
    waiting = [path for path, pages in pictures.items() if not pages]
    check_room(campaign, sum(min(files.sizes[path], MAX_PICTURE) for path in waiting))
    for path in progress.through("Preparing the pictures", waiting):
        try:
            pictures[path] = [page.id for page in take_pages(files.picture(path), None)]
        except Refusal as refusal:
            notebook.skip(path, refusal.message)
        else:
            if remember:
                remember(ref(path), pictures[path])
    lost = [one for one in notebook.items if one.kind == "handout" and not (one.text or pictures.get(one.portrait))]
    for item in (one for one in lost if one.portrait):
        item.kind, item.reason = "left out", "Its file can't be shown."
    if len(notebook.items) == sum(bool(one.portrait) for one in lost):
        why = "".join(f" {where}: {reason}" for where, reason in notebook.skipped[:3])
        raise invalid(f"There are no notes in that.{_storable(why) or f' {TAKEN}'}")
    removed = [
        Skipped(f"{capfirst(what)} ({count:,})", "They can't work here, so they are taken out of the texts.")
        for what, count in sorted(notebook.removed.items())
        if count
    ]
    notebook.items, notebook.skipped = list(map(_tidied, notebook.items)), _storable(removed + notebook.skipped)
    notebook.name = _storable(notebook.name)
    return notebook, pictures


def _read(files: Sent, progress: Progress) -> Notebook:
    progress.begin("Reading the notes")
    try:
        reader = reader_for(files)
        files.start_again()
        if reader is None and any(posixpath.basename(path) == HEAD for path in files):
            raise invalid("That is a campaign's archive that has been unpacked. Zip it again, and bring that in.")
        notebook = reader.read(files) if reader else Notebook("Pictures")
    except TooMuchText:
        raise Refusal(f"That holds over {size_text(MAX_TEXT)} of text. Bring it in a folder at a time.", 413) from None
    first: dict[str, Item] = {}
    for item in notebook.items:
        if first.setdefault(item.key, item) is not item:
            notebook.skip(item.title, "The files hold it twice, and the first is taken.")
    notebook.items = list(first.values())
    return notebook


def _shown(notebook: Notebook, files: Sent) -> set[str]:
    """The paths of the files that the notes show."""
    paths = {ref(path): path for path in files}
    marks = (mark for item in notebook.items for mark in MARK.finditer(item.text) if is_picture(mark))
    shown = {paths.get(mark["ref"], "") for mark in marks} | _held(notebook)
    return shown & files.sizes.keys()


def _held(notebook: Notebook) -> set[str]:
    return {path for item in notebook.items for path in (item.portrait, *item.pages)}


def _add_loose_files(notebook: Notebook, files: Sent, shown: set[str]) -> None:
    """Make a handout of each PDF, and of each picture that no note shows. List any other file that nothing has read."""
    excused = {where.rstrip("/") for where, _ in notebook.skipped} | _held(notebook)
    seen = [path for path in files if not any(part.startswith(".") for part in path.split("/"))]
    top = posixpath.commonpath([posixpath.dirname(path).lstrip("/") for path in seen] or [""]).partition("/")[0]
    for path in sorted(seen):
        file = PurePosixPath(path)
        if path in files.opened or excused & {path, *map(str, file.parents)}:
            continue
        if file.suffix.lower() not in _PICTURES:
            notebook.skip(path, "It is neither a note nor a picture.")
        elif path not in shown or file.suffix.lower() == ".pdf":
            inner = path.removeprefix(f"{top}/")
            item = Item(f"file:{inner}", "handout", file.stem, folder=posixpath.dirname(inner), portrait=path)
            notebook.items.append(item)
            shown.add(path)


def _tidied(item: Item) -> Item:
    """An item that any database takes, with a title of one line and a folder that the journal can hold."""
    item = replace(item, **{name: _storable(value) for name, value in vars(item).items()})
    names = [name for part in item.folder.replace("\\", "/").split("/") if (name := " ".join(part.split()))]
    folder = "/".join([*names[: MAX_DEPTH - 1], " - ".join(names[MAX_DEPTH - 1 :])])[:_FOLDER_LENGTH].strip("/ ")
    title = " ".join(MARK.sub(lambda mark: mark["words"], item.title).split())
    return replace(item, title=title or "Untitled", folder=folder)


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        return value.replace("\x00", "").replace("\r\n", "\n").encode(errors="replace").decode()
    if isinstance(value, tuple):
        return type(value)(*map(_storable, value))
    if isinstance(value, dict):
        return {name: _storable(one) for name, one in value.items()}
    return list(map(_storable, value)) if isinstance(value, list) else value
