"""The list of people, a page for each, and their drawers."""

from functools import cached_property
from typing import Any

from django.core.paginator import Page as ListPage
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_POST, require_safe

from campaigns import topics
from campaigns.changes.perform import perform
from campaigns.links.mentions import MENTION_TOPICS, Mentions, mentions_of
from campaigns.live.pages import Page, Part, idempotency_key, update_response
from campaigns.models import Mission, Portrait, Profile, Relation, Seat, Subject, Thread
from campaigns.people.actions import AddPerson, MergePeople, SetPortrait
from campaigns.people.fields import FIELDS, ProfileField
from campaigns.people.queries import PersonCard, by_name, cards_for, cast
from campaigns.people.search import matching
from campaigns.pictures.limits import MAX_BYTES
from campaigns.seats.access import gm_of, seat_in, seat_of
from campaigns.threads.queries import threads_for
from campaigns.web.address import url
from campaigns.web.forms import parse, uploaded
from campaigns.web.navigation import links_for
from rules.common.refusal import missing

PAGE_SIZE = 36
SHOWN = {"secret": Q(revealed=False), "revealed": Q(revealed=True), "scene": Q(profile__in_scene=True)}


class PeoplePage(Page):
    template = "people/list.html"
    parts = {"people": Part("people/cards.html", (topics.SUBJECTS, topics.PARTY))}

    @cached_property
    def tagged(self) -> dict[str, set[str]]:
        """The subjects that carry each tag."""
        found: dict[str, set[str]] = {}
        for profile in Profile.objects.visible_to(self.seat).exclude(tags="").only("subject_id", "tags"):
            for tag in profile.tag_list:
                found.setdefault(tag.casefold(), set()).add(profile.subject_id)
        return dict(sorted(found.items()))

    @cached_property
    def found(self) -> ListPage[Subject]:
        seat, kind, show = self.seat, self.query.get("kind", ""), self.query.get("show", "")
        subjects = Subject.objects.visible_to(seat).filter(kind=kind) if kind in Subject.Kind.values else cast(seat)
        if seat.is_gm and show in SHOWN:
            subjects = subjects.filter(SHOWN[show])
        found = matching(seat, subjects, self.query.get("q", ""))
        if tag := self.query.get("tag"):
            found = [subject for subject in found if subject.id in self.tagged.get(tag, ())]
        return Paginator(found, PAGE_SIZE).get_page(self.query.get("page"))

    @cached_property
    def cards(self) -> list[PersonCard]:
        return cards_for(self.seat, self.found)


class PersonPage(Page):
    template = "people/person.html"
    parts = {
        "person": Part("people/file.html", (topics.subject("{subject_id}"), topics.THREADS, topics.MISSIONS)),
        "mentions": Part("journal/mentions.html", MENTION_TOPICS),
    }

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        self.seat = seat_of(request, Subject, ids["subject_id"])
        self.subject = Subject.objects.find(self.seat, ids["subject_id"])

    @property
    def links(self) -> list[tuple[str, str, bool]]:
        return links_for(self.seat, url("people", self.campaign.id))

    @property
    def fields(self) -> list[ProfileField]:
        """The profile's fields that get a plain control, the long ones last."""
        return sorted((field for field in FIELDS if not field.own_control), key=lambda field: field.is_long)

    @cached_property
    def card(self) -> PersonCard:
        return cards_for(self.seat, [self.subject])[0]

    @property
    def mentions(self) -> Mentions:
        return mentions_of(self.seat, self.subject)

    @cached_property
    def relations(self) -> list[Relation]:
        theirs = Relation.objects.visible_to(self.seat).filter(Q(source=self.subject) | Q(target=self.subject))
        return list(theirs.select_related("source", "target").order_by("created", "id"))

    @cached_property
    def threads(self) -> list[Thread]:
        return list(threads_for(self.seat).filter(Q(owner=self.subject) | Q(about=self.subject)))

    @cached_property
    def missions(self) -> list[Mission]:
        return list(
            Mission.objects.visible_to(self.seat).filter(roles__subject=self.subject).distinct().order_by("created")
        )


@require_POST
def add(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _then_open(request, seat_in(request, campaign_id), AddPerson)


@require_POST
def merge(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _then_open(request, seat_in(request, campaign_id), MergePeople)


def _then_open(request: HttpRequest, seat: Seat, action: type[AddPerson | MergePeople]) -> HttpResponse:
    subject_id = perform(seat, parse(action, request.POST), idempotency_key(request)).subject_id
    return update_response(request, seat, redirect=url("person", subject_id) if subject_id else "")


@require_safe
def drawer(request: HttpRequest, subject_id: str, name: str) -> HttpResponse:
    """One of a person's drawers. `name` comes from the URL configuration, not from the request."""
    seat = gm_of(request, Subject, subject_id)
    subject = Subject.objects.find(seat, subject_id)
    others = by_name(Subject.objects.visible_to(seat).exclude(pk=subject_id)) if name != "harm" else []
    context = {"campaign": seat.campaign, "card": cards_for(seat, [subject])[0], "others": others}
    return render(request, f"people/drawers/{name}.html", context)


@require_safe
def edit_tie(request: HttpRequest, relation_id: str) -> HttpResponse:
    seat = gm_of(request, Relation, relation_id)
    relation = Relation.objects.find(seat, relation_id)
    return render(request, "people/drawers/edit_tie.html", {"campaign": seat.campaign, "relation": relation})


@require_safe
def portrait(request: HttpRequest, subject_id: str) -> HttpResponse:
    seat = seat_of(request, Subject, subject_id)
    return portrait_response(request, Portrait.objects.visible_to(seat).filter(subject_id=subject_id).first())


def portrait_response(request: HttpRequest, found: Portrait | None) -> HttpResponse:
    if found is None:
        raise missing()
    # A browser asks again each time, so hiding someone takes their face away too.
    headers = {"ETag": f'"{found.id}"', "Cache-Control": "private, no-cache"}
    response = HttpResponse(bytes(found.image), content_type="image/webp", headers=headers)
    return get_conditional_response(request, etag=headers["ETag"], response=response) or response


@require_POST
def upload_portrait(request: HttpRequest, subject_id: str) -> HttpResponse:
    seat = seat_of(request, Subject, subject_id)
    subject = Subject.objects.find(seat, subject_id)
    image = uploaded(request, "image", MAX_BYTES, "picture")
    perform(seat, SetPortrait(subject=subject.id, image=image), idempotency_key(request))
    return update_response(request, seat)
