"""Live pages. A page names its parts and their topics; after any change, only the parts concerned are sent again."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, ClassVar, NamedTuple
from urllib.parse import SplitResult, urlsplit

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.template.loader import get_template
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh, retarget
from markupsafe import Markup

from campaigns import topics
from campaigns.changes import log
from campaigns.changes.visibility import as_seen_by
from campaigns.clues.queries import Find, clues_for
from campaigns.handouts.queries import handouts_for
from campaigns.links import drawing
from campaigns.models import Campaign, Claim, Entry, Handout, Note, Row, Seat
from campaigns.notes import reading
from campaigns.prepared import prepared
from campaigns.recaps.absence import missed
from campaigns.recaps.queries import Recap
from campaigns.reveals.cards import Dealt, waiting_for
from campaigns.scenes.stage import STAGE_TOPICS, Stage, staged_scene
from campaigns.seats.access import demo_gm, device_token, gm_in, seat_in, seats_on_device
from campaigns.seats.seating import join_url, set_device_cookie
from campaigns.seats.spectating import mark_tab
from campaigns.topics import Topic
from campaigns.web.htmx import htmx
from campaigns.web.navigation import has_tabs, links_for, tab_of
from rules.common.refusal import Refusal

# A page further behind than this is drawn again whole.
CATCH_UP = 30


class Part(NamedTuple):
    """The template's one root element carries the part's id."""

    template: str
    topics: Collection[Topic]


# What base.html puts on every page.
FRAME_PARTS = {
    "claims": Part("seats/claims.html", (topics.CLAIMS, topics.SEATS)),
    "paused": Part("safety/paused.html", (topics.PAUSED,)),
    "reveals": Part("reveals/queue.html", (topics.CARDS, topics.KNOWN)),
}
# For a page that includes scenes/strip.html.
SCENE_STRIP = {"scene-strip": Part("scenes/strip.html", STAGE_TOPICS)}


class Page:
    """A page that stays up to date. Its templates get `page`, `seat` and `campaign`.

    Keep its data in cached properties, so that a part pays only for its own.
    """

    template: ClassVar[str]
    parts: ClassVar[dict[str, Part]] = {}
    gm_only: ClassVar[bool] = False
    # Whether the template includes log/list.html.
    has_log: ClassVar[bool] = False
    log_size: ClassVar[int] = log.PAGE_SIZE
    # Whether that log leaves out housekeeping.
    log_is_brief: ClassVar[bool] = False
    # Whether Play and Me are two panes of this page.
    has_panes: ClassVar[bool] = False

    seat: Seat

    def __init__(self, request: HttpRequest, query: QueryDict, ids: dict[str, Any]) -> None:
        self.request, self.query, self.ids = request, query, ids
        self.open(request, **ids)

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        """Set `self.seat`, or raise a Refusal. Override it for a page whose address has no campaign_id."""
        self.seat = (gm_in if self.gm_only else seat_in)(request, ids["campaign_id"])

    @classmethod
    def view(cls) -> Callable[..., HttpResponse]:
        @require_safe
        def show(request: HttpRequest, **ids: Any) -> HttpResponse:
            page = cls(request, request.GET, ids)
            if page.seat.is_spectator and not page.seat.previewer and (marking := mark_tab(request)):
                return marking
            response = page.respond()
            if token := device_token(request):
                set_device_cookie(request, response, token)
            return response

        show.page = cls  # type: ignore[attr-defined]
        return show

    def respond(self) -> HttpResponse:
        return render(self.request, self.template, self.context)

    def render(self, template: str, **more: Any) -> str:
        return get_template(template).render({**self.context, **more}).strip()

    def render_update(self, **more: Any) -> str:
        """The reply around the parts. It is the same for every page, so it leaves a subclass's context unloaded."""
        context = {"page": self, "seat": self.seat, "campaign": self.campaign}
        return get_template("campaigns/update.html").render({**context, **more}).strip()

    def changed_parts(self, changed: set[Topic]) -> dict[str, str]:
        changed = changed | {topics.LOG}
        return {
            name: self.render(part.template)
            for name, part in {**FRAME_PARTS, **self.parts}.items()
            if topics.EVERYTHING in changed or any(topic.format(**self.ids) in changed for topic in part.topics)
        }

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def context(self) -> dict[str, Any]:
        return {"page": self, "seat": self.seat, "campaign": self.campaign, "request": self.request}

    @property
    def links(self) -> list[tuple[str, str, bool]]:
        return links_for(self.seat, self.request.path)

    @property
    def tab(self) -> str:
        """Which of the five tabs this page is under, or empty for a seat that has none."""
        match = self.request.resolver_match
        return tab_of(match.url_name if match else None) if has_tabs(self.seat) else ""

    @property
    def join_url(self) -> str:
        return "" if self.seat.is_spectator else join_url(self.request, self.campaign)

    @property
    def other_seats(self) -> list[Seat]:
        """This device's other seats at the same table."""
        here = (seat for seat in seats_on_device(self.request) if seat.campaign_id == self.seat.campaign_id)
        return [seat for seat in here if seat.id != self.seat.id]

    @property
    def has_demo_switch(self) -> bool:
        return self.campaign.kind == Campaign.Kind.DEMO and demo_gm(self.request, self.campaign.id) is not None

    @cached_property
    def _bookmarks(self) -> tuple[str, Entry | None]:
        return log.bookmarks(self.seat)

    @property
    def cursor(self) -> str:
        return self._bookmarks[0]

    @property
    def last_undoable(self) -> Entry | None:
        return None if self.seat.is_spectator or self.seat.previewer else self._bookmarks[1]

    @property
    def toast_has_faded(self) -> bool:
        last = self.last_undoable
        return last is not None and last.created < timezone.now() - log.TOAST_LIFE

    @cached_property
    def log(self) -> log.LogSlice:
        return log.listed(self.seat, size=self.log_size, brief=self.log_is_brief)

    @cached_property
    def stage(self) -> Stage | None:
        return staged_scene(self.seat)

    @cached_property
    def claims(self) -> list[Claim]:
        return _waiting_claims(self.seat)

    @cached_property
    def dealt(self) -> list[Dealt]:
        """The reveals and whispers whose cards this seat hasn't closed."""
        return waiting_for(self.seat)

    @cached_property
    def finds(self) -> list[Find]:
        """The clues, for clues/list.html."""
        return clues_for(self.seat)

    @cached_property
    def handouts(self) -> list[Handout]:
        return handouts_for(self.seat)

    @cached_property
    def missed(self) -> list[Recap]:
        """The recaps for "While you were away"."""
        return missed(self.seat)

    def linked(self, text: str, row: Row | None = None) -> Markup:
        """A long text as HTML, with the links that this seat may follow. `row` is the one that it is stored on."""
        return drawing.draw(self.seat, text, row)

    def written(self, note: Note) -> list[reading.Block]:
        """A note as this seat reads it, with its passages."""
        return reading.blocks_of(self.seat, note)


