"""What a session's log comes down to."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from campaigns.changes.visibility import as_seen_by
from campaigns.models import Entry, Note, Seat, Thread
from campaigns.models.notes import session_name
from rules.common.link_syntax import unlinked

# Each kind of entry that is worth retelling, and the heading that it goes under.
HEADINGS = {
    "joined": "New in the party",
    "reveal": "Came to light",
    "thread_used": "Threads pulled",
    "thread": "Changed desires",
    "level": "Levels and moves",
    "move": "Levels and moves",
    "danger": "Danger advanced",
}


class Line(NamedTuple):
    text: str
    detail: str
    secret: bool


@dataclass(frozen=True)
class Recap:
    number: int
    write_up: Note | None
    sections: dict[str, list[Line]]

    @property
    def heading(self) -> str:
        return session_name(self.number, self.write_up.title if self.write_up else "")


def recap_for(seat: Seat, number: int) -> Recap:
    entries = _notable(seat, number)
    public = _retold(Seat.onlooker(seat.campaign_id), [entry for entry in entries if entry.audience == "all"])
    own = _retold(seat, [entry for entry in entries if entry.id not in public])
    write_up = Note.objects.visible_to(seat).filter(session=number).first()
    told: dict[str, dict[object, Line]] = {heading: {} for heading in HEADINGS.values()}
    for entry in filter(None, (public.get(one.id) or own.get(one.id) for one in entries)):
        # That the write-up was shared is no part of its story.
        if write_up is None or _revealed(entry) != write_up.id:
            told[HEADINGS[entry.kind]][_gist(entry)] = Line(_worded(entry), entry.detail, secret=entry.id in own)
    sections = {heading: list(lines.values()) for heading, lines in told.items() if lines}
    return Recap(number, write_up, sections)


def public_recap(campaign_id: str, number: int) -> str:
    """Markdown that is safe for every player, whoever asks for it."""
    recap = recap_for(Seat.onlooker(campaign_id), number)
    blocks = [f"## {recap.heading}", unlinked(recap.write_up.text).strip() if recap.write_up else ""]
    for heading, lines in recap.sections.items():
        items = (f"- {text} ({detail})" if detail else f"- {text}" for text, detail, _ in lines)
        blocks.append("\n".join((f"**{heading}**", *(item.replace("\n", " ") for item in items))))
    return "\n\n".join(filter(None, blocks))


def _notable(seat: Seat, number: int) -> list[Entry]:
    desires = ~Q(kind="thread") | Q(text__startswith=f"{Thread.Kind.DESIRE.label} ")
    entries = Entry.objects.visible_to(seat).filter(
        desires, session=number, kind__in=HEADINGS, undone=False, quiet=False
    )
    return list(entries.select_related("subject").defer("undo").order_by("seq"))


def _retold(seat: Seat, entries: list[Entry]) -> dict[str, Entry]:
    """The entries that this seat's recap tells, by id. A player's leaves out a deleted desire or character."""
    if not seat.is_gm:
        entries = [one for one in entries if not (one.removal and one.kind == "thread")]
        entries = [one for one in entries if one.subject_id or one.kind not in ("joined", "level", "move")]
    return {entry.id: entry for entry in as_seen_by(seat, entries)}


def _gist(entry: Entry) -> object:
    """A key shared by entries that make one line: a desire reworded, or a clue passed on, is told as it ended up."""
    if thing := _revealed(entry):
        return thing
    thread = entry.data.get("thread")
    return (thread, entry.text.partition(":")[0]) if thread else (entry.subject_id, entry.text)


def _revealed(entry: Entry) -> str | None:
    return entry.data.get("thing") or entry.data.get("note") if entry.kind == "reveal" else None


def _worded(entry: Entry) -> str:
    owner = entry.subject.title if entry.subject and "thread" in entry.data else ""
    return entry.text if owner in entry.text.partition(":")[0] else f"{owner} · {entry.text}"
