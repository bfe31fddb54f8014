"""One search over the rules and all that a seat may see of its campaign."""

from collections.abc import Collection
from itertools import islice

from campaigns.models import Seat
from campaigns.web.address import url
from characters.queries import rules_for
from rules.common.matching import MAX_QUERY, words_in
from rules.reference import search as rules_search
from table.fights.threats import threats_for
from table.search.index import index_of
from table.search.texts import Hit

MAX_HITS = 20


def find(seat: Seat, query: str) -> list[Hit]:
    """The hits for a query, the best first, from the campaign as it stood when the seat was loaded."""
    words, campaign = words_in(query[:MAX_QUERY]), seat.campaign
    if not words:
        return []
    hits = _best(seat, query, MAX_HITS)
    # Only homebrew has no address of its own, and its tables are the GM's prep.
    rules = rules_search.find(rules_for(seat), query, limit=None)
    for rule in [one for one in rules if seat.is_gm or one.url or one.kind != "table"][:MAX_HITS]:
        link = rule.url or url("homebrew_rule", campaign.id, rule.id)
        hits.append(Hit(rule.kind, rule.title, link, note=rule.note))
    meant = {rule.title for rule in rules if rule.intended}
    for threat in threats_for(seat, query[:MAX_QUERY])[:MAX_HITS]:
        hits.append(Hit("threat", threat.name, url("homebrew_rule", campaign.id, threat.id), note=threat.impulse))

    def rank(hit: Hit) -> tuple[bool, bool]:
        """Between equals, the campaign's own stay ahead of the rules."""
        title = "" if hit.kind == "NPC move" else hit.title
        is_meant = hit.kind == "move" and title in meant
        return words_in(title) != words, not (is_meant or rules_search.is_named(title, words))

    return sorted(hits, key=rank)[:MAX_HITS]


def titled(seat: Seat, query: str, kinds: Collection[str], most: int) -> list[Hit]:
    """The campaign's things of these kinds whose titles fit a query, the best first."""
    return _best(seat, query, most, kinds, titles_only=True)


def find_pages(seat: Seat, query: str) -> list[Hit]:
    return _best(seat, query, MAX_HITS, ("note", "session"))


def _best(
    seat: Seat, query: str, most: int, kinds: Collection[str] | None = None, *, titles_only: bool = False
) -> list[Hit]:
    if not words_in(query[:MAX_QUERY]):
        return []
    with index_of(seat) as index:
        hits = (index.hits[place] for place in index.matcher.ranked(query, titles_only=titles_only))
        # A search for an alias finds whoever has it, so only completion lists the alias itself.
        return list(islice((hit for hit in hits if (hit.kind in kinds if kinds else hit.kind != "alias")), most))
