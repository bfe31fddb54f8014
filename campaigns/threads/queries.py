"""Reading threads."""

from django.db.models import Case, Count, F, Q, QuerySet, Subquery, When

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


@prepared("owner", "about")
def threads_about(seat: Seat, subject_id: str) -> QuerySet[Thread]:
    return threads_for(seat).select_related(None).filter(Q(owner=subject_id) | Q(about=subject_id))


def thread_column(seat: Seat) -> list[Thread]:
    """The threads that fit the GM's drawer. Those used up in this session stay at the foot, to be restored."""
    return _column(seat, seat.campaign.session)


# A new party brings two dozen threads never used, which would bury whatever the GM jots down.
_WAITS = Case(When(Q(used_at=None) & ~Q(kind=Thread.Kind.THREAD), then=1), default=0)
_STALEST = (F("used_at").asc(nulls_first=True), _WAITS, "created", "id")


@prepared("owner", "about")
def _column(seat: Seat, session: int) -> QuerySet[Thread]:
    seen = Thread.objects.visible_to(seat).order_by(*_STALEST).values("pk")
    live, spent = seen.filter(used_up=None)[:COLUMN_LENGTH], seen.filter(used_up=session)[:COLUMN_LENGTH]
    shown = Thread.objects.filter(Q(pk__in=live) | Q(pk__in=spent))
    return shown.order_by(F("used_up").asc(nulls_first=True), *_STALEST)


@prepared("owner")
def stalest_threads(seat: Seat, *, limit: int) -> QuerySet[Thread]:
    """The threads in play that have waited longest. Each has the number of all those in play as its `total`."""
    live = Thread.objects.visible_to(seat).filter(used_up=None)
    total = Subquery(live.values("campaign_id").annotate(total=Count("id")).values("total"))
    return live.annotate(total=total).order_by(*_STALEST)[:limit]


def wishes_of(seat: Seat, character_id: str) -> QuerySet[Thread]:
    """A character's dread and desires that are still in play, oldest first."""
    wishes = Thread.objects.visible_to(seat).filter(kind__in=(Thread.Kind.DREAD, Thread.Kind.DESIRE), used_up=None)
    return wishes.filter(owner=character_id).order_by("created", "id")
