from campaigns.changes.visibility import as_heard_by, as_seen_by
from campaigns.models import Entry, FoeGroup
from tests.support.cast import do

DECKHAND, ORDERLY = "umf/threats/deckhand", "kult/threats/night-orderly"


def add_foes(gm, threat=DECKHAND, count=4, **fields):
    return do(gm, "add_foes", threat=threat, count=count, **fields).data["foes"]


def hp_of(group):
    return list(FoeGroup.objects.get(pk=group).members.values())


def heard_since(seat, entry):
    """What the seat's stream has carried since that entry."""
    return as_heard_by(seat, list(Entry.objects.visible_to(seat).filter(seq__gt=entry.seq).order_by("seq")))


def newest_detail(seat):
    return as_seen_by(seat, [Entry.objects.visible_to(seat).filter(kind="damage").latest("seq")])[0].detail
