"""Until a player gives their own name, their character's stands in for it."""

import re

from campaigns.models import Seat, Subject

_NUMBERED = re.compile(r"Player \d+")


def follow_characters(campaign_id: str) -> bool:
    """Renames the unnamed seats whose stand-in has changed, and says whether there were any.

    This is kept out of undo's records, so that giving one's own name later stands in the way of no undo.
    """
    unnamed = list(Seat.objects.filter(campaign_id=campaign_id, named=False, removed=False))
    if not unnamed:
        return False
    played = Subject.objects.filter(seat__in=unnamed, kind=Subject.Kind.CHARACTER, revealed=True).exclude(name="")
    # The last to be read is the oldest, and it wins.
    names = dict(played.order_by("-created", "-id").values_list("seat_id", "name"))
    renamed = []
    for seat in unnamed:
        if (name := names.get(seat.id) or _numbered(seat)) != seat.name:
            seat.name = name
            renamed.append(seat)
    Seat.objects.bulk_update(renamed, ["name"])
    return bool(renamed)


def _numbered(seat: Seat) -> str:
    if _NUMBERED.fullmatch(seat.name):
        return seat.name
    return f"Player {Seat.objects.filter(campaign_id=seat.campaign_id, created__lt=seat.created).count()}"
