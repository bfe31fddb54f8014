"""The addresses of the PDFs."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.seats.access import gm_in, seat_in
from campaigns.web.downloads import download
from characters.access import member_at
from characters.queries import everyone, rules_for
from exchange.exporters.paper import documents
from exchange.exporters.paper.press import PAPERS, Size, press
from rules import library
from rules.common.refusal import invalid, missing
from rules.packs.catalogue import Catalogue

# Anybody may ask for a playbook or the handout, and they change only when the rules do.
_press_once = lru_cache(maxsize=24)(press)


def pdf_response(document: documents.Document, size: Size, *, keep: bool = False) -> HttpResponse:
    pdf = (_press_once if keep else press)(document.html, size)
    return download(pdf, slugify(document.title, allow_unicode=True) or "sheet", ".pdf", "application/pdf", save=False)


def _size(request: HttpRequest) -> Size:
    asked = request.GET.get("size", "a4").lower()
    for size in PAPERS:
        if size == asked:
            return size
    raise invalid("The size is a4 or letter.", "size")


def _rules(request: HttpRequest, game: str, campaign_id: str) -> Catalogue:
    """The rules to print. A campaign's own have its homebrew, and need a seat."""
    if campaign_id:
        return rules_for(seat_in(request, campaign_id))
    return library.named(game, request)


@require_safe
def sheet(request: HttpRequest, character_id: str) -> HttpResponse:
    found = member_at(request, character_id)
    return pdf_response(documents.character_sheet(found), _size(request))


@require_safe
def playbook(request: HttpRequest, game: str = "", campaign_id: str = "") -> HttpResponse:
    rules = _rules(request, game, campaign_id)
    found = rules.playbooks.get(request.GET.get("playbook", ""))
    if found is None:
        raise missing()
    return pdf_response(documents.blank_playbook(rules, found), _size(request), keep=True)


@require_safe
def handout(request: HttpRequest, game: str = "", campaign_id: str = "") -> HttpResponse:
    return pdf_response(documents.basic_moves(_rules(request, game, campaign_id)), _size(request), keep=True)


@require_safe
def brief(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return pdf_response(documents.session_brief(gm_in(request, campaign_id)), _size(request))


@require_safe
def drawer(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Everything that this seat can print. `?character=` narrows the sheets to one."""
    seat = seat_in(request, campaign_id)
    sheets = [one for one in everyone(seat) if request.GET.get("character", one.id) == one.id]
    context = {"seat": seat, "campaign": seat.campaign, "sheets": sheets, "rules": rules_for(seat)}
    return render(request, "paper/links/drawer.html", context)
