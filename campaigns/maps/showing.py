"""Taking a map off the TV, inside any action."""

from campaigns.changes.recorder import Change
from campaigns.models import Map


def clear_tv(change: Change, but: str = "") -> None:
    for row in Map.objects.filter(campaign=change.campaign, on_tv=True).exclude(pk=but):
        change.watch(row).on_tv = False
        change.save(row)
