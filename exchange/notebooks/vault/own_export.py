"""Taking back a vault that we exported. Its layout is in `exchange/exporters/vault/`."""

import re
from collections.abc import Callable, Iterable, Mapping

from exchange.notebooks.notebook import Item, Kind, Membership, Tie
from exchange.notebooks.vault.links import Links
from exchange.notebooks.vault.notes import Note, unescaped
from exchange.notebooks.vault.paths import PICTURES, ends, stem
from exchange.notebooks.writing import paragraphs, secret

_PAGES = ("note", "session", "campaign", "threads", "clues", "case", "scene", "map", "mission", "countdown", "frame")
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(_PAGES, "page"),
    **dict.fromkeys(("npc", "character"), "person"),
    "place": "place",
    "faction": "faction",
    "handout": "handout",
}
# Everything comes back secret, so who knew it is no part of the text.
_BOOKKEEPING = ("type", "shared", "revealed", "knownto", "edition")
_NUMBERS = {"hp": "hp", "hpmax": "hp_max", "armor": "armor", "piercing": "piercing"}
# The index gives the game's own words for these.
_HEADINGS = {"missions": "Missions", "impulse": "Impulse"}
_NOTES = "## GM’s notes\n"
_EMBED = re.compile(r"\s*!(\[\[[^\[\]\n]+\]\])[ \t]*(?:\n|$)")
_MARK = re.compile(r" \*\((?:secret|known to (?:(?! \*\().)*)\)\*$")
_LINK = r"(\[\[[^\[\]]+\]\])"
_ALIAS, _HOME = re.compile("Also known as (.+)"), re.compile(f"{_LINK} is in {_LINK}")
_MEMBER, _TIE = re.compile(rf"{_LINK} is with {_LINK}(?: \((.*)\))?"), re.compile(f"{_LINK} (.*) {_LINK}")


def mark_ours(notes: Iterable[Note]) -> None:
    """A vault is ours if it has our index. Notes that were added to it since are read as anyone's."""
    listed = list(notes)
    indexes = (one for one in listed if one.properties.first("type") == "campaign" and one.properties.get("edition"))
    if index := next(indexes, None):
        headings = {key: index.properties.take_line(key) or usual for key, usual in _HEADINGS.items()}
        for note in listed:
            note.is_ours, note.headings = note.properties.first("type") in _KINDS, headings


def describe(note: Note) -> None:
    item, properties, kind = note.item, note.properties, note.properties.first("type")
    item.kind, item.title = _KINDS[kind], ", ".join(properties.take("title")) or stem(note.path)
    item.aliases = [name for name in properties.take("aliases") if name != item.title]
    item.tags = properties.take("tags")
    item.look, item.role, item.status = (", ".join(properties.take(key)) for key in ("look", "role", "status"))
    properties.take(*_BOOKKEEPING)
    if kind == "note":
        item.folder = ", ".join(properties.take("folder")) or re.sub("^Notes(/|$)", "", item.folder)
    elif kind == "session":
        item.title = ": ".join(dict.fromkeys((stem(note.path), item.title)))
        properties.take("number")
    if item.kind == "page" and kind != "note":
        note.body = _with_marked_lines_hidden(note.body)


def _with_marked_lines_hidden(body: str) -> str:
    """A log or a list of clues mixes what players knew with what they didn't."""
    lines = body.split("\n")
    return "\n".join(f"{secret(one)}\n" if one.startswith("- ") and _MARK.search(one) else one for one in lines)


def relate(note: Note, links: Links, notes: Mapping[str, Note]) -> None:
    """Move what the export laid out in the body back into the item's fields."""
    item = note.item
    if item.kind == "handout":
        # Its own text may open with a picture too, so the pages are counted.
        count = "".join(note.properties.take("pages"))
        item.portrait, *item.pages = _take_pictures(note, links, int(count[:3]) if count.isdecimal() else 0) or [""]
        item.description = ", ".join(note.properties.take("description"))
    elif item.kind != "page":
        item.portrait = "".join(_take_pictures(note, links, 1))
        _Dossier(note, lambda link: other.item if (other := notes.get(links.named(link))) else None).read()


