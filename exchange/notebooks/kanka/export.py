"""An export's entities and pictures, and finding them by either of Kanka's two sets of ids."""

import re
from codecs import BOM_UTF8
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from exchange.notebooks.kanka.records import Attribute, Campaign, Entry, Image, Part, Record
from exchange.notebooks.notebook import Files, Notebook
from rules.common.sizes import MB

Shape = TypeVar("Shape", bound=Record)

MAX_FILE_BYTES = 20 * MB
ENTITY_FILE = re.compile(r"(?P<root>(?:.*/)?)(?P<module>[^/.]+)/[^/]*_\d+\.json")
MODULES = {
    1: "characters",
    2: "families",
    3: "locations",
    4: "organisations",
    5: "items",
    6: "notes",
    7: "events",
    8: "calendars",
    9: "races",
    10: "quests",
    11: "journals",
    12: "tags",
    16: "abilities",
    17: "maps",
    18: "timelines",
    20: "creatures",
}


@dataclass
class Thing:
    """An entity, with the file that it came from."""

    path: str
    module: str
    record: Entry

    @property
    def key(self) -> str:
        return f"kanka/{self.record.entity.id}"

    @property
    def name(self) -> str:
        return " ".join((self.record.entity.name or self.record.name).split())

    @property
    def private(self) -> bool:
        return self.record.is_private or self.record.entity.is_private

    @property
    def entry(self) -> str:
        return self.record.entity.entry or self.record.entry

    @property
    def is_bare_tag(self) -> bool:
        """Whether it is only a tag's name, which needs no page."""
        entity = self.record.entity
        parts = (self.entry, entity.tooltip, entity.posts, entity.attributes, entity.relationships, entity.assets)
        return self.module == "tags" and not any(parts)

    def hides(self, attribute: Attribute) -> bool:
        return attribute.is_private or attribute.is_hidden or self.record.entity.is_attributes_private


class Picture(NamedTuple):
    path: str
    name: str = ""
    private: bool = False


class Export:
    def __init__(self, files: Files, root: str, notebook: Notebook) -> None:
        self.files, self.root, self.notebook = files, root, notebook
        self.campaign = self._parse(f"{root}campaign.json", Campaign) or Campaign()
        # By `entity.id`, which mentions, relations, parents and the parts of quests and maps use.
        self.things: dict[int, Thing] = {}
        self.gallery: dict[str, Picture] = {}
        for path in sorted(files):
            if path.startswith(f"{root}gallery/") and path.endswith(".json"):
                self._add_picture(path)
            elif (found := ENTITY_FILE.fullmatch(path)) and found["root"] == root:
                self._add_thing(path, found["module"])
        things = self.things.values()
        self._in_module = {(one.module, one.record.id or one.record.entity.entity_id): one for one in things}
        self.posts: dict[int, tuple[Thing, Part]] = {p.id: (one, p) for one in things for p in one.record.entity.posts}
        self.attributes = {a.id: (one, a) for one in things for a in one.record.entity.attributes}

    def in_module(self, module: str, own_id: int) -> Thing | None:
        """The thing that a `location_id`, a `tag_id` or the like means. Such an id repeats between modules."""
        return self._in_module.get((module, own_id)) if own_id else None

    def parent(self, thing: Thing) -> Thing | None:
        record = thing.record
        field = re.sub("ies$", "y", thing.module).removesuffix("s") + "_id"
        older = getattr(record, "parent_location_id", 0) or getattr(record, field, 0)
        parent = self.things.get(record.entity.parent_id)
        parent = parent or (self.in_module(thing.module, older) if isinstance(older, int) else None)
        return None if parent is thing else parent

    def picture(self, uuid: str, path: str = "") -> Picture | None:
        """A picture of the gallery, or one that an older entity kept for itself."""
        own = Picture(self.root + path) if path and self.root + path in self.files else None
        return self.gallery.get(uuid) or own

    def _add_thing(self, path: str, folder: str) -> None:
        if record := self._parse(path, Entry):
            self.things[record.entity.id] = Thing(path, MODULES.get(record.entity.type_id, folder), record)

    def _add_picture(self, path: str) -> None:
        image = self._parse(path, Image)
        if image and (file := f"{self.root}gallery/{image.id}.{image.ext}") in self.files:
            self.gallery[image.id] = Picture(file, image.name, image.private)

    def _parse(self, path: str, shape: type[Shape]) -> Shape | None:
        if (raw := self.files.get(path)) is None:
            return None
        if len(raw) > MAX_FILE_BYTES:
            self.notebook.skip(path, f"It is over {MAX_FILE_BYTES // MB} MB.")
            return None
        try:
            return shape.model_validate_json(raw.removeprefix(BOM_UTF8))
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"]))
            self.notebook.skip(path, f"It isn't as Kanka writes it. {place}{place and ': '}{fault['msg']}.")
            return None
