"""The city as a list, with filters."""

from collections import defaultdict
from functools import cached_property

from django.core.paginator import Page as ListPage
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet

from campaigns import topics
from campaigns.city.queries import facts_for
from campaigns.live.pages import Page, Part
from campaigns.models import Membership, Profile, Seat, SharedDetail, Subject, Turf, Whereabouts
from campaigns.people.queries import by_name, cast
from campaigns.people.search import matching
from campaigns.web.address import url
from campaigns.web.navigation import links_for

Options = list[tuple[str, str]]

PAGE_SIZE = 50
_KINDS = [("npc", "People"), ("place", "Places"), ("faction", "Factions"), ("character", "The party")]
_SHOWN = {
    "gm": Q(revealed=False, knowers={}),
    "secret": Q(revealed=False),
    "revealed": Q(revealed=True),
    "scene": Q(profile__in_scene=True),
}


class PeoplePage(Page):
    template = "city/list.html"
    parts = {"people": Part("city/rows.html", (topics.SUBJECTS, topics.PARTY, topics.CITY, topics.KNOWN))}

    @property
    def links(self) -> list[tuple[str, str, bool]]:
        return links_for(self.seat, url("city", self.campaign.id))

    @cached_property
    def details(self) -> dict[str, dict[str, str]]:
        """Each subject's role, status and tags as this seat knows them: as they stand, or as they were shared."""
        if self.seat.is_gm:
            written = Profile.objects.visible_to(self.seat).exclude(role="", status="", tags="")
            rows = written.values_list("subject_id", "role", "status", "tags")
            return {pk: {"role": role, "status": status, "tags": tags} for pk, role, status, tags in rows}
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for pk, field, text in SharedDetail.objects.visible_to(self.seat).values_list("subject_id", "field", "text"):
            found[pk][field] = text
        return found

    def _holders(self, field: str) -> dict[str, set[str]]:
        """The subjects that have each tag, or each status."""
        found = defaultdict(set)
        for pk, details in self.details.items():
            text = details.get(field, "").casefold()
            for word in filter(None, map(str.strip, text.split(",") if field == "tags" else [text])):
                found[word].add(pk)
        return dict(sorted(found.items()))

    @cached_property
    def tagged(self) -> dict[str, set[str]]:
        return self._holders("tags")

    @cached_property
    def statuses(self) -> dict[str, set[str]]:
        return self._holders("status")

    @cached_property
    def _groups(self) -> Options:
        return [(one.id, one.title) for one in by_name(cast(self.seat).exclude(kind=Subject.Kind.NPC))]

    @property
    def group_options(self) -> Options:
        return [("", "Choose…"), *self._groups]

    @property
    def filters(self) -> list[tuple[str, str, Options]]:
        """The name, the label and the options of each filter that has something to choose from."""
        knowers = [("revealed", "Everyone knows"), ("secret", "Not everyone knows")]
        if self.seat.is_gm:
            knowers += [("gm", "Only the GM knows"), ("scene", "In this scene")]
            knowers += [(pk, f"{one.title} knows") for pk, one in self.seat.party.items() if not one.spare]
        filters = [
            ("kind", "Kind", "Any kind", _KINDS),
            ("show", "Who knows", "Whoever knows", knowers),
            ("under", "Place or faction", "Anywhere", self._groups),
            ("tag", "Tag", "Any tag", [(tag, tag) for tag in self.tagged]),
            ("status", "Status", "Any status", [(status, status) for status in self.statuses]),
        ]
        return [(name, label, [("", unset), *options]) for name, label, unset, options in filters if options]

    def _filtered(self) -> QuerySet[Subject]:
        seat, kind, show = self.seat, self.query.get("kind", ""), self.query.get("show", "")
        subjects = Subject.objects.visible_to(seat).filter(kind=kind) if kind in Subject.Kind.values else cast(seat)
        if show in _SHOWN and (seat.is_gm or show in ("secret", "revealed")):
            subjects = subjects.filter(_SHOWN[show])
        elif seat.is_gm and show in seat.party:
            subjects = subjects.filter(Subject.known_by(Seat(id=show, campaign_id=seat.campaign_id)))
        if under := self.query.get("under", ""):
            under = under if under.isprintable() else ""
            inside = Whereabouts.objects.visible_to(seat).filter(place=under).values("subject")
            members = Membership.objects.visible_to(seat).filter(faction=under).values("subject")
            turf = Turf.objects.visible_to(seat).filter(faction=under).values("place")
            subjects = subjects.filter(Q(pk__in=inside) | Q(pk__in=members) | Q(pk__in=turf))
        return subjects

    @cached_property
    def found(self) -> ListPage[Subject]:
        found = matching(self.seat, self._filtered(), self.query.get("q", ""))
        for name, holders in (("tag", self.tagged), ("status", self.statuses)):
            if word := self.query.get(name):
                found = [subject for subject in found if subject.id in holders.get(word, ())]
        return Paginator(found, PAGE_SIZE).get_page(self.query.get("page"))

    @cached_property
    def whereabouts(self) -> dict[str, Whereabouts]:
        return {row.subject_id: row for row in facts_for(self.seat, Whereabouts).filter(subject__in=list(self.found))}
