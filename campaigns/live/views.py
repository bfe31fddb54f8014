"""The routes that every live page shares, and the log."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.changes import log
from campaigns.changes.perform import ACTIONS, perform
from campaigns.live.feeds import Feed
from campaigns.live.hub import offered_stream
from campaigns.live.pages import Page, idempotency_key, update_response
from campaigns.notes.open_texts import check_open
from campaigns.seats.access import held_seat, seat_in
from campaigns.web.address import ours
from campaigns.web.forms import parse
from rules.common.refusal import invalid
from rules.common.registry import action_named
from rules.common.revising import Revising


@require_POST
def do(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    action = action_named(ACTIONS, request.POST.get("type", ""))
    if action.anonymous:
        # The server logs this address, and the time of a line could tell who it was.
        raise invalid("Use the X-card, or the page of lines and veils, for that.")
    sent = parse(action, request.POST)
    was: dict[str, str] = sent.was if isinstance(sent, Revising) else {}
    for field in action.open_texts:
        check_open(was.get(field, ""), getattr(sent, field) or "", field)
    perform(seat, sent, idempotency_key(request))
    return update_response(request, seat, redirect=ours(request.POST.get("_next", "")))


@require_safe
def refresh(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return update_response(request, seat_in(request, campaign_id))


@require_safe
def stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    # An EventSource can set no header. One event is enough to bring a page up to date.
    # A GM who views as a player listens as themself, or that player would seem to be connected.
    seat = held_seat(request, campaign_id, request.GET.get("seat"))
    cursor = request.headers.get("Last-Event-ID") or request.GET.get("after", "")
    if (held := offered_stream.get()) and "heartbeat" in request.GET:
        held.hears_heartbeat = True
    # A page from before an upgrade names no address, and asks after each event.
    page = ours(request.GET.get("page", ""))
    feed = Feed(request, seat, page, cursor) if page and cursor else None
    if feed:
        feed.check_seat()
    return log.stream(seat, cursor, only_newest=True, presence="presence" in request.GET, draw=feed)


class LogPage(Page):
    template = "log/page.html"
    has_log = True


@require_safe
def older_entries(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    found = log.listed(seat, request.GET.get("before", ""), brief="brief" in request.GET)
    return render(request, "log/entries.html", {"seat": seat, "campaign": seat.campaign, "log": found})
