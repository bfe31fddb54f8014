"""Writing to a campaign's own pack."""

from typing import Any

from campaigns.change import Change
from rules import library
from rules.engine.refusal import Refusal

MAX_RULES = 2000  # of one kind


def store(change: Change, section: str, rule: Any) -> None:
    """Adds a rule, or replaces the one that has its id."""
    row = library.row_for(change.homebrew(), section, rule)
    siblings = type(row)._default_manager.filter(pack=row.pack)
    if stored := siblings.filter(key=row.key).first():
        change.watch(stored).data = row.data
        change.save(stored)
        return
    row.position = siblings.count()
    if row.position >= MAX_RULES:
        raise Refusal(f"A campaign's homebrew holds {MAX_RULES:,} rules of one kind at most.", 413)
    change.create(row)