class FrameOnly(Page):
    """The frame around a page that isn't the campaign's: a player's Rules tab."""

    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        self.request, self.query, self.ids, self.seat = request, QueryDict(), {}, seat


@prepared("subject__seat", "asker")
def _waiting_claims(seat: Seat) -> QuerySet[Claim]:
    waiting = Claim.objects.visible_to(seat).filter(state=Claim.State.WAITING)
    return waiting.order_by("created")


def idempotency_key(request: HttpRequest) -> str:
    """The request's idempotency key, for `perform`."""
    return str(request.META.get("HTTP_IDEMPOTENCY_KEY", ""))


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    if htmx(request):
        return HttpResponseClientRedirect(url)
    return HttpResponseRedirect(url, status=303)


def update_response(
    request: HttpRequest,
    seat: Seat,
    drawer: str | None = None,
    close: bool = False,
    redirect: str = "",
    drawer_url: str = "",
) -> HttpResponse:
    """Bring the asking page up to date, whichever page it is; and fill the drawer, close it, or leave.

    `drawer_url` is where a GET draws that drawer again, which keeps it live while it is open.
    """
    if redirect or not htmx(request):
        return go_to(request, redirect or seat.campaign.url)
    response = HttpResponse(drawer or "")
    if drawer:
        retarget(response, "#drawer")
    if drawer_url:
        response["UMF-Drawer"] = drawer_url
    if close:
        response["UMF-Close"] = "true"
    update = update_since(request, seat, request.META.get("HTTP_UMF_CURSOR", ""))
    if update.leaving:
        return update.leaving
    if update.entries:
        response.write(update.html)
        response["UMF-Entries"] = " ".join(entry.id for entry in update.entries)
    return response


