"""The time by which things expire, which a wrong clock can't hurry.

A clock that has leapt ahead looks just like a server that was switched off. So a gap in the server's own record of the
time isn't counted until 30 days after it ended, when everything from before it would have expired anyway.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import Max
from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, ValidationError

from campaigns.models import Campaign

SHORTEST_GAP = timedelta(days=1)
DOUBTED_FOR = timedelta(days=30)


class _Record(BaseModel):
    last_seen: AwareDatetime
    # When each gap ended, and how long it was.
    gaps: list[tuple[AwareDatetime, timedelta]] = []


def doubted() -> timedelta:
    """How much of the time that the clock shows is not yet counted."""
    return sum((length for _, length in _up_to_now().gaps), timedelta())


def expiry_time() -> datetime:
    """The present, less the time in doubt. Asking also records that the server was running."""
    # A full disk must not stop the purges, which make room.
    with suppress(OSError):
        record, draft = _up_to_now(), _file().with_suffix(".draft")
        draft.write_text(record.model_dump_json())
        draft.replace(_file())
    return timezone.now() - doubted()


def _up_to_now() -> _Record:
    now = timezone.now()
    try:
        record = _Record.model_validate_json(_file().read_bytes())
    except (OSError, ValidationError):
        record = _Record(last_seen=Campaign.objects.aggregate(last=Max("active_at", default=now))["last"])
    # A gap that ends in the future was a wrong clock, since put right.
    gaps = [(end, length) for end, length in record.gaps if now - DOUBTED_FOR < end <= now + SHORTEST_GAP]
    if now - record.last_seen > SHORTEST_GAP:
        gaps.append((now, now - record.last_seen))
    return _Record(last_seen=now, gaps=gaps)


def _file() -> Path:
    return settings.DATA_DIR / "clock.json"
