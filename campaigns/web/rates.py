"""How often one network address may do a thing. Each process counts for itself, in memory."""

import ipaddress
import math
import time
from contextvars import ContextVar
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache

from rules.common.refusal import Refusal


class Rate(NamedTuple):
    what: str
    most: int
    minutes: int


# A table of eight shares one address, so each is several times what eight busy people do.
STARTING = Rate("new campaigns", 60, 60)
JOINING = Rate("people joining", 120, 10)
WRITING = Rate("changes", 2400, 1)
UPLOADING = Rate("uploads", 300, 10)
# The largest archive is about 1,400 of them.
PIECES = Rate("pieces of imports", 3000, 10)

# Set for each request, so that a limit can stand in the one function that every route to a thing goes through.
asker: ContextVar[str] = ContextVar("asker", default="")


class TooOften(Refusal):
    def __init__(self, rate: Rate, wait: int) -> None:
        span = "a minute" if wait <= 60 else f"{math.ceil(wait / 60)} minutes"
        super().__init__(f"There have been too many {rate.what} from your network. Try again in {span}.", 429)
        self.wait = wait


def count(rate: Rate) -> None:
    if not (settings.RATE_LIMITS and asker.get()):
        return
    seconds = rate.minutes * 60
    window, elapsed = divmod(int(time.time()), seconds)
    key = f"{rate.what.replace(' ', '-')}/{_network(asker.get())}/{window}"
    # Outlives its window, so that it can't expire between these two lines.
    cache.add(key, 0, seconds + 60)
    if cache.incr(key) > rate.most:
        raise TooOften(rate, seconds - elapsed)


def _network(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
