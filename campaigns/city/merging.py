"""What a merge does about the facts of which there can be only one. The rest simply follow."""

from collections.abc import Iterator

from django.db.models import Q

from campaigns.changes.recorder import Change
from campaigns.models import Alias, Clock, Fact, Goal, Membership, Subject, Turf, Whereabouts
from campaigns.reveals.audiences import set_audience


def make_room(change: Change, gone: Subject, kept: Subject) -> list[str]:
    """Delete the facts that the merged subject can't hold, and return what they said, for the GM's notes."""
    clashes = list(_clashes(gone, kept))
    said = [row.label for row in clashes]
    for row in clashes:
        change.delete(row)
    for going, staying in _said_twice(gone, kept):
        set_audience(change, staying, staying.chosen | going.chosen)
    names = Alias.objects.filter(subject__in=(gone, kept)).values_list("name", flat=True)
    if gone.name and gone.name != kept.name and gone.name not in names:
        change.create(Alias(subject=kept, name=gone.name))
    return said


def _said_twice(gone: Subject, kept: Subject) -> Iterator[tuple[Fact, Fact]]:
    """The pairs of facts that say the same of both. Whoever knew either knows the one that stays."""
    for model in (Whereabouts, Membership, Turf):
        for end, other in (model.joins, model.joins[::-1]):
            ours = {getattr(row, f"{other}_id"): row for row in model.objects.filter(**{end: kept})}
            for row in model.objects.filter(**{end: gone}):
                twin = ours.get(getattr(row, f"{other}_id"))
                if twin and getattr(twin, "role", "") == getattr(row, "role", ""):
                    yield row, twin


def _clashes(gone: Subject, kept: Subject) -> Iterator[Whereabouts | Membership | Turf | Goal | Clock]:
    where = {row.subject_id: row for row in Whereabouts.objects.filter(subject__in=(gone, kept))}
    # Where one lies inside the other, the outer one's whereabouts stand. Otherwise a place would hold itself.
    if gone.id in Whereabouts.around(kept.id):
        yield where[kept.id]
    elif kept.id in Whereabouts.around(gone.id) or len({row.place_id for row in where.values()}) == 2:
        yield where[gone.id]
    both = (gone, kept)
    yield from Membership.objects.filter(subject__in=both, faction__in=both)
    yield from Turf.objects.filter(faction__in=both, place__in=both)
    ours = Membership.objects.filter(Q(subject=kept) | Q(faction=kept))
    roles = {(row.subject_id, row.faction_id): row.role for row in ours}
    for row in Membership.objects.filter(Q(subject=gone) | Q(faction=gone)).exclude(role=""):
        pair = (kept.id, row.faction_id) if row.subject_id == gone.id else (row.subject_id, kept.id)
        if roles.get(pair, row.role) != row.role:
            yield row
    if Goal.objects.filter(faction=kept).exists():
        yield from Goal.objects.filter(faction=gone)
    if Clock.objects.filter(faction=kept).exists():
        yield from Clock.objects.filter(faction=gone)
