"""Texts that two people may edit at once."""

import hashlib

from rules.common.refusal import Refusal


def version_of(text: str) -> str:
    """A digest and not a counter, so it serves texts inside JSON too, and undo can't hand out one number twice."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Stale(Refusal):
    """A refusal that carries the stored text, so that whoever came second sees both."""

    def __init__(self, theirs: str, field: str) -> None:
        super().__init__("Someone else changed this while you were writing. Both texts are here.", field=field)
        self.theirs = theirs
