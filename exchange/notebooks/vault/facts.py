"""What a note says about its subject, in its properties or in lines such as `**Occupation**: Clerk`."""

import re
from collections.abc import Iterator, Mapping

from exchange.notebooks.notebook import MARK, Item, Kind, Membership, Tie, is_picture
from exchange.notebooks.vault.hiding import is_for_the_gm
from exchange.notebooks.vault.kinds import guess_kind
from exchange.notebooks.vault.links import Links
from exchange.notebooks.vault.notes import Note
from exchange.notebooks.vault.paths import PICTURES, ends, stem
from exchange.notebooks.vault.properties import Properties, fold, is_plain
from exchange.notebooks.writing import bullets, callout, paragraphs, secret
from rules.common.link_syntax import key_of
from rules.common.passages import split

SUBJECTS = ("person", "place", "faction")
_ROLES = ("occupation", "role", "job", "profession")
_STATUSES = ("status", "condition")
_PORTRAITS = ("portrait", "art", "image", "img", "picture", "photo", "avatar", "cover", "banner")
_HOMES = ("location", "locations", "home", "residence", "whereabouts", "parent", "in", "district", "city", "region")
_FACTIONS = (
    "faction",
    "factions",
    "organization",
    "organizations",
    "organisation",
    "organisations",
    "affiliation",
    "affiliations",
    "memberof",
)
_MEMBERS = {"member": "", "members": "", "leader": "Leader", "leaders": "Leader"}
_SLUG = re.compile(r"[^\sA-Z]+")
_FIRST_HEADING = re.compile(r"\s*# +(.+)")
_TAG_LINE = re.compile(r"^(?:#[^\W\d][\w/-]*[ ,]*)+$", re.MULTILINE)
_FACT_LINE = re.compile(r"^(?:[-*] )?(?:\*\*(\w+)(?:\*\*:|:\*\*)|(\w+)::) *(\S.*)", re.MULTILINE)
# Further down, a picture is an illustration, and a fact is likely to be about someone else.
_PORTRAIT_LINES, _FACT_LINES = 6, 15


def describe(note: Note) -> None:
    """Fill in what needs no other note: names, tags, kind, role and status."""
    item, properties, name = note.item, note.properties, stem(note.path)
    heading = _FIRST_HEADING.match(note.body) if _SLUG.fullmatch(name) else None
    headed = heading[1].strip(" *#") if heading and is_plain(heading[1]) else ""
    item.title = properties.take_line("title", "name", "heading") or headed or name
    item.aliases = _take_plain(properties, "aliases", "alias")
    if key_of(name) != key_of(item.title) and not _SLUG.fullmatch(name):
        item.aliases.append(name)
    listed = (tag for value in _take_plain(properties, "tags", "tag") for tag in re.split(r",|\s(?=#)", value))
    written = (tag for line in _TAG_LINE.findall(_opening(note.body)) for tag in re.split("[ ,]+", line))
    item.tags = list(dict.fromkeys(filter(None, (tag.strip().lstrip("#") for tag in (*listed, *written)))))
    kind = guess_kind(note.path, properties.get("type", "kind", "notetype"), item.tags)
    item.kind, note.has_kind = kind or "page", kind is not None
    flags = [value.lower() for value in properties.get("secret", "private", "hidden", "gmonly")]
    item.private = "true" in flags or "yes" in flags or properties.first("publish").lower() == "false"
    if item.kind in SUBJECTS:
        item.role, item.status = properties.take_line(*_ROLES), properties.take_line(*_STATUSES)
        item.look = properties.take_line("look", "appearance")


def _take_plain(properties: Properties, *keys: str) -> list[str]:
    return properties.take(*keys) if all(map(is_plain, properties.get(*keys))) else []


def _opening(body: str) -> str:
    """The open text, as far as its first comment or code."""
    return re.split("%%|<!--|```", split(body)[0], maxsplit=1)[0]


