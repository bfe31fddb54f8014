"""The handouts' pages and drawers, and taking in a file."""

from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from django.core.paginator import Page as PageOf
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.changes.perform import perform
from campaigns.handouts.actions import ReplacePages, UploadHandout
from campaigns.handouts.queries import HANDOUT_TOPICS, find_handout
from campaigns.links.mentions import LINK_TOPICS
from campaigns.live.pages import Page, Part, idempotency_key, update_response
from campaigns.models import Handout, Seat
from campaigns.pictures.intake import take_pages
from campaigns.pictures.limits import MAX_BYTES
from campaigns.seats.access import gm_in, seat_in
from campaigns.web.address import url
from campaigns.web.forms import uploaded

# For any page that includes the shelf.
HANDOUT_SHELF = {"handouts": Part("handouts/shelf.html", HANDOUT_TOPICS)}
HANDOUTS_A_PAGE = 60
UNTITLED = "A handout"
# What browsers call a picture that was pasted.
_PASTED = "image"


class HandoutsPage(Page):
    template = "handouts/all.html"
    parts = {"all-handouts": Part("handouts/list.html", HANDOUT_TOPICS)}

    @cached_property
    def found(self) -> "PageOf[Handout]":
        return Paginator(self.handouts, HANDOUTS_A_PAGE).get_page(self.query.get("page"))


class OneHandoutPage(Page):
    template = "handouts/page.html"
    parts = {"handout": Part("handouts/file.html", (*HANDOUT_TOPICS, *LINK_TOPICS))}

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        self.seat = seat_in(request, ids["campaign_id"])
        self.handout = find_handout(self.seat, ids["handout_id"])


@require_safe
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return render(request, "handouts/new.html", {"campaign": gm_in(request, campaign_id).campaign})


@require_safe
def edit(request: HttpRequest, campaign_id: str, handout_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    context = {"seat": gm, "campaign": gm.campaign, "handout": find_handout(gm, handout_id)}
    return render(request, "handouts/edit.html", context)


@require_POST
def upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Adds one file as a handout, and gives the address of the drawer that shows it."""
    gm = gm_in(request, campaign_id)
    pictures = _pictures(request, gm)
    action = UploadHandout(title=title_from(request.FILES.getlist("file")[0].name or ""), pictures=pictures)
    handout_id = perform(gm, action, idempotency_key(request)).data["thing"]
    return JsonResponse({"next": f"{url('who_knows', campaign_id, handout_id)}?show", "title": action.title})


@require_POST
def replace_pages(request: HttpRequest, campaign_id: str, handout_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    handout = Handout.objects.find(gm, handout_id)
    perform(gm, ReplacePages(handout=handout.id, pictures=_pictures(request, gm)), idempotency_key(request))
    return update_response(request, gm)


def _pictures(request: HttpRequest, gm: Seat) -> list[str]:
    return [picture.id for picture in take_pages(uploaded(request, "file", MAX_BYTES), gm.campaign)]


def title_from(filename: str) -> str:
    words = " ".join(PurePosixPath(filename).stem.replace("_", " ").split())[:120]
    return UNTITLED if words in ("", _PASTED) else words
