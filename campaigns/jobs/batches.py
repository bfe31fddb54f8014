"""Work that grows with a campaign, cut into transactions so short that no other table notices them."""

import time
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet
from more_itertools import chunked

T = TypeVar("T")

BATCH_SECONDS = 0.02
SMALLEST, LARGEST = 16, 512
# The same bounds for items of which one may be megabytes.
_HEAVY = 1, 4
_IDS_AT_ONCE = 20_000
_VALUES_A_QUERY = 5000


def query_sized(values: Iterable[T]) -> list[list[T]]:
    """The values in lists that are short enough for one `__in` each."""
    return list(chunked(values, _VALUES_A_QUERY))


def in_batches(items: Iterable[T], write: Callable[[list[T]], object], *, heavy: bool = False) -> None:
    """Write the items a few at a time, each batch in a transaction. A generator does its work between them."""
    smallest, largest = _HEAVY if heavy else (SMALLEST, LARGEST)
    remaining, size, resume_at = iter(items), smallest, 0.0
    while batch := list(islice(remaining, size)):
        time.sleep(max(0, resume_at - time.monotonic()))
        with transaction.atomic():
            began = time.monotonic()
            write(batch)
            worked = time.monotonic() - began
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            # SQLite keeps no queue for its one lock. A writer that has waited some time looks again within that time.
            held = time.monotonic() - began
            resume_at = time.monotonic() + held + 0.002
        size = max(smallest, min(largest, size * 2, int(size * BATCH_SECONDS / max(worked, 0.001))))
    time.sleep(max(0, resume_at - time.monotonic()))


def delete_all(rows: QuerySet[Any]) -> None:
    _until_none_match(rows, lambda batch: batch.only("pk").delete())


def update_all(rows: QuerySet[Any], **values: object) -> None:
    """Update rows in batches. The new values must take a row out of `rows`."""
    _until_none_match(rows, lambda batch: batch.update(**values))


def _until_none_match(rows: QuerySet[Any], write: Callable[[QuerySet[Any]], object]) -> None:
    while ids := list(rows.values_list("pk", flat=True)[:_IDS_AT_ONCE]):
        in_batches(ids, lambda batch: write(rows.model._base_manager.filter(pk__in=batch)))
