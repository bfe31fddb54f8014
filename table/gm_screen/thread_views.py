"""The page of threads, and the drawer that edits one."""

from functools import cached_property

from django.core.paginator import Page as ListPage
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import topics
from campaigns.live.pages import Page, Part
from campaigns.models import Thread
from campaigns.seats.access import seat_of
from campaigns.threads.queries import THREAD_TOPICS, THREADS_A_PAGE, threads_for
from table.gm_screen.spotlight import SPOTLIGHT_SESSIONS, Share, spotlight


class ThreadsPage(Page):
    template = "threads/page.html"
    parts = {
        "thread-list": Part("threads/list.html", THREAD_TOPICS),
        "spotlight": Part("threads/spotlight.html", (topics.LOG,)),
    }
    spotlight_sessions = SPOTLIGHT_SESSIONS

    @cached_property
    def found(self) -> ListPage[Thread]:
        threads, kind = threads_for(self.seat), self.query.get("kind", "")
        if kind in Thread.Kind.values:
            threads = threads.filter(kind=kind)
        return Paginator(threads, THREADS_A_PAGE).get_page(self.query.get("page"))

    @cached_property
    def spotlight(self) -> list[Share]:
        return spotlight(self.seat)


@require_safe
def edit(request: HttpRequest, thread_id: str) -> HttpResponse:
    seat = seat_of(request, Thread, thread_id)
    thread = Thread.objects.find(seat, thread_id)
    return render(request, "threads/edit.html", {"seat": seat, "campaign": seat.campaign, "thread": thread})
