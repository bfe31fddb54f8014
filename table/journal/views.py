"""The journal: a page for each session, and notes."""

from functools import cached_property
from typing import Any

from django.core.paginator import Page as ListPage
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from campaigns import topics
from campaigns.changes.perform import perform
from campaigns.homebrew import rules_of
from campaigns.live.pages import Page, Part, idempotency_key, update_response
from campaigns.missions.queries import Board, board_for
from campaigns.models import Note, Seat, Thread, Todo
from campaigns.models.notes import session_name, session_url
from campaigns.notes.actions import AddNote
from campaigns.recaps.queries import Recap, public_recap, recap_for
from campaigns.seats.access import seat_in
from campaigns.threads.queries import threads_for
from campaigns.web.address import url
from campaigns.web.forms import parse
from rules.common.refusal import missing
from rules.packs.schema.prep import Article
from table.gm_screen.spotlight import SPOTLIGHT_SESSIONS, Share, spotlight

PAGE_SIZE = 40
STALE_THREADS = 5
# Whatever can add a line to a recap, or change where a link leads.
STORY = (topics.JOURNAL, topics.CAMPAIGN, topics.SUBJECTS, topics.PARTY, topics.THREADS, topics.TIES, topics.MISSIONS)


class SessionPage(Page):
    """A session's page. Without a number it is the journal's front page, which opens on the latest session."""

    template = "journal/page.html"
    parts = {
        "away": Part("journal/away.html", (topics.AWAY, topics.CAMPAIGN, topics.KNOWN)),
        "session": Part("journal/session.html", (*STORY, topics.KNOWN)),
        "owed": Part("journal/owed.html", (topics.TODOS, topics.CAMPAIGN)),
        "prep": Part("journal/prep.html", (topics.LOG,)),
        "shelf": Part("journal/shelf.html", (topics.JOURNAL, topics.CAMPAIGN, topics.SEATS, topics.KNOWN)),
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

    @property
    def sessions(self) -> list[tuple[int, str, str]]:
        """Each session's number, name and address, the latest first."""
        titles = dict(Note.objects.visible_to(self.seat).exclude(session=None).values_list("session", "title"))
        numbers = range(self.campaign.session, -1, -1)
        return [(one, session_name(one, titles.get(one, "")), session_url(self.campaign.id, one)) for one in numbers]

    @cached_property
    def notes(self) -> ListPage[Note]:
        notes = Note.objects.visible_to(self.seat).filter(session=None).select_related("author").defer("text")
        return Paginator(notes.order_by("-created", "id"), PAGE_SIZE).get_page(self.query.get("page"))

    @cached_property
    def owed(self) -> list[tuple[Todo, Article | None]]:
        """The GM's open to-dos, each with the rules' article on its kind, if there is one."""
        todos = Todo.objects.visible_to(self.seat).filter(done=False).select_related("subject").order_by("created")
        articles = rules_of(self.campaign).articles
        return [(todo, articles.get(f"{self.campaign.game}/{todo.kind}s")) for todo in todos]

    @property
    def stale_threads(self) -> list[Thread]:
        return list(threads_for(self.seat).filter(used_up=None)[:STALE_THREADS])

    @cached_property
    def spotlight(self) -> list[Share]:
        return spotlight(self.seat)

    @cached_property
    def board(self) -> Board:
        return board_for(self.seat)


class NotePage(Page):
    template = "journal/note_page.html"
    parts = {
        "note": Part(
            "journal/note.html", (topics.JOURNAL, topics.SUBJECTS, topics.PARTY, topics.MISSIONS, topics.SEATS)
        )
    }

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        super().open(request, **ids)
        self.note = Note.objects.find(self.seat, ids["note_id"])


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
    return render_to_string("journal/edit.html", {"seat": seat, "campaign": seat.campaign, "note": note})
