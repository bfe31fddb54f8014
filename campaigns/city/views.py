"""The city, a dossier as a page and as a drawer, and the drawer that adds to the city."""

from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns import topics
from campaigns.changes.perform import perform
from campaigns.city.dossier import DOSSIER_TOPICS, Dossier
from campaigns.city.tree import MOST, Tree
from campaigns.live.pages import Page, Part, idempotency_key, update_response
from campaigns.maps.queries import MAP_TOPICS, Chart, chart_for
from campaigns.models import Seat, Subject
from campaigns.people.actions import AddPerson
from campaigns.people.queries import by_name, cast, known_subject
from campaigns.people.search import matching
from campaigns.seats.access import gm_in, seat_in, seat_of
from campaigns.web.address import url
from campaigns.web.forms import parse
from campaigns.web.navigation import links_for
from rules.common.refusal import missing

# For the pages around a session, which have `clocks`.
CLOCKS = {"clocks": Part("city/clocks.html", (topics.CITY, topics.SUBJECTS, topics.CAMPAIGN))}
_MOST_FOLDS = 40


def _with_edit(address: str, edit: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}{urlencode({'edit': edit})}" if edit else address


def _find(seat: Seat, subject_id: str) -> Subject:
    if subject := known_subject(seat, subject_id):
        return subject
    raise missing()


class CityPage(Page):
    """All that the reader has chosen is in the address, so that each part can be drawn again as it stood."""

    template = "city/page.html"
    parts = {
        "city-tree": Part("city/tree.html", (topics.SUBJECTS, topics.CITY, topics.KNOWN)),
        "city-map": Part("maps/pane.html", MAP_TOPICS),
        "dossier": Part("city/side.html", DOSSIER_TOPICS),
    }

    def _asked(self, name: str) -> str:
        text = self.query.get(name, "")[:100]
        return text if text.isprintable() else ""

    @cached_property
    def folds(self) -> dict[str, bool]:
        """Whether each branch that the reader has pressed is open. The last press counts."""
        pressed = (one.partition(":") for one in self.query.getlist("fold")[-_MOST_FOLDS:])
        return {pk: way == "open" for way, _, pk in pressed}

    @cached_property
    def choices(self) -> list[tuple[str, str]]:
        folds = [("fold", f"{'open' if is_open else 'shut'}:{pk}") for pk, is_open in self.folds.items()]
        return [*((name, self._asked(name)) for name in ("map", "at", "by") if self._asked(name)), *folds]

    @property
    def sought(self) -> str:
        return self._asked("q").strip()

    @property
    def by_faction(self) -> bool:
        return self._asked("by") == "faction"

    @cached_property
    def chosen(self) -> Subject | None:
        pk = self._asked("at")
        return known_subject(self.seat, pk) if pk else None

    @property
    def has_lost_its_subject(self) -> bool:
        return bool(self._asked("at")) and self.chosen is None

    @cached_property
    def dossier(self) -> Dossier | None:
        query = [*self.choices, *([("q", self.sought)] if self.sought else ())]
        address = f"{url('city', self.campaign.id)}?{urlencode(query)}"
        if self.chosen is None:
            return None
        return Dossier(
            self.seat,
            self.chosen,
            edit=self._asked("edit"),
            address=lambda edit: _with_edit(address, edit),
            host="pane",
        )

    @cached_property
    def flagged(self) -> set[str]:
        """The open faction's turf."""
        return {row.place_id for row in self.dossier.turf} if self.dossier else set()

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.seat, self.by_faction, self.folds, self.chosen)

    @cached_property
    def found(self) -> list[Subject]:
        return matching(self.seat, cast(self.seat), self.sought)[:MOST]

    @cached_property
    def chart(self) -> Chart:
        return chart_for(self.seat, self._asked("map"))


class DossierPage(Page):
    template = "dossier/page.html"
    parts = {"dossier": Part("dossier/part.html", DOSSIER_TOPICS)}

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        self.seat = seat_of(request, Subject, ids["subject_id"])
        subject = _find(self.seat, ids["subject_id"])
        self.dossier = Dossier(self.seat, subject, self.query.get("edit", ""), lambda key: _with_edit(subject.url, key))

    @property
    def links(self) -> list[tuple[str, str, bool]]:
        return links_for(self.seat, url("city", self.campaign.id))


@require_safe
def dossier(request: HttpRequest, subject_id: str) -> HttpResponse:
    seat = seat_of(request, Subject, subject_id)
    subject, edit = _find(seat, subject_id), request.GET.get("edit", "")
    shown = Dossier(
        seat, subject, edit=edit, address=lambda key: _with_edit(url("dossier", subject.id), key), host="drawer"
    )
    return render(request, "dossier/drawer.html", {"seat": seat, "campaign": seat.campaign, "d": shown})


@require_safe
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    places = [(one.id, one.title) for one in by_name(cast(gm).filter(kind=Subject.Kind.PLACE))]
    options = [("", "Nowhere yet"), *places] if places else []
    context = {"campaign": gm.campaign, "places": options, "inside": request.GET.get("at", "")}
    return render(request, "city/add.html", context)


@require_POST
def add(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    subject_id = perform(seat, parse(AddPerson, request.POST), idempotency_key(request)).subject_id
    address = _with_edit(f"{url('city', campaign_id)}?at={subject_id}", "all")
    return update_response(request, seat, redirect=address if subject_id else "")
