"""The drawers of a fight."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.foes.queries import groups_here
from campaigns.homebrew import rules_of
from campaigns.models import Entry, Scene, Seat, Subject
from campaigns.models.prep.foes import MAX_MEMBERS
from campaigns.people.queries import by_name, cards_for, cast
from campaigns.people.search import matching
from campaigns.seats.access import gm_in
from characters.queries import Member, active
from rules.common.matching import MAX_QUERY
from rules.common.refusal import missing
from table.fights.queries import Combatant, fight_for, find_foe, find_group
from table.fights.threats import threats_for

PEOPLE_FOUND = 8
# Before anything is typed, the threats must be in view too.
PEOPLE_OFFERED = 3


def draw(request: HttpRequest, gm: Seat, name: str, /, **context: object) -> HttpResponse:
    has_stat_block = bool(rules_of(gm.campaign).sections["foe_tiers"])
    shared = {"seat": gm, "campaign": gm.campaign, "most": MAX_MEMBERS, "has_stat_block": has_stat_block}
    return render(request, f"fights/drawers/{name}.html", shared | context)


def scene_in(request: HttpRequest, gm: Seat) -> Scene | None:
    """The scene that a drawer is preparing foes for."""
    return Scene.objects.find(gm, scene_id) if (scene_id := request.GET.get("scene")) else None


def targets_for(gm: Seat) -> list[Member]:
    return sorted(active(gm), key=lambda one: one.state.away)


def _people(gm: Seat, name: str) -> list[Subject]:
    if name:
        return matching(gm, cast(gm), name)[:PEOPLE_FOUND]
    elsewhere = cast(gm).filter(kind=Subject.Kind.NPC).exclude(profile__in_scene=True)
    return list(elsewhere.order_by("-created", "id")[:PEOPLE_OFFERED])


@require_safe
def add(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """One search over the campaign's people and the threats."""
    gm, name = gm_in(request, campaign_id), request.GET.get("name", "").strip()[:MAX_QUERY]
    scene = scene_in(request, gm)
    cards = [] if scene else cards_for(gm, _people(gm, name))
    return draw(request, gm, "add", name=name, scene=scene, cards=cards, threats=threats_for(gm, name))


@require_safe
def attack(request: HttpRequest, campaign_id: str, foe_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    foe = find_foe(gm, foe_id)
    others = [one for one in fight_for(gm) if one.id != foe.id and one.standing and one.numbers.damage]
    return draw(request, gm, "attack", foe=foe, others=others, party=targets_for(gm))


@require_safe
def harm(request: HttpRequest, campaign_id: str, group_id: str, member: int) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    group = find_group(gm, group_id)
    if member not in group.members:
        raise missing()
    return draw(request, gm, "harm", group=group, member=member)


@require_safe
def edit(request: HttpRequest, campaign_id: str, group_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    return draw(request, gm, "edit", group=find_group(gm, group_id))


class Target(NamedTuple):
    """Someone whom a blow can land on. `key` is how a log entry's `dealt_to` names them."""

    key: str
    title: str
    foe: Combatant
    member: int
    hp: int | None
    here: bool


@require_safe
def deal(request: HttpRequest, campaign_id: str, entry_id: str) -> HttpResponse:
    """Whom a logged blow lands on: those in the scene first."""
    gm = gm_in(request, campaign_id)
    entry = Entry.objects.find(gm, entry_id)
    if "damage" not in entry.data:
        raise missing()
    targets = [
        Target(
            card.subject.id,
            card.subject.title,
            Combatant.of_npc(card),
            member=1,
            hp=card.profile.hp,
            here=card.profile.in_scene,
        )
        for card in cards_for(gm, by_name(cast(gm).filter(kind=Subject.Kind.NPC)))
    ]
    targets += [
        Target(key, group.member_name(number), Combatant.of_group(gm, group), member=number, hp=hp, here=True)
        for group in groups_here(gm)
        for number, hp in group.members.items()
        if (key := f"{group.id}:{number}") in entry.dealt_to.values() or hp
    ]
    # Those who can be hurt come first.
    targets.sort(key=lambda target: target.hp is None)
    return draw(request, gm, "deal", entry=entry, blow=entry.data["damage"], targets=targets)
