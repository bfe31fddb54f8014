"""Writing the city's facts inside any action, and telling just their readers."""

from collections.abc import Iterable

from campaigns import topics
from campaigns.changes.recorder import Change
from campaigns.changes.visibility import UNSAID
from campaigns.models import Fact, Membership, Pin, Seat, Subject, Whereabouts
from campaigns.models.audience import Readers
from campaigns.reveals.audiences import set_audience
from rules.common.refusal import invalid

MAX_DEPTH = 20


def find_kind(seat: Seat, pk: str, kind: str, field: str) -> Subject:
    """The place or the faction that an input names."""
    subject = Subject.objects.visible_to(seat).filter(pk=pk).first()
    if subject is None:
        raise invalid(f"That {kind} isn't here. It may have been deleted or merged, so choose again.", field)
    if subject.kind != kind:
        raise invalid(f"{subject.title} isn't a {kind}.", field)
    return subject


def tell_everyone(change: Change) -> None:
    """Have every page hear of a change whose own entry is the GM's."""
    if not any(follower.audience == "all" for follower in change.followers):
        change.log_also(text=UNSAID, quiet=True)


def log_fact(change: Change, row: Fact | Pin, verb: str) -> None:
    """Log a change to a fact, unlisted. Call it before deleting one. Those who know the fact hear of it."""
    change.log(f"{row.noun} {verb}.", kind="person", detail=row.label if verb == "deleted" else "", audience="gm")
    change.entry.quiet = True
    if row.is_public:
        tell_everyone(change)


def remove(change: Change, row: Fact) -> None:
    if row.is_public:
        tell_everyone(change)
    change.delete(row)


def move(change: Change, subject: Subject, place: Subject | None, field: str = "place") -> None:
    """Put someone or somewhere in a place, or in none. Where they have gone starts as the GM's secret."""
    now = Whereabouts.objects.filter(subject=subject).first()
    if place is None:
        if now:
            remove(change, now)
        return
    if now and now.place_id == place.id:
        return
    _check_fits(subject, place, field)
    if now is None:
        change.create(Whereabouts(subject=subject, place=place))
        return
    if now.is_public:
        tell_everyone(change)
    set_audience(change, now, Readers())
    now.place = place
    change.save(now)
    change.touch(topics.KNOWN)


def _check_fits(subject: Subject, place: Subject, field: str) -> None:
    if subject == place:
        raise invalid(f"{subject.title} can't be inside itself.", field)
    around = Whereabouts.around(place.id)
    if subject.id in around:
        raise invalid(f"{place.title} is inside {subject.title}. Move it out first.", field)
    if len(around) >= MAX_DEPTH:
        raise invalid(f"Places go {MAX_DEPTH} deep at most.", field)


def join(change: Change, subject: Subject, faction: Subject, role: str = "", field: str = "faction") -> Membership:
    """Make someone a member. One who already is keeps their role, unless they had none."""
    if subject == faction:
        raise invalid(f"{faction.title} can't be a member of itself.", field)
    row = Membership.objects.filter(subject=subject, faction=faction).first()
    if row is None:
        return change.create(Membership(subject=subject, faction=faction, role=role))
    if role and role != row.role:
        if row.role:
            raise invalid(f"{subject.title} is a member already, as {row.role}. Change the role there.", "role")
        change.watch(row).role = role
        change.save(row)
    return row


def set_factions(change: Change, subject: Subject, faction_ids: Iterable[str]) -> None:
    factions = [find_kind(change.seat, pk, "faction", "factions") for pk in dict.fromkeys(faction_ids)]
    for row in Membership.objects.filter(subject=subject).exclude(faction__in=factions):
        remove(change, row)
    for faction in factions:
        join(change, subject, faction, field="factions")
