"""Turning a reader's links and pictures into the campaign's own, each tied to the row that it means."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from campaigns.links.names import SESSION, Address, addresses_named, destinations, keys_of, named
from campaigns.models import Alias, Attachment, Link, LinkName, Row, Seat
from campaigns.models.links import SOURCES, TARGETS
from exchange.delivery.splitting import blocks_of
from exchange.delivery.standing import Placed
from exchange.notebooks.notebook import MARK, is_picture, ref
from rules.common.inputs import NAME_LENGTH
from rules.common.link_syntax import Typed, first_uses, key_of, linkable, pinned

_WORDS_LENGTH, _PATH_LENGTH = 140, 250
_ATTACHMENT = "campaigns.attachment"
_NAMELESS = {"person": "someone", "place": "somewhere"}
_MARK = re.compile(rf"(?P<cry>(?<!\\)!)?{MARK.pattern}")


class Lead(NamedTuple):
    """Where a link's path leads. Whoever may see the target reads its present name in place of any other `name`."""

    name: str
    address: Address
    # After a merge, a player who followed it would learn who that really was.
    gm_only: bool = False


def name_of(placed: Placed) -> str:
    return placed.item.title[:NAME_LENGTH].strip()


class Linker:
    def __init__(
        self, seat: Seat, notes: list[Placed], pictures: Mapping[str, list[str]], new_id: Callable[[], str]
    ) -> None:
        self.seat, self.new_id = seat, new_id
        self.notes = {placed.ref: placed for placed in notes}
        self.attachments: list[Attachment] = []
        self._pictures = {ref(path): (path, pages) for path, pages in pictures.items()}
        self._leads: dict[str, Lead] = {}
        self._paths: dict[str, str] = {}
        held = Attachment.objects.filter(campaign=seat.campaign_id, author=None)
        self._attached = {row.picture_id: row for row in held}
        kept = [placed for placed in notes if placed.id]
        handouts = (one for one in kept if one.kind == "handout")
        # A PDF shows as its handout, which has all of its pages.
        self._documents = {one.item.portrait: one for one in handouts if one.item.portrait.lower().endswith(".pdf")}
        names = (name for one in kept for name in {*map(key_of, (name_of(one), *one.item.aliases))})
        self._in_file = Counter(names)
        stored = Alias.objects.filter(campaign=seat.campaign_id).values_list("subject", "name")
        coming = ((one.id, name) for one in kept if one.is_subject and one.fate == "add" for name in one.item.aliases)
        self._aliases = {(pk, key_of(name)) for pk, name in (*stored, *coming) if len(name) <= NAME_LENGTH}
        others = addresses_named(seat.campaign_id, self._in_file) - {(one.label, one.id) for one in kept}
        own = {one.id for one in kept}
        found = destinations(seat, others).values()
        self._in_campaign = {key for one in found if one.row and one.row.id not in own for key in one.keys}

    def has_namesake_here(self, placed: Placed) -> bool:
        return key_of(name_of(placed)) in self._in_campaign

    def text(self, marked: str, *, is_open: bool) -> str:
        """A text with its marks as links. `is_open` says that players may come to read what it doesn't hide."""
        return "\n".join(
            self._line(line, is_open and not is_hidden)
            for block, is_hidden in blocks_of(marked)
            for line in block.split("\n")
        )

    def words(self, marked: str) -> str:
        """A text with its marks as plain words, for a field that has no links."""

        def plain(mark: re.Match[str]) -> str:
            target = self.notes.get(mark["ref"])
            title = target and (_nameless(target) if target.item.private else target.item.title)
            return mark["words"] or title or ""

        return " ".join(MARK.sub(plain, marked).split())

    def link_to(self, row: Row, name: str) -> str:
        """A link between the parts of one note."""
        path = pinned(linkable(name) or "Untitled", row.id)
        self._leads[key_of(path)] = Lead(key_of(name), (row._meta.label_lower, row.id))
        return f"[[{path}]]"

    def _line(self, line: str, is_open: bool) -> str:
        if not MARK.search(line):
            return line
        bar = "\\|" if "|" in MARK.sub("", line) else "|"
        return _MARK.sub(lambda mark: self._cry(mark) + self._mark(bar, is_open, mark), line)

    def _cry(self, mark: re.Match[str]) -> str:
        """An exclamation mark before a link embeds it. That suits a handout, and would swallow any other."""
        target = self.notes.get(mark["ref"])
        return "" if not mark["cry"] else "!" if target and target.kind == "handout" else "\\!"

    def _mark(self, bar: str, is_open: bool, mark: re.Match[str]) -> str:
        words = mark["words"] if bar == "|" else re.sub(r"(?<!\\)\|", r"\\|", mark["words"])
        if is_picture(mark):
            path = self._picture(mark["ref"])
            return _written(path, words, bar, "!") if path else words
        target = self.notes.get(mark["ref"])
        if target is None:
            return words
        name = linkable(name_of(target))
        if is_open and (target.item.private or (words and key_of(name) not in key_of(words))):
            return self._unnamed(target, words, bar)
        if not target.id:
            # It may find something of that name in the campaign, but must not find a namesake from the file.
            return words or name if self._in_file[key_of(name)] or not name else _written(name, words, bar)
        return _written(self._path(target), words, bar)

    def _unnamed(self, target: Placed, words: str, bar: str) -> str:
        """A link that doesn't hold its target's name, which a player could search for, or read while editing."""
        if not target.id:
            return words or _nameless(target)
        key = key_of(words)
        if (target.id, key) in self._aliases and self._in_file[key] == 1 and key not in self._in_campaign:
            # It leads through the alias, and so only for those who know whose that is.
            return _written(linkable(words), "", bar)
        # As after a rename, those who know the target are shown its name.
        path = pinned(_nameless(target), target.id)
        self._leads[key_of(path)] = _lead(target, key_of(path))
        return _written(path, words, bar)

    def _path(self, target: Placed) -> str:
        """The plainest path that means this note and none of its namesakes."""
        if target.ref not in self._paths:
            name = linkable(name_of(target)) or "Untitled"
            key = key_of(name)
            is_unique = self._in_file[key] == 1 and key not in self._in_campaign and key not in self._leads
            path = self._paths[target.ref] = name if is_unique else pinned(name, target.id)
            self._leads[key_of(path)] = _lead(target, key_of(name_of(target)))
        return self._paths[target.ref]

    def _picture(self, picture_ref: str) -> str:
        path, pages = self._pictures.get(picture_ref, ("", []))
        if handout := self._documents.get(path):
            return self._path(handout)
        if not pages:
            return linkable(PurePosixPath(path).name)[:_PATH_LENGTH]
        if pages[0] not in self._attached:
            row = Attachment(id=self.new_id(), name=Attachment.name_for(path), picture_id=pages[0])
            self._attached[pages[0]] = row
            self.attachments.append(row)
        row = self._attached[pages[0]]
        self._leads[key_of(row.name)] = Lead(key_of(row.name), (_ATTACHMENT, row.id))
        return row.name

    def index(self, new: Iterable[Row], rewritten: Iterable[Row]) -> list[LinkName | Link]:
        """The index's rows for new rows and new texts. Until those are in the campaign, these lead nobody anywhere."""
        campaign_id, new = self.seat.campaign_id, list(new)
        names = [
            LinkName(campaign_id=campaign_id, key=key, target_type=label, target=row.id)
            for row in new
            if (label := row._meta.label_lower) in TARGETS
            for key in keys_of(label, vars(row))
        ]
        links = {**dict(self._links(new, in_text=True)), **dict(self._links(rewritten, in_text=False))}
        loose = {link: typed.names for link, typed in links.items() if not link.target}
        meant = {name.key: (name.target_type, name.target) for name in reversed(names)}
        here = named(self.seat, {key for keys in loose.values() for key in keys})
        meant |= {key: one.address for key, one in here.items()}
        for link, keys in loose.items():
            if (key := next((key for key in keys if key in meant), "")) and meant[key][0] != SESSION:
                link.name, (link.target_type, link.target) = key, meant[key]
        return [*names, *links]

    def _links(self, rows: Iterable[Row], *, in_text: bool) -> Iterator[tuple[Link, Typed]]:
        texts = [row for row in rows if row._meta.label_lower in SOURCES]
        here = Link.objects.filter(campaign=self.seat.campaign_id)
        stored = set(here.values_list("source", "key")) if texts and not in_text else set()
        for row in texts:
            label = row._meta.label_lower
            for key, (typed, excerpt) in first_uses(getattr(row, SOURCES[label].field)).items():
                if (row.id, key) in stored:
                    continue
                link = Link(campaign_id=self.seat.campaign_id, source_type=label, source=row.id, key=key)
                link.name, link.excerpt, link.in_text = typed.names[-1], excerpt, in_text
                if lead := self._leads.get(key):
                    link.name, (link.target_type, link.target) = lead.name, lead.address
                    link.only_for = [] if lead.gm_only else None
                yield link, typed


def _lead(target: Placed, name: str) -> Lead:
    return Lead(name, (target.label, target.id), gm_only=target.standing == "merged" and target.fate != "add")


def _nameless(target: Placed) -> str:
    return _NAMELESS.get(target.kind, "something")


def _written(path: str, words: str, bar: str, embed: str = "") -> str:
    if len(words) > _WORDS_LENGTH:
        return f"{words} {Typed(path, embed=embed)}"
    words = "" if words == path else words.replace("[", "(").replace("]", ")")
    return str(Typed(path, words, bar if words else "", embed))
