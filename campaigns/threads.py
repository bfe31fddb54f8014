"""Reading threads."""

from django.db.models import F, Q, QuerySet

from campaigns.models import Seat, Thread

THREAD_TOPICS = ("threads", "campaign")
COLUMN_LENGTH = 40


def threads_for(seat: Seat) -> QuerySet[Thread]:
    """Those in play first, longest unused first."""
    threads = Thread.objects.visible_to(seat).select_related("owner", "about")
    return threads.order_by(F("used_up").desc(nulls_first=True), *Thread.LONGEST_UNUSED, "id")


def current_threads(seat: Seat) -> list[Thread]:
    """What was used up in this session stays at the foot, so that it can be restored."""
    return list(threads_for(seat).filter(Q(used_up=None) | Q(used_up=seat.campaign.session)))


def thread_column(threads: list[Thread]) -> list[Thread]:
    """The current threads that the GM's table has room for."""
    # A new party brings two dozen threads never used, which would bury whatever the GM jots down.
    ordered = sorted(threads, key=lambda one: (one.used_up is not None, bool(one.used_at), _waits(one)))
    live = [thread for thread in ordered if thread.used_up is None]
    return live[:COLUMN_LENGTH] + ordered[len(live) :][:COLUMN_LENGTH]


def _waits(thread: Thread) -> bool:
    return thread.used_at is None and thread.kind != Thread.Kind.THREAD
