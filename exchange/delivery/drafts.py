"""The rows that one note becomes. Whatever its kind has no place for, or no room for, is kept as words."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from campaigns.models import (
    Alias,
    Handout,
    HandoutPage,
    Membership,
    Note,
    Passage,
    Portrait,
    Profile,
    Relation,
    Row,
    Secret,
    Subject,
    Turf,
    Whereabouts,
)
from campaigns.models.links import SOURCES
from campaigns.people.creation import Details, Health
from campaigns.people.fields import FIELDS, TEXT_FIELDS, join_tags
from exchange.delivery.linking import Linker, name_of
from exchange.delivery.splitting import blocks_of, hidden, parts_of
from exchange.delivery.standing import SUBJECT_KINDS, Placed, Written, digest
from exchange.notebooks.notebook import link, picture, ref
from rules.common.inputs import LINE_LENGTH, MAX_PROSE, NAME_LENGTH
from rules.common.passages import split

# What tells one fact from another of its model.
FACT_COLUMNS: dict[type[Row], tuple[str, ...]] = {
    Alias: ("subject_id", "name"),
    Secret: ("subject_id", "text"),
    Relation: ("source_id", "target_id", "text"),
    Membership: ("subject_id", "faction_id"),
    Turf: ("faction_id", "place_id"),
}
# The columns that an update compares one by one, with what the GM calls each.
COLUMNS: dict[type[Row], dict[str, str]] = {
    Subject: {"name": "name", "tagline": "look"},
    Profile: {field.name: field.label.lower() for field in TEXT_FIELDS if field.name != "notes"},
    Note: {"title": "title", "folder": "folder"},
    Handout: {"title": "title", "description": "description"},
}
NUMBERS = ("hp", "hp_max", "armor", "piercing")


def fact_digest(row: Row) -> str:
    return digest([row._meta.model_name, *(getattr(row, column) for column in FACT_COLUMNS[type(row)])])


def text_of(row: Row) -> str:
    return str(getattr(row, SOURCES[row._meta.label_lower].field))


@dataclass
class Draft:
    """A note's rows, either as the file would have them or as the campaign has."""

    # By slot: "main", a subject's "profile", and "2" onwards for the pages that its text runs on to.
    rows: dict[str, Row] = field(default_factory=dict)
    passages: dict[str, list[Passage]] = field(default_factory=dict)
    facts: list[Row] = field(default_factory=list)
    home: Whereabouts | None = None
    portrait: Portrait | None = None
    later_pages: list[HandoutPage] = field(default_factory=list)
    # The id of the picture that its portrait is to be made from.
    face: str = ""

    @property
    def texts(self) -> dict[str, Row]:
        return {slot: row for slot, row in self.rows.items() if not isinstance(row, Subject)}

    @property
    def every_row(self) -> list[Row]:
        passages = (one for several in self.passages.values() for one in several)
        single = filter(None, (self.home, self.portrait))
        return [*self.rows.values(), *passages, *self.facts, *single, *self.later_pages]

    def columns(self) -> Iterator[tuple[str, Row, str]]:
        """Each column that is compared by itself, as its name for the GM, its row and its name there."""
        for row in filter(None, map(self.rows.get, ("main", "profile"))):
            yield from ((name, row, column) for column, name in COLUMNS[type(row)].items())

    def values(self) -> dict[str, str]:
        """A digest of each thing that may be edited here or changed in the file."""
        main = self.rows["main"]
        values: dict[str, object] = {name: getattr(row, column) for name, row, column in self.columns()}
        values["text"] = [
            [text_of(row), *((one.text, one.line) for one in self.passages.get(slot, ()))]
            for slot, row in self.texts.items()
        ]
        values["picture"] = [getattr(main, "picture_id", None), *(page.picture_id for page in self.later_pages)]
        values["portrait"], values["face"] = getattr(main, "portrait_version", ""), self.face
        values["numbers"] = [getattr(self.rows.get("profile"), column, None) for column in NUMBERS]
        values["whereabouts"] = self.home and self.home.place_id
        return {name: digest(value) for name, value in values.items()}

    def written(self, source: str) -> Written:
        ids = {slot: row.id for slot, row in self.rows.items()}
        return Written(source, ids, self.values(), list(map(fact_digest, self.facts)))


