"""An entity as an item: its kind and folder, its facts, and how it is joined to the others."""

import re
from collections import defaultdict
from collections.abc import Iterator

from exchange.notebooks.kanka.export import Export, Picture, Thing
from exchange.notebooks.kanka.records import ALIAS, APPEARANCE, Pivot
from exchange.notebooks.kanka.sections import Line, Sections, about, labelled
from exchange.notebooks.notebook import Item, Kind, Membership, Tie

KINDS: dict[str, Kind] = {
    "characters": "person",
    "creatures": "person",
    "locations": "place",
    "organisations": "faction",
    "families": "faction",
}
# The table of statuses isn't exported. Only the characters' numbers are known, and older exports had others.
_STATUSES = {1: "Alive", 2: "Missing", 3: "Dead"}
_OLDER_STATUSES = {
    "characters": {0: "Alive", 1: "Dead", 2: "Missing"},
    "quests": {0: "Not started", 1: "Ongoing", 2: "Completed", 3: "Abandoned"},
}
_FLAGS = ("dead", "completed", "defunct", "destroyed", "extinct")
_FORMER_MEMBER = 1
_MAX_LOOK = 300
_MAX_NESTING = 8
_STARTER = "Its name is in square brackets, like those of the examples that Kanka starts a campaign with."