def relate(note: Note, links: Links, notes: Mapping[str, Note]) -> None:
    """Make a portrait, a home, memberships and ties of the properties that name other files."""
    item, properties = note.item, note.properties
    for key in _PORTRAITS:
        if len(values := properties.get(key)) == 1 and ends(path := links.named(values[0]), *PICTURES):
            item.portrait = path
            properties.take(key)
            break
    if item.kind not in SUBJECTS:
        return
    for key, values in properties.values.items():
        properties.values[key] = [value for value in values if not _relate(note, key, value, links, notes)]


def _relate(note: Note, key: str, value: str, links: Links, notes: Mapping[str, Note]) -> bool:
    """Use one value of a property, and say whether nothing of it is left to keep as words."""
    item, folded = note.item, fold(key)
    if "%%" in value or "<!--" in value:
        return False
    is_link = value.startswith("[")
    other = notes.get(links.named(value)) if is_link or folded in (*_HOMES, *_FACTIONS, *_MEMBERS) else None
    if other and other is not note:
        is_whole = "|" not in value and "#" not in value
        if folded in _HOMES and not item.home and _is_a(other, "place"):
            item.home = other.item.key
            return is_whole
        if folded in _FACTIONS and _is_a(other, "faction"):
            _join(item, other.item, "")
            return is_whole
        if folded in _MEMBERS and item.kind == "faction" and _is_a(other, "person"):
            _join(other.item, item, _MEMBERS[folded])
            return is_whole
    tied = [notes[path].item for path in links.targets(value) if path in notes and path != note.path]
    words = re.sub(r"[-_]+", " ", key)
    item.ties += (Tie(one.key, words, is_for_the_gm(key)) for one in tied if one.kind in SUBJECTS)
    return bool(other and is_link and "|" not in value and other is not note and other.item.kind in SUBJECTS)


def _is_a(note: Note, kind: Kind) -> bool:
    """Whether a note is of this kind. One that says nothing of itself becomes what another takes it for."""
    if not note.has_kind:
        note.item.kind, note.has_kind = kind, True
    return note.item.kind == kind


def _join(member: Item, faction: Item, role: str) -> None:
    earlier = next((one for one in member.memberships if one.faction == faction.key), None)
    if earlier:
        member.memberships.remove(earlier)
    member.memberships.append(Membership(faction.key, role or (earlier.role if earlier else "")))


def read_text(item: Item, keys: Mapping[str, str], kinds: Mapping[str, Kind]) -> None:
    """Fill in from the open text what the properties didn't say. `keys` has the key or path that each mark means."""
    lines = [line for line in split(item.text)[0].split("\n") if line.strip("> ")]
    for bold, plain, value in _FACT_LINE.findall("\n".join(lines[:_FACT_LINES])):
        label, value, mark = fold(bold or plain), value.strip(), MARK.match(value)
        # Templates leave placeholders in square brackets.
        is_words = is_plain(value) and not value.startswith("[") and not MARK.search(value)
        if label in _ROLES and is_words:
            item.role = item.role or value
        elif label in _STATUSES and is_words:
            item.status = item.status or value
        elif label in _HOMES and mark and kinds.get(key := keys[mark["ref"]]) == "place" and key != item.key:
            item.home = item.home or key
    top = "\n".join(lines[:_PORTRAIT_LINES])
    pictures = (keys[mark["ref"]] for mark in MARK.finditer(top) if is_picture(mark))
    item.portrait = item.portrait or next(pictures, "")


def as_words(properties: Properties) -> str:
    """The properties that have no place here, as Markdown for the end of the text."""

    def lines(*, for_the_gm: bool) -> Iterator[str]:
        for key, values in properties.values.items():
            if values and is_for_the_gm(key) == for_the_gm:
                yield f"**{key}:** {', '.join(values)}"

    return paragraphs(
        callout("info", bullets(lines(for_the_gm=False)), "Properties"),
        secret(paragraphs(bullets(lines(for_the_gm=True)), properties.unread), "Properties"),
    )
