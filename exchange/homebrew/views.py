"""The list of a campaign's homebrew, and its pack going out and coming in."""

from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import seat_in
from campaigns.address import url
from campaigns.forms import uploaded
from campaigns.models import Todo
from campaigns.pages import Page, Part, once, updated
from campaigns.writing import perform
from exchange.downloads import download
from exchange.homebrew import uploads
from exchange.homebrew.actions import UploadPack
from exchange.homebrew.fields import RuleForm, slug
from exchange.homebrew.forms import FORMS
from exchange.homebrew.shelf import Shelf
from rules.engine import pack_text, packs
from rules.engine.refusal import Refusal
from rules.engine.schema.pack import GM_SECTIONS, Pack

NICHE_MOVE = "niche-move"


class HomebrewPage(Page):
    template = "homebrew/page.html"
    parts = {"homebrew": Part("homebrew/list.html", ("rules", "party", "todos"))}

    @property
    def forms(self) -> dict[str, type[RuleForm]]:
        return {section: form for section, form in FORMS.items() if self.seat.is_gm or section not in GM_SECTIONS}

    @cached_property
    def shelf(self) -> Shelf:
        return Shelf(self.seat)

    @cached_property
    def todos(self) -> list[Todo]:
        owed = Todo.objects.visible_to(self.seat).filter(kind=NICHE_MOVE, done=False)
        return list(owed.select_related("subject").order_by("created"))


@require_safe
def download_pack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    shelf = Shelf(seat_in(request, campaign_id))
    text = pack_text.dump(packs.as_data(shelf.pack(shelf.visible)))
    name = slug(shelf.seat.campaign.name) or "campaign"
    return download(text.encode(), name, "-homebrew.yaml", "application/yaml; charset=utf-8")


def _sent(request: HttpRequest) -> Pack:
    return packs.read(uploaded(request, "pack", pack_text.MAX_BYTES))


@require_POST
def check_upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    shelf = Shelf(seat_in(request, campaign_id))
    upload, faults = None, []
    try:
        upload = uploads.plan(shelf, _sent(request))
    except Refusal as refusal:
        faults = refusal.message.splitlines()
    return render(request, "homebrew/upload.html", {"shelf": shelf, "upload": upload, "faults": faults})


@require_POST
def upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    perform(seat, UploadPack(pack=_sent(request)), once(request))
    return updated(request, seat, redirect=url("homebrew", seat.campaign_id))