class Items:
    def __init__(self, export: Export) -> None:
        self.export = export
        self._memberships: dict[str, dict[str, Membership]] = defaultdict(dict)
        self._relations = {tie.id: tie for one in export.things.values() for tie in one.record.entity.relationships}
        for thing in export.things.values():
            self._note_memberships(thing)

    def item(self, thing: Thing) -> Item:
        entity, sections = thing.record.entity, Sections(self.export, thing)
        item = Item(thing.key, KINDS.get(thing.module, "page"), thing.name, private=thing.private)
        item.folder = self._folder(thing)
        item.aliases = [one.name for one in entity.assets if one.type_id == ALIAS and not one.private]
        item.memberships, item.ties = list(self._memberships[thing.key].values()), self._ties(thing)
        details = [*self._describe(item, thing, sections), *self._tag(item, thing), *self._place(item, thing)]
        item.text = sections.text(details, self._illustrate(item, thing))
        if re.fullmatch(r"\[.+\]", thing.name) and entity.created_at[:10] == entity.updated_at[:10]:
            item.kind, item.reason = "left out", _STARTER
        return item

    def _folder(self, thing: Thing) -> str:
        """The module, and for a page those that it is nested in. Readers see a folder's name, so none is private."""
        above: list[Thing] = []
        parent = None if thing.module in KINDS else self.export.parent(thing)
        while parent and len(above) < _MAX_NESTING and not any(parent is one for one in (thing, *above)):
            above.insert(0, parent)
            parent = self.export.parent(parent)
        module = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"_\d+$", "", thing.module)).capitalize()
        return "/".join((module, *(re.sub(r"[/\\]", " ", one.name)[:50] for one in above if not one.private)))

    def _describe(self, item: Item, thing: Thing, sections: Sections) -> Iterator[Line]:
        """Give the item its role, status and look, and yield what those had no room for."""
        record, entity = thing.record, thing.record.entity
        kind, tooltip = entity.type or record.type, sections.texts.html(entity.tooltip)
        item.role, item.status = record.title or ("" if item.kind == "page" else kind), self._status(thing)
        if kind and kind != item.role:
            yield Line(labelled("Type", kind))
        seen = (one for one in record.traits if one.section_id == APPEARANCE and not one.is_private and one.entry)
        looks = (tooltip, "; ".join(dict.fromkeys(f"{one.name}: {one.entry}" for one in seen)))
        if item.kind != "page" and not thing.private:
            item.look = next((words for words in looks if _is_a_line(words)), "")
        if tooltip != item.look:
            yield Line(tooltip, "[!secret]" in tooltip)

    def _status(self, thing: Thing) -> str:
        record, number = thing.record, thing.record.entity.status_id
        if number and thing.module == "characters" and number in _STATUSES:
            return _STATUSES[number]
        if number:
            self.export.notebook.skip(
                thing.path, f"Its status is left out: the export gives only its number, {number}."
            )
        if record.status_id is not None:
            return _OLDER_STATUSES.get(thing.module, {}).get(record.status_id, "")
        return next((flag.capitalize() for flag in _FLAGS if getattr(record, f"is_{flag}")), "")

    def _tag(self, item: Item, thing: Thing) -> Iterator[Line]:
        for tag in filter(None, (self.export.in_module("tags", one.tag_id) for one in thing.record.entity.tags)):
            if tag.private or tag.record.is_hidden:
                yield about("Tag", tag, private=True)
            elif tag.name not in item.tags:
                item.tags.append(tag.name)

    def _place(self, item: Item, thing: Thing) -> Iterator[Line]:
        """Give the item its home. It has only one, so any other place is a line."""
        record, parent = thing.record, self.export.parent(thing)
        ids = (*(one.location_id for one in (*record.entity.locations, *record.locations)), record.location_id)
        places = [parent if item.kind == "place" else None, *(self.export.in_module("locations", pk) for pk in ids)]
        for place in places:
            if place and place is not thing and item.kind != "page" and item.home in ("", place.key):
                item.home = place.key
            elif place is not thing:
                yield about("Location", place)
        if parent and item.kind == "faction":
            item.ties.append(Tie(parent.key, "is part of", parent.private))
        elif item.kind != "place":
            yield about("Part of", parent)

    def _illustrate(self, item: Item, thing: Thing) -> list[Picture]:
        """Give the item its portrait, and return the pictures that go in its text."""
        entity = thing.record.entity
        face = self.export.picture(entity.image_uuid, entity.image_path)
        header = self.export.picture(entity.header_uuid, entity.header_image)
        if (entity.image_uuid or entity.image_path) and not face:
            self.export.notebook.skip(thing.path, "Its picture isn't in the export.")
        if face and not face.private and item.kind != "page":
            item.portrait, face = face.path, None
        return [one for one in (face, header) if one]

    def _ties(self, thing: Thing) -> list[Tie]:
        ties: dict[tuple[str, str], bool] = {}
        for tie in thing.record.entity.relationships:
            target = self.export.things.get(tie.target_id)
            if target is None or target.is_bare_tag:
                self.export.notebook.skip(
                    thing.path, f"Its relation “{tie.relation}” is to something with no page here."
                )
                continue
            # A two-way tie is in both files. With the same words at each end, one is enough.
            mirror = self._relations.get(tie.mirror_id) if tie.mirror_id else None
            twin = mirror if mirror and mirror.relation == tie.relation and mirror.mirror_id == tie.id else None
            if not (twin and twin.id < tie.id):
                private = tie.private or target.private or bool(twin and twin.private)
                ties[target.key, tie.relation] = ties.get((target.key, tie.relation), False) or private
        return [Tie(key, words, private) for (key, words), private in ties.items()]

    def _note_memberships(self, thing: Thing) -> None:
        """Both ends list a membership, and only a family's own list says whether one of its members is private."""
        record, find = thing.record, self.export.in_module
        for one in record.members:
            self._join(find("characters", one.character_id), thing, one)
        if thing.module != "characters":
            return
        for one in (*record.organisations, *record.families, Pivot(family_id=record.family_id)):
            faction = find("organisations", one.organisation_id) or find("families", one.family_id)
            if not faction and (one.organisation_id or one.family_id):
                self.export.notebook.skip(thing.path, "It is a member of something that isn't in the export.")
            self._join(thing, faction, one)

    def _join(self, member: Thing | None, faction: Thing | None, row: Pivot) -> None:
        if not (member and faction):
            return
        earlier = self._memberships[member.key].get(faction.key, Membership(faction.key))
        role = f"{row.role} (former)".strip() if row.status_id == _FORMER_MEMBER else row.role
        roles = dict.fromkeys(filter(None, (*earlier.role.split(", "), *role.split(", "))))
        private = earlier.private or row.is_private or faction.private
        self._memberships[member.key][faction.key] = Membership(faction.key, ", ".join(roles), private)


def _is_a_line(words: str) -> bool:
    """Whether a text is short, plain words, with no mention or markup in it."""
    return 0 < len(words) <= _MAX_LOOK and words.isprintable() and not re.search(r"[\[{<>*\\]", words)
