"""An entity's text: its entry, and a section for each of its lists. What was private goes in passages."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from exchange.notebooks.kanka.export import Export, Picture, Thing
from exchange.notebooks.kanka.mentions import Texts, mention
from exchange.notebooks.kanka.records import ALIAS, APPEARANCE, CHECKBOX, HEADING, LINK, Day, Era, Part
from exchange.notebooks.notebook import link, picture
from exchange.notebooks.writing import bullets, paragraphs, secret

_DETAILS = ("age", "sex", "pronouns", "date", "price", "size", "weight", "charges")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")


class Line(NamedTuple):
    text: str
    private: bool = False


def labelled(label: str, words: str) -> str:
    return f"**{label}:** {words}" if label and words else label or words


def about(label: str, thing: Thing | None, *, private: bool = False) -> Line:
    """A line that names another thing, and so is as private as that is."""
    if thing is None:
        return Line("")
    return Line(labelled(label, thing.name if thing.is_bare_tag else mention(thing)), private or thing.private)


def once(lines: Iterable[Line]) -> list[Line]:
    """The lines without the doubles that exports hold. If either copy is private, the line is."""
    private: dict[str, bool] = {}
    for line in lines:
        private[line.text] = private.get(line.text, False) or line.private
    return [Line(*pair) for pair in private.items()]


def section(heading: str, lines: Iterable[Line]) -> str:
    """The open lines, and then the private ones."""
    listed = list(lines)
    hidden = [line.text for line in listed if line.private]
    shown = bullets(line.text for line in listed if not line.private)
    return paragraphs(
        f"## {heading}" if shown and heading else "",
        shown,
        secret(bullets(hidden), f"**{heading or 'Details'} (private)**"),
    )


class Sections:
    def __init__(self, export: Export, thing: Thing) -> None:
        self.export, self.thing, self.texts = export, thing, Texts(export, thing.path)
        self.record, self.entity = thing.record, thing.record.entity

    def text(self, details: list[Line], pictures: list[Picture]) -> str:
        """`details` and `pictures` are those that the item had no field for."""
        record = self.record
        body = paragraphs(
            *(picture(one.path) for one in pictures if not one.private),
            self.texts.html(self.thing.entry),
            section("", once([*details, *self._details()])),
            section("Appearance", once(self._traits(appearance=True))),
            section("Personality", once(self._traits(appearance=False))),
            section("Attributes", self._attributes()),
            section("Inventory", self._possessions("items")),
            section("Abilities", self._possessions("abilities")),
            section("Dates", map(self._day, (*self.entity.reminders, *record.weather))),
            section("Files and links", self._assets()),
            *self._parts(self._elements()),
            *self._parts(record.layers),
            *self._parts(record.markers),
            *self._parts(sorted(self.entity.posts, key=attrgetter("position"))),
        )
        withheld = dict.fromkeys(one for one in (*pictures, *self.texts.withheld) if one.private)
        return paragraphs(body, secret(paragraphs(*(picture(one.path) for one in withheld)), "Pictures"))

    def _details(self) -> Iterator[Line]:
        record, export = self.record, self.export
        for field in _DETAILS:
            if value := getattr(record, field):
                yield Line(labelled(field.capitalize(), self.texts.value(value)))
        for race in record.races:
            yield about("Race", export.in_module("races", race.race_id), private=race.is_private)
        if self.thing.module == "characters":
            yield about("Race", export.in_module("races", record.race_id))
        else:
            yield about("Character", export.in_module("characters", record.character_id))
        yield about("Instigator", export.things.get(record.instigator_id))
        yield about("Author", export.things.get(record.author_id))
        yield from (about("Creator", export.things.get(one.creator_id)) for one in record.creators)
        for tie in self.entity.relationships:
            if tie.attitude not in ("", "0") and (target := export.things.get(tie.target_id)):
                yield Line(f"**Attitude to** {mention(target)}: {tie.attitude}", tie.private or target.private)
        aliases = (one for one in self.entity.assets if one.type_id == ALIAS and one.private)
        yield from (Line(labelled("Also known as", one.name), private=True) for one in aliases)

    def _traits(self, *, appearance: bool) -> Iterator[Line]:
        for trait in sorted(self.record.traits, key=attrgetter("default_order")):
            if (trait.section_id == APPEARANCE) == appearance:
                private = trait.is_private or not (appearance or self.record.is_personality_visible)
                yield Line(labelled(trait.name, self.texts.value(trait.entry)), private)

    def _attributes(self) -> Iterator[Line]:
        for one in sorted(self.entity.attributes, key=attrgetter("default_order")):
            name, private = self.texts.value(one.name), self.thing.hides(one)
            if one.type_id == HEADING:
                yield Line(f"*{name}*" if name else "", private)
            elif one.type_id == CHECKBOX:
                yield Line(f"[{' ' if one.value in (False, '', '0', 'off') else 'x'}] {name}", private)
            else:
                yield Line(labelled(name, self.texts.value(str(one.value))), private)

    def _possessions(self, module: str) -> Iterator[Line]:
        for one in self.entity.inventories if module == "items" else self.entity.abilities:
            thing = self.export.in_module(module, one.item_id or one.ability_id)
            name = mention(thing, one.name) if thing else one.name or "Something that isn’t in the export"
            amount = "" if one.amount in ("", "1") else f" ×{one.amount}"
            words = ": ".join(filter(None, (name + amount, self.texts.value(one.description))))
            yield Line(words, one.private or bool(thing and thing.private))

    def _day(self, day: Day) -> Line:
        said = (day.name, day.comment, day.weather, day.temperature, day.precipitation, day.wind, day.effect)
        words = ", ".join(self.texts.value(one) for one in said if one)
        return Line(labelled(f"{day.year}-{day.month}-{day.day}", words), day.private)

    def _assets(self) -> Iterator[Line]:
        for asset in self.entity.assets:
            file = self.export.picture(asset.image_uuid, asset.metadata.path)
            if asset.type_id == LINK:
                yield Line(f"[{asset.name or 'Link'}](<{asset.metadata.url}>)", asset.private)
            elif file and file.path.lower().endswith(PICTURES):
                yield Line(picture(file.path, asset.name), asset.private or file.private)
            elif asset.type_id != ALIAS:
                words = link(file_key(self.export, file), asset.name) if file and is_pdf(file) else asset.name
                yield Line(words, asset.private or bool(file and file.private))

    def _elements(self) -> list[Part]:
        """A quest's elements, or a timeline's with each era before its own."""
        by_era: dict[int, list[Part]] = {era.id: [era] for era in sorted(self.record.eras, key=attrgetter("position"))}
        for element in sorted(self.record.elements, key=attrgetter("position")):
            by_era.setdefault(element.era_id, []).append(element)
        return [part for parts in by_era.values() for part in parts]

    def _parts(self, parts: Iterable[Part]) -> list[str]:
        groups = {group.id: group for group in self.record.groups}
        written: dict[tuple[str, str], bool] = {}
        for part in parts:
            thing, image = self.export.things.get(part.entity_id), self.export.picture(part.image_uuid, part.image_path)
            # A post's `entity_id` is the entity that it is on.
            thing = None if thing is self.thing else thing
            place = self.export.in_module("locations", part.location_id)
            when = "–".join(filter(None, (part.start_year, part.end_year))) if isinstance(part, Era) else part.date
            name = mention(thing, part.name) if thing else self.texts.value(part.name)
            title = " · ".join(" ".join(words.split()) for words in (name, part.role, when) if words)
            text = paragraphs(
                picture(image.path) if image else "", self.texts.html(part.entry), section("", [about("At", place)])
            )
            hiders = (part, thing, image, *_groups_around(part, groups))
            written[title, text] = written.get((title, text), False) or any(one and one.private for one in hiders)
        return [
            secret(paragraphs(title and f"### {title}", text)) if private else paragraphs(title and f"## {title}", text)
            for (title, text), private in written.items()
        ]


def _groups_around(marker: Part, groups: dict[int, Part]) -> Iterator[Part]:
    seen, at = set(), marker.group_id
    while at and at in groups and at not in seen:
        seen.add(at)
        yield groups[at]
        at = groups[at].parent_id


def is_pdf(file: Picture) -> bool:
    return file.path.lower().endswith(".pdf")


def file_key(export: Export, file: Picture) -> str:
    return f"kanka/{file.path.removeprefix(export.root)}"
