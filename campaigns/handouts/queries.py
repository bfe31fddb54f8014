"""Reading handouts."""

from django.db.models import Prefetch, QuerySet

from campaigns import topics
from campaigns.models import Entry, Handout, HandoutPage, Seat
from rules.common.refusal import missing

HANDOUT_TOPICS = (topics.HANDOUTS,)


def handouts_for(seat: Seat) -> list[Handout]:
    """The handouts that a seat may see, newest first: by when it was shown them, and otherwise by when they came."""
    handouts = list(Handout.objects.visible_to(seat).order_by("-created", "id"))
    if seat.is_gm or not handouts:
        return handouts
    reveals = Entry.objects.visible_to(seat).filter(kind="reveal", undone=False, data__thing_type="handout")
    shown = {data.get("thing"): seq for data, seq in reveals.order_by("-seq").values_list("data", "seq")}
    return sorted(handouts, key=lambda handout: -shown.get(handout.id, 0))


def with_pages(seat: Seat) -> QuerySet[Handout]:
    """The handouts that a seat may see, with their pages and the size of each."""
    later = Prefetch("later_pages", HandoutPage.objects.select_related("picture"))
    return Handout.objects.visible_to(seat).select_related("picture").prefetch_related(later)


def find_handout(seat: Seat, pk: str) -> Handout:
    if handout := with_pages(seat).filter(pk=pk).first():
        return handout
    raise missing()
