"""A campaign's rules, and writing to its own pack."""

from typing import Any

from django.db.models import Count, Max, QuerySet

from campaigns.changes.recorder import Change
from campaigns.models import Campaign, Seat
from rules import library
from rules.common.refusal import Refusal
from rules.models import Pack, Rule
from rules.packs import transfer
from rules.packs.catalogue import Catalogue, RuleKey
from rules.packs.loading import MAX_RULES


def rules_of(campaign: Campaign) -> Catalogue:
    return library.catalogue(campaign.game, campaign.pack)


def authors(campaign: Campaign) -> dict[RuleKey, Seat]:
    """Who wrote each rule, of those whose author is on record and still has a seat."""
    seats = {seat.id: seat for seat in Seat.objects.filter(campaign=campaign, removed=False)}
    return {key: seats[seat] for key, seat in library.authors(campaign.pack_id).items() if seat in seats}


def check_count(rules: int) -> None:
    if rules > MAX_RULES:
        raise Refusal(f"A campaign's homebrew holds {MAX_RULES:,} rules of one kind at most.", 413)


def _make_room(siblings: QuerySet[Any], more: int) -> int:
    """The position that comes next."""
    found = siblings.aggregate(count=Count("id"), last=Max("position", default=-1))
    check_count(found["count"] + more)
    return int(found["last"]) + 1


def store(change: Change, section: str, rule: Any, author: str | None = None) -> None:
    """Adds a rule as this seat's or `author`'s, or replaces the one that has its id, whose author stays."""
    row = library.row_for(change.homebrew(), section, rule)
    siblings = type(row)._default_manager.filter(pack=row.pack)
    if stored := siblings.filter(key=row.key).first():
        change.watch(stored).data = row.data
        change.save(stored)
        return
    row.position, row.author = _make_room(siblings, 1), author or change.seat.id
    change.create(row)


def add_all(change: Change, rules: transfer.Rules) -> None:
    """Rules that the campaign lacks, in a few queries however many there are."""
    if rules:
        rows = new_rows(change.homebrew(), rules)
        for row in rows:
            row.author = change.seat.id
        change.create_all(rows)


def new_rows(pack: Pack, rules: transfer.Rules) -> list[Rule]:
    rows = library.rows_for(transfer.as_pack(pack.game, rules), pack)
    for model in library.MODELS:
        if alike := [row for row in rows if type(row) is model]:
            first = _make_room(model._default_manager.filter(pack=pack), len(alike))
            for place, row in enumerate(alike, first):
                row.position = place
    return rows


def remove(change: Change, section: str, rule: Any) -> None:
    row = library.row_for(change.homebrew(), section, rule)
    change.delete(type(row)._default_manager.get(pack=row.pack, key=row.key))
