"""A file's JSON, read a part at a time, since a value takes far more memory than the bytes that spell it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from pydantic_core import from_json

from rules.common.refusal import Refusal, invalid
from rules.common.sizes import MB

MAX_BYTES = 30 * MB
MAX_VALUES = 3_000_000
# For all but the log, which is never in memory as a whole, and for one entry of the log.
MAX_MEMORY, MAX_ENTRY_MEMORY = 260 * MB, 20 * MB


class _Log(msgspec.Struct):
    log: msgspec.Raw = msgspec.Raw(b"[]")


def split(sent: bytes, max_entries: int) -> tuple[dict[str, Any], list[msgspec.Raw]]:
    """The file's fields but for its log, and the log's entries unread. What is no JSON object has neither."""
    if len(sent) > MAX_BYTES:
        raise Refusal(f"That file is over {MAX_BYTES // MB} MB, the most that can be imported.", 413)
    if sum(map(sent.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise Refusal(f"That file holds over {MAX_VALUES:,} values, the most that can be imported.", 413)
    if sent.startswith(b"PK"):
        raise invalid("That is a zip file. Choose the export that ends in .json. An archive goes to the home page.")
    with _faults_explained():
        # An editor may have saved it with a byte-order mark, or as UTF-16.
        if (encoding := json.detect_encoding(sent)) != "utf-8":
            sent = sent.decode(encoding).encode()
        if memoryview(msgspec.json.decode(sent, type=msgspec.Raw))[0] != ord("{"):
            return {}, []
        log = msgspec.json.decode(sent, type=_Log).log
        if _memory_for(sent) - _memory_for(bytes(log)) > MAX_MEMORY:
            raise _too_much("That file's people, notes and other lists", MAX_MEMORY)
        if memoryview(log)[0] != ord("["):
            raise invalid("This file can't be used. Its log isn't a list.")
        entries = msgspec.json.decode(log, type=list[msgspec.Raw])
        if len(entries) > max_entries:
            raise Refusal(f"This file can't be used. At log: Keep this to {max_entries} entries.", 413)
        parts = msgspec.json.decode(sent, type=dict[str, msgspec.Raw])
        fields = {name: from_json(bytes(part), allow_inf_nan=False) for name, part in parts.items() if name != "log"}
        return fields, entries


def entry_value(entry: msgspec.Raw) -> Any:
    return line_value(bytes(entry), "An entry of that file's log", MAX_ENTRY_MEMORY)


def line_value(text: bytes, where: str, most_memory: int = MAX_MEMORY) -> Any:
    if _memory_for(text) > most_memory:
        raise _too_much(where, most_memory)
    with _faults_explained(where):
        return from_json(text, allow_inf_nan=False)


def _memory_for(text: bytes) -> int:
    """About the most bytes that this JSON can take once it is read, with each object made into a record."""
    return 4 * len(text) + 900 * text.count(b"{") + 100 * text.count(b"[") + 130 * text.count(b",")


def _too_much(what: str, most: int) -> Refusal:
    return Refusal(f"{what} would take over {most // MB} MB of memory to read, the most that is allowed.", 413)


@contextmanager
def _faults_explained(where: str = "That file") -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        if "recursion" in str(error):
            raise Refusal(f"{where} is nested too deeply to be an export.", 413) from None
        raise invalid(f"{where} isn't JSON, or it has been cut short: {str(error)[:200]}.") from None
