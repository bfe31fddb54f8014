"""The search drawer, and the page on which a homebrew hit opens."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.live.pages import Page
from campaigns.seats.access import seat_in
from characters.queries import rules_for
from rules.common.matching import MAX_QUERY
from rules.common.refusal import missing
from rules.packs.schema.pack import GM_SECTIONS
from table.search.queries import find


@require_safe
def search(request: HttpRequest, campaign_id: str, template: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    query = request.GET.get("q", "").strip()[:MAX_QUERY]
    return render(request, template, {"seat": seat, "query": query, "hits": find(seat, query)})


class HomebrewRulePage(Page):
    """A page for one homebrew rule, since the public reference has only the official ones."""

    template = "search/rule.html"

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        super().open(request, **ids)
        self.rules = rules_for(self.seat)
        key = ids["key"]
        for section, rules in self.rules.sections.items():
            if section == "wordings" or (section in GM_SECTIONS and not self.seat.is_gm):
                continue
            for rule in rules.values():
                if rule.id == key or (section == "foe_tiers" and any(move.id == key for move in rule.moves)):
                    self.section, self.rule = section, rule
                    return
        raise missing()