def _take_pictures(note: Note, links: Links, most: int) -> list[str]:
    """The paths of the pictures that a note opens with."""
    paths: list[str] = []
    while len(paths) != most and (found := _EMBED.match(note.body)) and ends(links.named(found[1]), *PICTURES):
        paths.append(links.named(found[1]))
        note.body = note.body[found.end() :]
    return paths


class _Dossier:
    """The note of a person, a place or a faction: its profile, the GM's notes, and then lists of facts."""

    def __init__(self, note: Note, item_of: Callable[[str], Item | None]) -> None:
        self.note, self.item, self.item_of = note, note.item, item_of

    def read(self) -> None:
        note = self.note
        opening, *sections = re.split(r"^(?=## )", note.body, flags=re.MULTILINE)
        lists: list[str] = []
        # The notes may have headings like ours, so the lists are read from the end, each once and in its order.
        for heading, use in reversed(self._lists().items()):
            if sections and (lines := _list_under(heading, sections[-1])):
                sections.pop()
                rest = [line for line in lines if not use(unescaped(_MARK.sub("", line[2:])), bool(_MARK.search(line)))]
                lists.insert(0, paragraphs(f"## {heading}", _with_marked_lines_hidden("\n".join(rest))) if rest else "")
        start = next((at for at, one in enumerate(sections) if one.startswith(_NOTES)), len(sections))
        others = [one for one in sections[:start] if not self._use_profile(one)]
        written = "".join(sections[start:]).removeprefix(_NOTES)
        blocks = (block for block in opening.split("\n\n") if unescaped(block.strip()) != self.item.look)
        note.body = paragraphs(*blocks, written, *others, *lists)
        self._use_properties()

    def _lists(self) -> dict[str, Callable[[str, bool], bool]]:
        """What uses a line of each list. It is told whether the line was secret, and says whether it had a use."""
        kept = dict.fromkeys(("Threads", self.note.headings["missions"]), lambda line, hidden: False)
        secrets = dict.fromkeys(("Secrets", "What has come out"), self._use_secret)
        return {**secrets, "In the city": self._use_fact, "Ties": self._use_tie, **kept}

    def _use_secret(self, line: str, hidden: bool) -> bool:
        self.item.secrets.append(line)
        return True

    def _use_fact(self, line: str, hidden: bool) -> bool:
        if alias := _ALIAS.fullmatch(line):
            self.item.aliases.append(alias[1])
            return True
        found = _HOME.fullmatch(line) or _MEMBER.fullmatch(line)
        if not (found and (one := self.item_of(found[1])) and (other := self.item_of(found[2]))):
            return False
        if found.re is _HOME:
            one.home = other.key
        elif (membership := Membership(other.key, found[3] or "", hidden)) not in one.memberships:
            one.memberships.append(membership)
        return True

    def _use_tie(self, line: str, hidden: bool) -> bool:
        found = _TIE.fullmatch(line)
        if not (found and (source := self.item_of(found[1])) and (target := self.item_of(found[3]))):
            return False
        # It is in the notes at both of its ends.
        if (tie := Tie(target.key, found[2], hidden)) not in source.ties:
            source.ties.append(tie)
        return True

    def _use_profile(self, section: str) -> bool:
        heading, _, words = (part.strip() for part in unescaped(section).partition("\n"))
        if heading == f"## {self.note.headings['impulse']}":
            self.item.profile["impulse"] = words
        elif heading == "## GM moves":
            self.item.profile["moves"] = re.sub("(?m)^- ", "", words)
        elif heading == "## Tags":
            self.item.tags = [tag.strip() for tag in words.split(",")]
        else:
            return False
        return True

    def _use_properties(self) -> None:
        properties = self.note.properties
        for key, field in _NUMBERS.items():
            if re.fullmatch("[0-9]{1,3}", properties.first(key)):
                self.item.profile[field] = int(properties.take(key)[0])
        if damage := properties.take_line("damage"):
            self.item.profile["damage"] = damage


def _list_under(heading: str, section: str) -> list[str]:
    """A section's lines, if it has this heading and is nothing but a list."""
    first, *lines = filter(None, section.split("\n"))
    return lines if first == f"## {heading}" and all(line.startswith("- ") for line in lines) else []
