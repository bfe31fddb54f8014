"""The groups of foes that one seat may see."""

from django.db.models import QuerySet

from campaigns.models import FoeGroup, Scene, Seat
from campaigns.prepared import prepared


@prepared()
def groups_here(seat: Seat) -> QuerySet[FoeGroup]:
    return FoeGroup.objects.visible_to(seat).filter(state="here").order_by("created", "id")


def prepared_for(seat: Seat, scene: Scene) -> list[FoeGroup]:
    return list(FoeGroup.objects.visible_to(seat).filter(scene=scene).order_by("created", "id"))


def standing(seat: Seat) -> list[tuple[str, int]]:
    """Each group on stage that has someone standing, by name and with how many."""
    counted = ((group, group.standing) for group in groups_here(seat))
    return [(group.title if count > 1 else group.name, count) for group, count in counted if count]
