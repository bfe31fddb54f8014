"""[[Links]] in notes. Each reader's are looked up among what that reader may see, so hidden and missing look alike."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

import nh3
from django.urls import reverse
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from campaigns.changes.recorder import Change
from campaigns.models import Mission, Note, Seat, Subject
from campaigns.models.notes import session_name, session_url
from rules.common.inputs import MAX_PROSE
from rules.common.markup import bounded
from rules.common.matching import words_in

_LINK = re.compile(r"\[\[([^\[\]|\n]{1,140})(?:\|([^\[\]\n]{1,140}))?\]\]")


def render(seat: Seat, text: str) -> Markup:
    html = _parser.render(text, {"targets": _targets(seat) if "[[" in text else {}})
    return Markup(nh3.clean(html, allowed_classes={"span": {"loose-link"}}))


def unlinked(text: str) -> str:
    """A text with each link turned into its words, for readers outside the site."""
    return _LINK.sub(lambda link: (link[2] or link[1]).strip(), text)


def relinker(seat: Seat, write: Callable[[str, str], str]) -> Callable[[str], str]:
    """A function that rewrites links. `write` gets the address of one for this seat, or "", and its words."""
    targets = _targets(seat)
    return partial(_LINK.sub, lambda link: write(targets.get(_key(link[1]), ""), (link[2] or link[1]).strip()))


def backlinks(seat: Seat, url: str) -> list[Note]:
    """The notes that this seat may see which link to the page at `url`."""
    notes = list(Note.objects.visible_to(seat).filter(text__contains="[[").order_by("created"))
    names = {name for name, target in _targets(seat).items() if target == url} if notes else set()
    return [note for note in notes if note.url != url and names & _names_in(note.text)]


def follow(change: Change, url: str, old: str, new: str, *, known: bool) -> None:
    """Give links to `url` its new name, in the notes that this seat may write in. Call it before saving the name.

    A name that isn't `known` to the table goes only into notes that nobody else reads.
    """
    seat, new = change.seat, " ".join(re.sub(r"[\[\]|]", " ", new).split())
    if not old or not new or _key(old) == _key(new):
        return
    notes = Note.objects.visible_to(seat).filter(text__contains="[[").select_related("author")
    linking = [note for note in notes if _key(old) in _names_in(note.text) and note.url != url]
    targets = _targets(seat) if linking else {}
    # With a namesake at either end, the links would come to mean someone else.
    if targets.get(_key(old)) != url or _key(new) in targets:
        return

    def renamed(link: re.Match[str]) -> str:
        return f"[[{new}{'|' + link[2] if link[2] else ''}]]" if _key(link[1]) == _key(old) else link[0]

    for note in linking:
        own = not note.chosen and (note.author is None or note.author.is_gm or note.author == seat)
        if (known or own) and len(text := _LINK.sub(renamed, note.text)) <= MAX_PROSE:
            change.watch(note).text = text
            change.save(note)


def _key(name: str) -> str:
    return " ".join(words_in(name)) or name.strip()


def _targets(seat: Seat) -> dict[str, str]:
    """Each name's address. What everybody knows comes first, so that the GM's link leads where the players' does."""
    table = seat.campaign_id
    subjects = Subject.objects.visible_to(seat).order_by("created").values_list("id", "name", "revealed")
    missions = Mission.objects.visible_to(seat).order_by("created").values_list("id", "name")
    notes = Note.objects.visible_to(seat).order_by("created").defer("text")
    found = [
        *((True, session_name(number), session_url(table, number)) for number in range(seat.campaign.session + 1)),
        *((known, name, reverse("person", args=[pk])) for pk, name, known in subjects),
        *((False, name, reverse("mission", args=[table, pk])) for pk, name in missions),
        *((note.shared, name, note.url) for note in notes for name in (note.title, note.heading)),
    ]
    targets: dict[str, str] = {}
    for _, name, url in sorted(found, key=lambda target: not target[0]):
        if name:
            targets.setdefault(_key(name), url)
    return targets


@lru_cache(maxsize=512)
def _names_in(text: str) -> frozenset[str]:
    """The names that a text links to. It is parsed, because brackets inside code are no link."""
    names: set[str] = set()
    _parser.parse(text, {"names": names})
    return frozenset(names)


def _link(state: StateInline, silent: bool) -> bool:
    # Declining the trial run keeps Markdown's own [text](address) from nesting around one of these.
    found = None if silent else _LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    name = _key(found[1])
    state.env.setdefault("names", set()).add(name)
    url = state.env.get("targets", {}).get(name)
    tag, attrs = ("a", {"href": url}) if url else ("span", {"class": "loose-link"})
    state.push("wiki_open", tag, 1).attrs.update(attrs)
    state.push("text", "", 0).content = (found[2] or found[1]).strip()
    state.push("wiki_close", tag, -1)
    state.pos = found.end()
    return True


_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
_parser.use(bounded).inline.ruler.before("link", "wiki", _link)
