"""Reading threads, and who has had the least of the spotlight."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet

from campaigns.models import Entry, Seat, Subject, Thread

THREAD_TOPICS = ("threads", "campaign")
COLUMN_LENGTH = 40
SPOTLIGHT_SESSIONS = 3


@dataclass(frozen=True)
class Share:
    """A character's part in the last few sessions."""

    subject: Subject
    rolls: int
    threads: int

    @property
    def moments(self) -> int:
        return self.rolls + self.threads


def threads_for(seat: Seat) -> QuerySet[Thread]:
    """Those in play first, longest unused first."""
    threads = Thread.objects.visible_to(seat).select_related("owner", "about")
    return threads.order_by(F("used_up").desc(nulls_first=True), *Thread.LONGEST_UNUSED, "id")


def thread_column(seat: Seat) -> list[Thread]:
    """For the GM's table. What was used up in this session stays at the foot, so that it can be restored."""
    threads = threads_for(seat).filter(Q(used_up=None) | Q(used_up=seat.campaign.session))
    # A new party brings two dozen threads never used, which would bury whatever the GM jots down.
    ordered = sorted(threads, key=lambda one: (one.used_up is not None, bool(one.used_at), _waits(one)))
    live = [thread for thread in ordered if thread.used_up is None]
    return live[:COLUMN_LENGTH] + ordered[len(live) :][:COLUMN_LENGTH]


def _waits(thread: Thread) -> bool:
    return thread.used_at is None and thread.kind != Thread.Kind.THREAD


def spotlight(seat: Seat) -> list[Share]:
    """The least first, counting the rolls and the uses of their threads that this seat saw in the log."""
    recent = Entry.objects.visible_to(seat).filter(session__gt=seat.campaign.session - SPOTLIGHT_SESSIONS)
    moments = recent.filter(kind__in=("roll", "thread_used"), undone=False, amends=None)
    rows = moments.values_list("subject_id", "kind").annotate(times=Count("id"))
    times = Counter({(subject, kind): number for subject, kind, number in rows})
    party = Subject.objects.visible_to(seat).filter(kind=Subject.Kind.CHARACTER).order_by("created")
    shares = [Share(one, times[one.id, "roll"], times[one.id, "thread_used"]) for one in party]
    return sorted(shares, key=lambda share: (share.moments, share.threads))
