from campaigns.changes import log
from campaigns.models import Entry, Seat, Secret
from campaigns.reveals.cards import waiting_for
from campaigns.reveals.queries import find_revealable
from rules.common.refusal import Refusal
from tests.support.cast import do


def now(seat):
    """The seat as its next request would load it."""
    return Seat.objects.get(pk=seat.id)


def clue(gm, text="Frost in the case."):
    return do(gm, "add_clue", text=text).data["thing"]


def secret(gm, subject, text="She died on Tuesday."):
    do(gm, "add_secret", subject=subject, text=text)
    return Secret.objects.get(subject=subject, text=text).id


def sees(seat, pk):
    try:
        return bool(find_revealable(seat, pk))
    except Refusal:
        return False


def known_to(gm, pk):
    return find_revealable(gm, pk).known_to


def told(seat):
    """The reveals and whispers in the seat's log, oldest first."""
    return [one.text for one in log.listed(now(seat)).entries[::-1] if one.kind in ("reveal", "whisper", "talk")]


def heard(seat):
    """How many entries the seat's stream has had, the quiet ones too."""
    return Entry.objects.visible_to(seat).count()


def cards(seat):
    return [one.card.words or one.card.title for one in waiting_for(now(seat))]
