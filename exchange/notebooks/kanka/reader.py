"""From a Kanka export's files to a notebook."""

import re
from collections.abc import Iterator

from exchange.notebooks.kanka.export import ENTITY_FILE, Export
from exchange.notebooks.kanka.items import Items
from exchange.notebooks.kanka.mentions import Texts
from exchange.notebooks.kanka.sections import PICTURES, file_key, is_pdf
from exchange.notebooks.notebook import MARK, Files, Item, Notebook, Reader, picture, ref
from exchange.notebooks.vault.reader import VAULT
from exchange.notebooks.writing import paragraphs, secret

_ABOUT_THE_EXPORT = ("info.json", "settings/modules.json", "settings/custom-modules.json")
_MARKDOWN_FILE = re.compile(r"(campaign|index|[^/]+/[^/]*_\d+)\.md")


def _root(files: Files, name: str) -> str | None:
    """The folder that the export's main file is in, if there is such a file."""
    return min((path.removesuffix(name) for path in files if path.rpartition("/")[2] == name), key=len, default=None)


def is_json_export(files: Files) -> bool:
    root = _root(files, "campaign.json")
    if root is None:
        return False
    entities = (ENTITY_FILE.fullmatch(path) for path in files)
    return f"{root}info.json" in files or any(found and found["root"] == root for found in entities)


def read_json_export(files: Files) -> Notebook:
    notebook, root = Notebook("A Kanka export"), _root(files, "campaign.json") or ""
    export = Export(files, root, notebook)
    for name in _ABOUT_THE_EXPORT:
        # They hold nothing of the campaign. Opening them keeps them off the list of what was left out.
        files.get(root + name)
    items = Items(export)
    notebook.name = export.campaign.name
    notebook.items = [items.item(thing) for thing in export.things.values() if not thing.is_bare_tag]
    notebook.items += _front_page(export)
    notebook.items += list(_handouts(export, notebook.items))
    return notebook


def _front_page(export: Export) -> Iterator[Item]:
    campaign, texts = export.campaign, Texts(export, f"{export.root}campaign.json")
    if text := paragraphs(texts.html(campaign.excerpt), texts.html(campaign.entry)):
        text = paragraphs(text, secret(paragraphs(*(picture(one.path) for one in texts.withheld)), "Pictures"))
        yield Item(f"kanka/campaign/{campaign.id}", "page", campaign.name, text)


def _handouts(export: Export, items: list[Item]) -> Iterator[Item]:
    """The PDFs, and the gallery's pictures that nothing shows, under the names that they had there."""
    shown = {ref(item.portrait) for item in items} | {mark["ref"] for one in items for mark in MARK.finditer(one.text)}
    files = {file.path: file for file in export.gallery.values()}
    for thing in export.things.values():
        for asset in thing.record.entity.assets:
            if file := export.picture(asset.image_uuid, asset.metadata.path):
                private = file.private or asset.private or thing.private
                files[file.path] = file._replace(name=asset.name or file.name, private=private)
    for path, file in files.items():
        if is_pdf(file) or (path.lower().endswith(PICTURES) and ref(path) not in shown):
            yield Item(
                file_key(export, file),
                "handout",
                file.name,
                text="",
                folder="Gallery",
                portrait=path,
                private=file.private,
            )


def is_markdown_export(files: Files) -> bool:
    root = _root(files, "campaign.md")
    notes = [path.removeprefix(root or "") for path in files if path.endswith(".md")]
    return root is not None and "index.md" in notes and len(notes) > 2 and all(map(_MARKDOWN_FILE.fullmatch, notes))


def read_markdown_export(files: Files) -> Notebook:
    """These files don't say what was private, so all of each is taken to be."""
    notebook = VAULT.read(files)
    notebook.format = "A Kanka export in Markdown"
    for item in notebook.items:
        item.text, item.private, item.role, item.status = secret(item.text), True, "", ""
    reason = "Kanka's Markdown doesn't say what was private, so every text is hidden whole. Its JSON export does say."
    notebook.skip("Who could see what", reason)
    return notebook


KANKA = Reader(is_json_export, read_json_export)
KANKA_MARKDOWN = Reader(is_markdown_export, read_markdown_export)
