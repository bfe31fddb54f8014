"""Whether there is room for more: within a campaign's quota, and above the floor of free disk."""

import shutil

from django.conf import settings

from campaigns.models import Campaign
from campaigns.space.measuring import catch_up, measure
from rules.common.refusal import Refusal
from rules.common.sizes import size_text


def check_room(campaign: Campaign | None, more: int) -> None:
    """Refuse an upload or an import of this many bytes that wouldn't fit. None is a campaign not yet made.

    Call it before the campaign is locked. What is then stored through `perform` is counted by itself. After storing
    rows in bulk, call `measure`.
    """
    check_disk(more)
    quota, size = settings.CAMPAIGN_QUOTA, 0
    if campaign:
        catch_up(campaign)
        # The running count errs on the high side, so nobody is refused by it alone.
        size = campaign.size if campaign.size + more <= quota else sum(measure(campaign))
    if size + more > quota:
        advice = "The GM can make room under Files, in Space." if size else "The server's host can raise that."
        raise Refusal(f"There is no room for that: a campaign may hold {size_text(quota)}. {advice}", 413)


def check_disk(more: int) -> None:
    if shutil.disk_usage(settings.DATA_DIR).free - more < settings.DISK_FLOOR:
        raise Refusal("The server's disk is nearly full, so it takes no uploads. Play can go on. Tell its host.", 413)


def check_disk_for_export(campaign: Campaign) -> None:
    """An archive is on the disk twice while it is sent. It may go below the floor, since it is how a table leaves."""
    if shutil.disk_usage(settings.DATA_DIR).free - 2 * campaign.size < settings.DISK_FLOOR // 2:
        raise Refusal("The server's disk has no room to put this archive together. Tell its host.", 409)


def check_arrival(campaign: Campaign) -> None:
    """Measure an imported campaign. Play goes on in a full one, so its archive may be a tenth over the quota."""
    if (size := sum(measure(campaign))) > 1.1 * settings.CAMPAIGN_QUOTA:
        most = size_text(settings.CAMPAIGN_QUOTA)
        raise Refusal(
            f"That campaign takes {size_text(size)}, and one may hold {most} here. The host can raise that.", 413
        )
