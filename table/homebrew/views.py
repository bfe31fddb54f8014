"""The list of a campaign's homebrew, and its pack going out and coming in."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns import topics
from campaigns.changes.perform import perform
from campaigns.live.pages import Page, Part, idempotency_key, update_response
from campaigns.models import Seat, Todo
from campaigns.seats.access import gm_in, seat_in
from campaigns.web.address import url
from campaigns.web.downloads import download
from campaigns.web.forms import uploaded
from rules.common.refusal import Refusal
from rules.packs import loading, yaml_text
from rules.packs.catalogue import keyed
from rules.packs.schema.pack import Pack
from table.homebrew import drafts, uploads
from table.homebrew.actions import DeleteRule, UploadPack
from table.homebrew.forms.fields import RuleForm, slug
from table.homebrew.forms.kinds import FORMS
from table.homebrew.sheets import consequences
from table.homebrew.shelf import GM_WRITES, Shelf

NICHE_MOVE = "niche-move"


class HomebrewPage(Page):
    template = "homebrew/page.html"
    parts = {"homebrew": Part("homebrew/list.html", (topics.RULES, topics.PARTY, topics.TODOS))}

    @property
    def forms(self) -> dict[str, type[RuleForm]]:
        return {section: form for section, form in FORMS.items() if self.seat.is_gm or section not in GM_WRITES}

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
    text = yaml_text.dump(loading.as_data(shelf.pack(shelf.visible)))
    name = slug(shelf.seat.campaign.name) or "campaign"
    return download(text.encode(), name, "-homebrew.yaml", "application/yaml; charset=utf-8")


@require_safe
def confirm_delete(request: HttpRequest, campaign_id: str, section: str, key: str) -> HttpResponse:
    shelf = Shelf(gm_in(request, campaign_id))
    rule = shelf.find(section, key)
    context = {"campaign": shelf.seat.campaign, "section": section, "rule": rule, "name": shelf.name_of(rule)}
    try:
        _, after = DeleteRule(section=section, id=key).outcome(shelf)
    except Refusal as refusal:
        return render(request, "homebrew/delete.html", {**context, "obstacle": refusal.message})
    sheets = consequences(shelf, after)
    untouched = [member.name for member in shelf.users(section, key) if member.name not in dict(sheets)]
    context |= {"obstacle": "", "sheets": sheets, "untouched": untouched}
    return render(request, "homebrew/delete.html", context)


def _sent(request: HttpRequest) -> Pack:
    return loading.read(uploaded(request, "pack", yaml_text.MAX_BYTES))


@require_POST
def check_upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    context = upload_preview(seat_in(request, campaign_id), lambda: _sent(request))
    return render(request, "homebrew/upload.html", context)


def upload_preview(seat: Seat, read: Callable[[], Pack]) -> dict[str, Any]:
    """What homebrew/upload.html shows of a pack."""
    shelf = Shelf(seat)
    upload, faults, names = None, [], {}
    try:
        pack = read()
        names = {key: shelf.name_of(rule) for (_, key), rule in keyed(pack).items()}
        upload = uploads.plan(shelf, pack)
    except Refusal as refusal:
        faults = drafts.in_words(refusal.message.splitlines(), shelf, names)
    sheets = consequences(shelf, upload.rules) if upload else []
    return {"shelf": shelf, "upload": upload, "faults": faults, "sheets": sheets}


@require_POST
def upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    store_pack(seat, lambda: _sent(request), idempotency_key(request))
    return update_response(request, seat, redirect=url("homebrew", seat.campaign_id))


def store_pack(seat: Seat, read: Callable[[], Pack], key: str) -> None:
    try:
        perform(seat, UploadPack(pack=read()), key)
    except loading.BadPack as error:
        # The homebrew may have changed since the pack was checked.
        raise loading.BadPack(drafts.in_words(error.faults, Shelf(seat)), error.status) from None
