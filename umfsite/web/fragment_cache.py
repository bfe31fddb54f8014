"""A template filter that keeps a macro's HTML under everything that the macro was given.

An imported macro can read only its arguments, so the same contents always draw the same HTML. Nothing has to be
forgotten when a row changes, and a reader gets only what their own rows would have drawn.
"""

import dataclasses
import hashlib
import io
import pickle
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from cachetools import LRUCache
from django.db import connection, models
from markupsafe import Markup

MOST_CHARACTERS = 2_000_000

_drawn: LRUCache[tuple[object, bytes], Markup] = LRUCache(MOST_CHARACTERS, getsizeof=lambda html: len(html) + 200)
_lock = threading.Lock()


class _Contents(pickle.Pickler):
    """Writes out what rows and dataclasses hold, with the related rows that are loaded. It is never read back."""

    def reducer_override(self, value: Any) -> Any:
        # Rows and times can pickle themselves, but take over twice as long.
        if type(value) is datetime and value.tzinfo is UTC:
            return float, (value.timestamp(),)
        if isinstance(value, models.Model):
            # A row's state holds its related rows.
            held = vars(value) | {"_state": vars(value._state)}
            for name in getattr(value, "bookkeeping", ()):
                held.pop(name, None)
            return dict, (), held
        if dataclasses.is_dataclass(type(value)):
            # A cached property only follows from the fields.
            return dict, (), {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return NotImplemented


def _digest(arguments: tuple[object, ...]) -> bytes:
    _Contents(written := io.BytesIO()).dump(arguments)
    return hashlib.blake2b(written.getvalue()).digest()


def cached(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """The macro, drawn once for each set of contents. It takes positional arguments, and must not read the clock."""

    def draw(*arguments: object) -> Markup:
        key = (macro, _digest(arguments))
        with _lock:
            if (html := _drawn.get(key)) is not None:
                return html
        queries = []

        def note(execute: Callable[..., Any], sql: str, *more: Any) -> Any:
            queries.append(sql)
            return execute(sql, *more)

        with connection.execute_wrapper(note):
            html = macro(*arguments)
        # What a query found is no part of the key.
        if not queries and _drawn.getsizeof(html) <= MOST_CHARACTERS:
            with _lock:
                _drawn[key] = html
        return html

    return draw
