"""Who has had the least of the spotlight."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from campaigns.models import Entry, Seat, Subject
from characters.queries import active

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


def spotlight(seat: Seat) -> list[Share]:
    """Each character's share, the least first, from the rolls and thread uses that this seat saw in the log."""
    recent = Entry.objects.visible_to(seat).filter(session__gt=seat.campaign.session - SPOTLIGHT_SESSIONS)
    moments = recent.filter(kind__in=("roll", "thread_used"), undone=False, amends=None)
    rows = moments.values_list("subject_id", "kind").annotate(times=Count("id"))
    times = Counter({(subject, kind): number for subject, kind, number in rows})
    playing = [member.subject for member in active(seat)]
    shares = [Share(one, times[one.id, "roll"], times[one.id, "thread_used"]) for one in playing]
    return sorted(shares, key=lambda share: (share.moments, share.threads))
