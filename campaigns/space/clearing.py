"""Making room: forgetting a campaign's history, and erasing a campaign at once."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaigns import topics
from campaigns.changes.perform import Action, Change, perform
from campaigns.jobs import purges, schedule
from campaigns.jobs.batches import delete_all, update_all
from campaigns.models import Attachment, Campaign, Entry, NoteVersion, Seat
from campaigns.pictures.storage import delete_unheld, named_by_undo
from campaigns.space.measuring import measure, pictures_held

GIVE_BACK = "give back space"
# A picture that was pasted lately may be in a text that isn't saved yet.
_STILL_TYPING = timedelta(hours=1)


class HistoryCleared(Action):
    """Tells the table, whose pages lose their Undo buttons. It has no `type`, since the work is done before it."""

    gm_only = True

    def apply(self, change: Change) -> None:
        change.touch(topics.EVERYTHING)
        change.log("The history is cleared: nothing before this can be undone.", kind="setting", undoable=False)


def clear_history(gm: Seat, until: datetime, idempotency_key: str = "") -> None:
    """Forget the undo data and the earlier versions up to a time, and the pictures that only they could show."""
    here = {"campaign": gm.campaign, "created__lte": until}
    entries = Entry.objects.filter(**here, undo__isnull=False)
    pictures = named_by_undo(entries) | pictures_held(gm.campaign)
    update_all(entries, undo=None)
    delete_all(NoteVersion.objects.filter(**here))
    # A seat that is never stored has pasted nothing, and so sees only the pictures that some text embeds.
    embedded = Attachment.seen_by(Seat(campaign=gm.campaign, role=Seat.Role.GM))
    delete_all(Attachment.objects.filter(campaign=gm.campaign, created__lte=until - _STILL_TYPING).exclude(embedded))
    delete_unheld(pictures, unneeded_since=until)
    measure(gm.campaign)
    perform(gm, HistoryCleared(), idempotency_key)
    schedule.wake(GIVE_BACK)


def erase_now(campaign: Campaign) -> None:
    """Erase a campaign, and with it the pictures that no other campaign holds, or has only just sent."""
    pictures = pictures_held(campaign) | named_by_undo(Entry.objects.filter(campaign=campaign))
    purges.erase(campaign.id)
    # The daily purge marks a picture as needed while an undo names it, even in a campaign that is idle.
    delete_unheld(pictures, unneeded_since=max(campaign.active_at, timezone.now() - _STILL_TYPING))
