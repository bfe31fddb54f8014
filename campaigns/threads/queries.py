"""Reading threads."""

from django.db.models import Case, F, Q, QuerySet, When

from campaigns import topics
from campaigns.models import Seat, Thread
from campaigns.prepared import prepared

THREAD_TOPICS = (topics.THREADS, topics.CAMPAIGN)
COLUMN_LENGTH = 40
THREADS_A_PAGE = 60


def threads_for(seat: Seat) -> QuerySet[Thread]:
    """The threads that a seat may see: those in play first, longest unused first."""
    threads = Thread.objects.visible_to(seat).select_related("owner", "about")
    return threads.order_by(F("used_up").desc(nulls_first=True), *Thread.LONGEST_UNUSED, "id")


def thread_column(seat: Seat) -> list[Thread]:
    """The threads that fit the GM's screen. Those used up in this session stay at the foot, to be restored."""
    return _column(seat, seat.campaign.session)


@prepared("owner", "about")
def _column(seat: Seat, session: int) -> QuerySet[Thread]:
    # A new party brings two dozen threads never used, which would bury whatever the GM jots down.
    waits = Case(When(Q(used_at=None) & ~Q(kind=Thread.Kind.THREAD), then=1), default=0)
    order = (F("used_at").asc(nulls_first=True), waits, "created", "id")
    seen = Thread.objects.visible_to(seat).order_by(*order).values("pk")
    live, spent = seen.filter(used_up=None)[:COLUMN_LENGTH], seen.filter(used_up=session)[:COLUMN_LENGTH]
    shown = Thread.objects.filter(Q(pk__in=live) | Q(pk__in=spent))
    return shown.order_by(F("used_up").asc(nulls_first=True), *order)


@prepared()
def party_wishes(seat: Seat) -> QuerySet[Thread]:
    """The dreads and desires still in play, oldest first."""
    wishes = Thread.objects.visible_to(seat).filter(kind__in=(Thread.Kind.DREAD, Thread.Kind.DESIRE), used_up=None)
    return wishes.order_by("created", "id")