class Drafter:
    """Drafts one note. `homes` has the place that each subject can be put in."""

    def __init__(
        self, placed: Placed, linker: Linker, pictures: Mapping[str, list[str]], homes: Mapping[str, str]
    ) -> None:
        self.placed, self.item, self.linker, self.homes = placed, placed.item, linker, homes
        self.pages = [pk for path in (self.item.portrait, *self.item.pages) for pk in pictures.get(path, [])]
        self.draft = Draft()
        # The lines that head its text, and those of them that were private.
        self.said: list[str] = []
        self.confided: list[str] = []
        self._had: set[str] = set()

    def make(self) -> Draft:
        item, name = self.item, name_of(self.placed)
        if name != item.title:
            self._say("Title", item.title)
        if self.placed.is_subject:
            self._subject(name)
        else:
            self._page_or_handout(name)
        self._other_fields()
        self._joins()
        head = ("\n".join(self.said), hidden("\n".join(self.confided)))
        self._write("\n\n".join(filter(None, (*head, item.text))))
        return self.draft

    def _id(self, slot: str) -> str:
        earlier = self.placed.earlier if self.placed.fate == "update" else None
        return (earlier and earlier.written.rows.get(slot)) or self.linker.new_id()

    def _say(self, label: str, value: str, *, private: bool = False) -> None:
        if value:
            (self.confided if private else self.said).append(f"**{label}:** {value}")

    def _fit(self, label: str, value: str, length: int) -> str:
        """A field's words if they fit. If not, the text keeps them."""
        words = self.linker.words(value)
        if len(words) > length or words != " ".join(value.split()):
            self._say(label, value)
        return words if len(words) <= length else ""

    def _subject(self, name: str) -> None:
        item, draft = self.item, self.draft
        subject = Subject(id=self.placed.id, kind=SUBJECT_KINDS[self.placed.kind], name=name)
        profile = Profile(id=self._id("profile"), subject_id=subject.id)
        draft.rows = {"main": subject, "profile": profile}
        if item.private:
            # A reveal shares the look.
            self._say("Look", item.look)
        else:
            subject.tagline = self._fit("Look", item.look, LINE_LENGTH)
        profile.role = self._fit("Role", item.role, LINE_LENGTH)
        profile.status = self._fit("Status", item.status, NAME_LENGTH)
        given = ["private", *item.tags] if item.private else item.tags
        tags = [" ".join(tag.replace(",", " ").split()) for tag in given]
        profile.tags = join_tags("", ",".join(tags))
        self._say("Tags", ", ".join(tag for tag in tags if tag and tag not in profile.tag_list))
        for alias in item.aliases:
            if (words := self._fit("Also known as", alias, NAME_LENGTH)) and words != name:
                self._fact(Alias(subject_id=subject.id, name=words))
        for position, secret in enumerate(item.secrets):
            if words := self._fit("Secret", secret, LINE_LENGTH):
                self._fact(Secret(subject_id=subject.id, text=words, position=position))
        if self.pages and self.placed.kind == "place":
            subject.picture_id = self.pages[0]
        elif self.pages:
            draft.portrait, draft.face = Portrait(id=self.linker.new_id(), subject_id=subject.id), self.pages[0]
            subject.portrait_version = draft.portrait.id

    def _page_or_handout(self, name: str) -> None:
        item, draft = self.item, self.draft
        if self.placed.kind == "page":
            draft.rows["main"] = Note(id=self.placed.id, title=name, folder=item.folder)
        else:
            handout = draft.rows["main"] = Handout(id=self.placed.id, title=name)
            handout.picture_id, handout.description = next(iter(self.pages), None), item.description[:MAX_PROSE]
            draft.later_pages = [
                HandoutPage(id=self.linker.new_id(), handout_id=self.placed.id, number=number, picture_id=pk)
                for number, pk in enumerate(self.pages[1:], 2)
            ]
        self._say("Also known as", ", ".join(item.aliases))
        self._say("Look", item.look)
        self._say("Role", item.role)
        self._say("Status", item.status)
        self._say("Tags", ", ".join(item.tags))
        for secret in item.secrets:
            self._say("Secret", secret, private=True)

    def _other_fields(self) -> None:
        """A handout's pictures and description, and a person's numbers and moves, on whatever it has been made."""
        item, kind = self.item, self.placed.kind
        unplaced = [] if kind == "handout" else [item.portrait, *item.pages][self.placed.is_subject :]
        self.said += (picture(path) for path in unplaced if path and ref(path) not in item.text)
        self._say("Description", item.description[MAX_PROSE:] if kind == "handout" else item.description)
        fields = dict(item.profile)
        if isinstance(profile := self.draft.rows.get("profile"), Profile):
            health = {name: fields[own] for name, own in (("value", "hp"), ("max", "hp_max")) if own in fields}
            with suppress(ValidationError):
                Health.model_validate(health).set_on(profile)
                fields = {name: value for name, value in fields.items() if name not in ("hp", "hp_max")}
            for name, value in list(fields.items()):
                with suppress(ValidationError):
                    words = "\n".join(map(self.linker.words, value.split("\n"))) if isinstance(value, str) else value
                    Details.model_validate({name: words}).write_on(profile)
                    del fields[name]
        labels = {field.name: field.label for field in FIELDS}
        for name, value in fields.items():
            self._say(labels.get(name, name), str(value), private=True)

    def _joins(self) -> None:
        """Its home, memberships and ties. Each is a fact where both its ends are of the right kind."""
        item, own = self.item, self.placed.id
        if self.placed.kind == "faction" and (place := self._other(item.home, "place")):
            self._fact(Turf(faction_id=own, place_id=place))
        elif own in self.homes:
            self.draft.home = Whereabouts(id=self.linker.new_id(), subject_id=own, place_id=self.homes[own])
        elif item.home:
            self._say("In", link(item.home))
        for key, role, private in item.memberships:
            faction, words = self._other(key, "faction"), self.linker.words(role)
            fits = len(words) <= NAME_LENGTH
            if not (faction and self._fact(Membership(subject_id=own, faction_id=faction, role=words * fits)) and fits):
                self._say("Member of", link(key) + (f" ({role})" if role else ""), private=private)
        for key, text, private in item.ties:
            target, words = self._other(key, *SUBJECT_KINDS), self.linker.words(text)
            if target:
                self._fact(Relation(source_id=own, target_id=target, text=words[:NAME_LENGTH].strip()))
            if not target or len(words) > NAME_LENGTH:
                self._say(text or "Tied to", link(key), private=private)

    def _other(self, key: str, *kinds: str) -> str:
        """The id of the subject at the other end of a fact, if it is one of these kinds."""
        other = self.linker.notes.get(ref(key))
        fits = other and self.placed.is_subject and other.kind in kinds and other.id != self.placed.id
        return other.id if other and fits else ""

    def _fact(self, row: Row) -> bool:
        """Add a fact, unless it has the like already."""
        if is_new := (own := fact_digest(row)) not in self._had:
            row.id = self.linker.new_id()
            self._had.add(own)
            self.draft.facts.append(row)
        return is_new

    def _write(self, marked: str) -> None:
        """Put the text on the note's own row, and run it on to more pages if need be."""
        placed, private = self.placed, self.item.private
        text = self.linker.text(marked, is_open=not (private or placed.is_subject))
        apart = ""
        if placed.kind == "handout":
            # A handout can't hide a passage.
            blocks = list(blocks_of(hidden(text) if private else text))
            text, apart = ("\n".join(block for block, kind in blocks if kind == side) for side in (False, True))
        first, *later = parts_of(hidden(text) if private and placed.kind == "page" else text.strip("\n"))
        if later and private and placed.is_subject:
            later = parts_of(hidden("\n\n".join(later)))
        if later:
            placed.remarks.append("It is too long for one page, and runs on to more in the journal.")
        if apart:
            placed.remarks.append("A handout hides nothing, so its private text goes on a page in the journal.")
        self._spread(first, later, parts_of(apart.strip("\n")) if apart else [])

    def _spread(self, first: str, later: list[str], apart: list[str]) -> None:
        rows, name = self.draft.rows, name_of(self.placed)
        chain = [(rows["main"], name)]
        for number in range(2, 2 + len(later) + len(apart)):
            page = Note(id=self._id(str(number)), title=f"{name[:110].strip()} ({number})", folder=self.item.folder)
            rows[str(number)] = page
            chain.append((page, page.title))
        texts = zip(self.draft.texts.items(), (first, *later, *apart), strict=True)
        for at, ((slot, row), text) in enumerate(texts):
            if at:
                text = f"*Continued from {self.linker.link_to(*chain[at - 1])}.*\n\n{text}"
            if at < len(later):
                text = f"{text}\n\n*Continued in {self.linker.link_to(*chain[at + 1])}.*"
            if isinstance(row, Note):
                text, cuts = split(text)
                self.draft.passages[slot] = [
                    Passage(id=self.linker.new_id(), note_id=row.id, text=cut.text, line=cut.line, position=position)
                    for position, cut in enumerate(cuts)
                ]
            setattr(row, SOURCES[row._meta.label_lower].field, text)