class Update(NamedTuple):
    entries: list[Entry]
    html: str = ""
    # The reply for a page that can't be brought up to date, and has to load another or load afresh.
    leaving: HttpResponse | None = None


def update_since(request: HttpRequest, seat: Seat, cursor: str) -> Update:
    """What has changed on the asking page. Replies, polls and streams all carry this."""
    entries = log.since(seat, cursor, CATCH_UP + 1) if cursor else []
    if not entries:
        return Update(entries)
    try:
        page = _asking_page(request, seat)
    except Refusal:
        # What the page showed has been deleted or hidden.
        return Update(entries, leaving=go_to(request, seat.campaign.url))
    if any(topics.role(seat.id) in entry.changed for entry in entries):
        return Update(entries, leaving=HttpResponseClientRefresh())
    if page:
        return Update(entries, _catch_up(page, entries))
    if len(entries) > CATCH_UP or any(topics.PAUSED in entry.changed for entry in entries):
        # The rules aren't a page of the campaign, and the X-card covers them all the same.
        parts = {"paused": get_template(FRAME_PARTS["paused"].template).render({"campaign": seat.campaign})}
        context: dict[str, Any] = {"parts": parts, "new": [], "amended": [], "mine": None}
        return Update(entries, get_template("campaigns/update.html").render(context))
    return Update(entries)


def current_url(request: HttpRequest) -> SplitResult:
    """The address of the page that asks, or an empty one."""
    try:
        return urlsplit(htmx(request).current_url or "")
    except ValueError:
        return urlsplit("")


def _asking_page(request: HttpRequest, seat: Seat) -> Page | None:
    url = current_url(request)
    try:
        match = resolve(url.path)
    except Resolver404:
        return None
    kind: type[Page] | None = getattr(match.func, "page", None)
    if kind is None:
        return FrameOnly(request, seat) if has_tabs(seat) and url.path.startswith(reverse("rules-games")) else None
    page = kind(request, QueryDict(url.query), match.kwargs)
    return page if page.seat.id == seat.id else None


def _catch_up(page: Page, entries: list[Entry]) -> str:
    if len(entries) > CATCH_UP:
        parts = page.changed_parts({topics.EVERYTHING})
        if page.has_log:
            parts["log"] = page.render("log/list.html")
        return page.render_update(parts=parts, new=[], amended=[], mine=page.last_undoable)
    changed = {topic for entry in entries for topic in entry.topics}
    parts = page.changed_parts(changed)
    if page.has_log and topics.KNOWN in changed:
        parts["log"] = page.render("log/list.html")
    earlier = {entry.amends_id for entry in entries if entry.amends_id} - {entry.id for entry in entries}
    earlier |= topics.entries_in(changed) - {entry.id for entry in entries}
    mine = [entry for entry in entries if entry.is_for_undo_bar_of(page.seat)]
    amended = as_seen_by(page.seat, list(Entry.objects.visible_to(page.seat).filter(pk__in=earlier))) if earlier else []
    if page.seat.previewer:
        mine = []
    new = [entry for entry in reversed(entries) if not entry.quiet]
    if topics.KNOWN in changed:
        new = as_seen_by(page.seat, new)
    # Undoing an addition takes its entry out of a player's sight, and their toast must still stop offering Undo.
    unseen = earlier - {entry.id for entry in amended}
    undone = [entry.amends_id for entry in entries if entry.kind == "undo" and entry.amends_id in unseen]
    last = mine[-1] if mine else None
    return page.render_update(parts=parts, new=new, amended=amended, mine=last, undone=undone)
