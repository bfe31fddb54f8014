"""Whether there is room for more: within a campaign's quota, and above the floor of free disk."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings

from campaigns.models import Campaign, Entry, Row
from campaigns.space.measuring import growth, measure, usage_of
from rules.common.refusal import Refusal
from rules.common.sizes import KB, size_text

# Play goes on in a full campaign, which may so come to pass its quota by this much.
OVERRUN = 1.1
# The largest change that a full campaign takes, and the largest after that overrun.
# A tap, a roll, a new character and the end of a large party's session are within both.
_PLAY, _TAP = 16 * KB, 4 * KB


def check_room(campaign: Campaign | None, more: int) -> None:
    """Refuse an upload or an import of this many bytes that wouldn't fit. None is a campaign not yet made.

    Call it before the campaign is locked. What is then stored through `perform` is counted by itself. After storing
    rows in bulk, call `measure`.
    """
    check_disk(more)
    room = settings.CAMPAIGN_QUOTA - more
    if room < 0:
        raise _full("That is more than", "The server's host can raise that.")
    if campaign is None or campaign.size + growth(campaign) <= room:
        return
    # The count of growth errs on the high side, so nobody is refused by it alone.
    if campaign.size >= settings.CAMPAIGN_QUOTA or sum(usage_of(campaign)) > room:
        raise _full("There is no room for that in")


def check_entry(entry: Entry) -> None:
    """Refuse a long change to a full campaign. It takes no query, and whatever deletes or undoes is let through."""
    size, quota = entry.campaign.size, settings.CAMPAIGN_QUOTA
    if size < quota or entry.removal or entry.kind == "undo":
        return
    written = len(json.dumps([entry.text, entry.detail, entry.undo], ensure_ascii=False).encode())
    if written > (_PLAY if size < OVERRUN * quota else _TAP):
        raise _full("That is too long for what is left of")


def check_counts(campaign: Campaign, grown: Iterable[type[Row]]) -> None:
    """Refuse a change that leaves a campaign with too long a log, or too many rows of a model that it added to."""
    if campaign.seq > Entry.most_rows:
        raise Refusal(f"This campaign's log is full, at {Entry.most_rows:,} changes. Carry on in a new one.", 413)
    for model in grown:
        if model.objects.filter(campaign=campaign).count() > model.most_rows:
            raise too_many(model, "Delete some first.")


def too_many(model: type[Row], advice: str) -> Refusal:
    return Refusal(f"A campaign holds {model.most_rows:,} {model._meta.verbose_name_plural} at most. {advice}", 413)


def check_arrival(campaign: Campaign) -> None:
    """Measure a campaign that is being imported, and refuse one that no table here could have grown to."""
    if (size := sum(measure(campaign))) > OVERRUN * settings.CAMPAIGN_QUOTA:
        raise _full(f"That campaign takes {size_text(size)}, which is more than", "The server's host can raise that.")


def check_disk(more: int) -> None:
    if shutil.disk_usage(settings.DATA_DIR).free - more < settings.DISK_FLOOR:
        raise Refusal("The server's disk is nearly full, so it takes no uploads. Play can go on. Tell its host.", 413)


def has_room_to_copy(size: int, folder: Path | None = None) -> bool:
    """An archive or a backup keeps a table safe, so it may go below the floor, if it leaves half of what is free."""
    free = shutil.disk_usage(folder or settings.DATA_DIR).free
    return size <= max(free - settings.DISK_FLOOR, free // 2)


def has_room_to_zip(campaign: Campaign) -> bool:
    """A ZIP is on the disk twice while it is sent."""
    return has_room_to_copy(2 * campaign.size)


def _full(opening: str, advice: str = "The GM can make room under Files, in Space.") -> Refusal:
    return Refusal(f"{opening} the {size_text(settings.CAMPAIGN_QUOTA)} that a campaign may hold. {advice}", 413)
