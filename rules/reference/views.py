"""The rules reference. It is open to anybody, and reads nothing but the catalogue."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from rules import library
from rules.common.matching import MAX_QUERY
from rules.common.refusal import missing
from rules.games import GAMES
from rules.packs.json_schema import json_schema
from rules.reference import search
from rules.reference.glossary import term_id
from rules.reference.way_back import remember, way_back


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return _page(request, "games", {"games": GAMES})


@require_safe
def credits_page(request: HttpRequest) -> HttpResponse:
    return _page(request, "credits", {})


@require_safe
def pack_schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(json_schema())


@require_safe
def index(request: HttpRequest, game: str) -> HttpResponse:
    return _page(request, "index", _context(request, game))


@require_safe
def hits(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "rules/hits.html", _context(request, game))


@require_safe
def terms(request: HttpRequest, game: str) -> HttpResponse:
    context = _context(request, game)
    by_id = {term_id(term): term for term in context["game"].manifest.terms}
    return _page(request, "terms", {**context, "terms": sorted(by_id.items())})


@require_safe
def one(request: HttpRequest, game: str, section: str, key: str) -> HttpResponse:
    context = _context(request, game)
    known = context["rules"].sections[section]
    rule = known.get(context["rules"].prefix + key) or known.get(key)
    if rule is None:
        raise missing()
    return _page(request, section.removesuffix("s"), {**context, "rule": rule})


@require_safe
def every(request: HttpRequest, game: str, section: str) -> HttpResponse:
    context = _context(request, game)
    if not context["rules"].sections[section]:
        raise missing()
    return _page(request, section, context)


def _context(request: HttpRequest, game: str) -> dict[str, Any]:
    rules = library.named(game, request)
    query = request.GET.get("q", "").strip()[:MAX_QUERY]
    found = search.find(rules, query) if query else []
    return {"game": GAMES[game], "rules": rules, "query": query, "hits": found, "grouped": _grouped}


def _grouped(rules: Iterable[Any], field: str) -> dict[Any, list[Any]]:
    """Rules grouped by a field in the pack's order, which Jinja's `groupby` would lose."""
    groups: dict[Any, list[Any]] = {}
    for rule in rules:
        groups.setdefault(getattr(rule, field), []).append(rule)
    return groups


def _page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    back = way_back(request)
    # Drawn late, so that a reader who is at a table can be given its X-card.
    response = TemplateResponse(request, f"rules/pages/{template}.html", {"rules": None, **context, "back": back})
    remember(back, request, response)
    patch_vary_headers(response, ["Cookie", "Referer"])
    return response
