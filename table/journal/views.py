"""The journal: a page for each session, and notes."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from campaigns import topics
from campaigns.changes.perform import perform
from campaigns.homebrew import rules_of
from campaigns.links.mentions import LINK_TOPICS, MENTION_TOPICS, Mentions, mentions_of
from campaigns.live.pages import Page, Part, idempotency_key, update_response
from campaigns.missions.queries import Board, board_for
from campaigns.models import Note, Seat, Subject, Thread, Todo
from campaigns.models.notes import session_name, session_url
from campaigns.notes.actions import AddNote
from campaigns.notes.folders import Branch, tree_for
from campaigns.notes.reading import text_for
from campaigns.people.queries import character_subjects
from campaigns.prepared import prepared, prepared_values
from campaigns.recaps.queries import Recap, public_recap, recap_for
from campaigns.seats.access import seat_in
from campaigns.threads.queries import threads_for
from campaigns.web.address import url
from campaigns.web.forms import parse
from rules.common.refusal import Refusal, missing
from rules.packs.schema.prep import Article
from table.gm_screen.spotlight import SPOTLIGHT_SESSIONS, Share, spotlight

STALE_THREADS = 5
# What every page of the journal has at its sides.
SIDES = {
    "shelf": Part("journal/shelf.html", (topics.JOURNAL, topics.CAMPAIGN, topics.SEATS, topics.KNOWN)),
    "access": Part("journal/note/access.html", (topics.JOURNAL, topics.PARTY, topics.SEATS, topics.KNOWN)),
    "mentions": Part("journal/note/backlinks.html", MENTION_TOPICS),
}


@prepared_values("session", "title")
def _session_titles(seat: Seat) -> QuerySet[Note]:
    return Note.objects.visible_to(seat).filter(session__gte=0)


@prepared()
def _note(seat: Seat, note_id: str) -> QuerySet[Note]:
    return Note.objects.visible_to(seat).filter(pk=note_id)


class JournalPage(Page):
    """A page between the tree of pages, and who may read it."""

    # A session's write-up that nobody has begun is a row that isn't stored.
    note: Note

    @cached_property
    def opened(self) -> str:
        """The folder whose pages the tree lists."""
        return self.query.get("folder", self.note.folder).replace("\x00", "")

    @cached_property
    def tree(self) -> Branch:
        return tree_for(self.seat, self.opened, self.query.get("page"))

    @property
    def sessions(self) -> list[tuple[int, str, str]]:
        """Each session's number, name and address, the latest first."""
        titles = dict(_session_titles(self.seat))
        numbers = range(self.campaign.session, -1, -1)
        return [(one, session_name(one, titles.get(one, "")), session_url(self.campaign.id, one)) for one in numbers]

    @cached_property
    def mentions(self) -> Mentions:
        return mentions_of(self.seat, self.note)

    @property
    def characters(self) -> list[Subject]:
        return character_subjects(self.seat)

    @property
    def is_stored(self) -> bool:
        return True


class SessionPage(JournalPage):
    """A session's page. Without a number it is the journal's front page, which opens on the latest session."""

    template = "journal/page.html"
    parts = {
        "away": Part("journal/away.html", (topics.AWAY, *LINK_TOPICS)),
        "session": Part("journal/session.html", (*LINK_TOPICS, topics.PARTY, topics.THREADS, topics.TIES)),
        "owed": Part("journal/owed.html", (topics.TODOS, topics.CAMPAIGN)),
        "prep": Part("journal/prep.html", (topics.LOG,)),
        **SIDES,
    }
    spotlight_sessions = SPOTLIGHT_SESSIONS

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        super().open(request, **ids)
        self.number = _played(self.seat, ids.get("number", self.campaign.session))

    @property
    def prepping(self) -> bool:
        return self.seat.is_gm and self.number == self.campaign.session

    @cached_property
    def recap(self) -> Recap:
        return recap_for(self.seat, self.number)

    @property
    def public_recap(self) -> str:
        return public_recap(self.campaign.id, self.number)

    @cached_property
    def note(self) -> Note:  # type: ignore[override]
        return self.recap.write_up or Note(campaign=self.campaign, session=self.number)

    @property
    def is_stored(self) -> bool:
        return self.recap.write_up is not None

    @cached_property
    def owed(self) -> list[tuple[Todo, Article | None]]:
        """The GM's open to-dos, each with the rules' article on its kind, if there is one."""
        todos = Todo.objects.visible_to(self.seat).filter(done=False).select_related("subject").order_by("created")
        rules = rules_of(self.campaign)
        return [(todo, rules.articles.get(f"{rules.prefix}{todo.kind}s")) for todo in todos]

    @property
    def stale_threads(self) -> list[Thread]:
        return list(threads_for(self.seat).filter(used_up=None)[:STALE_THREADS])

    @cached_property
    def spotlight(self) -> list[Share]:
        return spotlight(self.seat)

    @cached_property
    def board(self) -> Board:
        return board_for(self.seat)


class NotePage(JournalPage):
    template = "journal/note/page.html"
    parts = {"note": Part("journal/note/note.html", (*LINK_TOPICS, topics.SEATS)), **SIDES}

    @property
    def is_editing(self) -> bool:
        return "edit" in self.query and self.note.edited_by(self.seat)

    @property
    def text(self) -> str:
        return text_for(self.seat, self.note)

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        super().open(request, **ids)
        if not (found := _note(self.seat, ids["note_id"])):
            raise missing()
        self.note = found[0]


@require_POST
def add_note(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    entry = perform(seat, parse(AddNote, request.POST), idempotency_key(request))
    note = Note.objects.find(seat, entry.data["note"])
    here = url("edit_note", seat.campaign_id, note.id)
    return update_response(request, seat, drawer=_editor(seat, note), drawer_url=here)


@require_safe
def edit_note(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    return HttpResponse(_editor(seat, Note.objects.find(seat, note_id)))


@require_safe
def edit_session(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    note = Note.objects.visible_to(seat).filter(session=_played(seat, number)).first()
    if note is None and not seat.is_gm:
        raise missing()
    return HttpResponse(_editor(seat, note or Note(session=number)))


def _played(seat: Seat, number: int) -> int:
    if number > seat.campaign.session:
        raise missing()
    return number


def _editor(seat: Seat, note: Note) -> str:
    if not (note.edited_by(seat) or seat.is_spectator):
        raise Refusal("You can read this page, but not edit it. Ask the GM.", 403)
    context = {"seat": seat, "campaign": seat.campaign, "note": note, "text": text_for(seat, note)}
    return render_to_string("journal/note/edit.html", context)
