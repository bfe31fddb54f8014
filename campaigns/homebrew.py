"""A campaign's rules, and writing to its own pack."""

from typing import Any

from django.db.models import Count, Max

from campaigns.change import Change
from campaigns.models import Campaign
from rules import library
from rules.engine.catalogue import Catalogue
from rules.engine.packs import MAX_RULES
from rules.engine.refusal import Refusal


def rules_of(campaign: Campaign) -> Catalogue:
    return library.catalogue(campaign.game, campaign.pack)


def check_count(rules: int) -> None:
    if rules > MAX_RULES:
        raise Refusal(f"A campaign's homebrew holds {MAX_RULES:,} rules at most.", 413)


def store(change: Change, section: str, rule: Any) -> None:
    """Adds a rule, or replaces the one that has its id."""
    row = library.row_for(change.homebrew(), section, rule)
    siblings = type(row)._default_manager.filter(pack=row.pack)
    if stored := siblings.filter(key=row.key).first():
        change.watch(stored).data = row.data
        change.save(stored)
        return
    found = siblings.aggregate(count=Count("id"), last=Max("position", default=-1))
    check_count(found["count"] + 1)
    row.position = found["last"] + 1
    change.create(row)


def remove(change: Change, section: str, rule: Any) -> None:
    row = library.row_for(change.homebrew(), section, rule)
    change.delete(type(row)._default_manager.get(pack=row.pack, key=row.key))
