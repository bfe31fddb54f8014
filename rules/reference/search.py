"""Finding a rule by a few typed letters."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from rules.common.matching import Matcher, words_in
from rules.games import GAMES
from rules.packs.catalogue import Catalogue
from rules.reference.glossary import glossary_of
from rules.reference.intents import intended
from rules.reference.links import rule_url

# The sections that the reference shows, and what a hit in each is called.
_KINDS = {
    "moves": "move",
    "paths": "path",
    "playbooks": "playbook",
    "articles": "article",
    "spells": "spell",
    "gear": "gear",
    "gm_lists": "GM list",
    "tables": "table",
}
_PROSE = {"name", "aliases", "summary", "text", "label", "ruling", "table", "advice", "on_a_miss", "tags", "says"}


@dataclass(frozen=True, slots=True)
class Hit:
    kind: str
    title: str
    url: str  # empty for homebrew and reworded moves, which the public reference doesn't show
    id: str
    note: str  # where it belongs: a move's path, an article's group
    intended: bool = False  # found by what a player is trying to do, which `note` then says


_indexes: WeakKeyDictionary[Catalogue, tuple[list[Hit], Matcher]] = WeakKeyDictionary()


def find(catalogue: Catalogue, query: str, *, kinds: Collection[str] = (), limit: int | None = 30) -> list[Hit]:
    """The best hits first. `kinds` keeps only those, such as `["move"]`."""
    if catalogue not in _indexes:
        entries = list(_entries(catalogue))
        _indexes[catalogue] = [hit for hit, _, _ in entries], Matcher((title, text) for _, title, text in entries)
    hits, matcher = _indexes[catalogue]
    best = dict.fromkeys(hits[place] for place in matcher.best(query))
    # A move that was meant gives way only to a rule named in full, or to a move of everyone's that is being named.
    typed, common = words_in(query), {move.id for move in catalogue.common}
    named = list(takewhile(lambda hit: is_named(hit.title, typed), best))
    while named and named[-1].id not in common and words_in(named[-1].title) != typed:
        named.pop()
    meant = {one.id: one for one in _meant(catalogue, hits, query) if all(one.id != hit.id for hit in named)}
    found = dict.fromkeys([*named, *meant.values(), *(hit for hit in best if hit.id not in meant)]) if meant else best
    return [hit for hit in found if not kinds or hit.kind in kinds][:limit]


def is_named(title: str, typed: Collection[str]) -> bool:
    """Whether each of the typed words begins a word of the title."""
    words = words_in(title)
    return all(any(word.startswith(one) for word in words) for one in typed)


def _meant(rules: Catalogue, hits: list[Hit], query: str) -> Iterator[Hit]:
    """The move of each intent that the query speaks of, with the closest intent as its note."""
    closest: dict[str, str] = {}
    for intent in intended(rules, query):
        closest.setdefault(intent.move, intent.name)
    for key, name in closest.items():
        yield replace(next(hit for hit in hits if (hit.kind, hit.id) == ("move", key)), note=name, intended=True)


def _entries(rules: Catalogue) -> Iterator[tuple[Hit, str, str]]:
    """Each hit, with the title and the text that it is found by."""
    for section, kind in _KINDS.items():
        official = {rule.id for rule in getattr(rules.packs[0], section)} - rules.wordings.keys()
        for rule in rules.sections[section].values():
            url = rule_url(rules, section, rule.id) if rule.id in official else ""
            note = rules.path_of(rule).name if section == "moves" else getattr(rule, "group", "")
            hit = Hit(kind, rule.name, url, id=rule.id, note=note)
            yield hit, rule.name, " ".join((note, *_prose(rule)))
            yield from ((hit, alias, "") for alias in getattr(rule, "aliases", ()))
    game = GAMES[rules.game]
    for term in game.manifest.terms:
        yield Hit("term", term.name, glossary_of(game).url(term), id=term.name, note=term.text), term.name, ""
    for concept in (concept for pack in rules.packs[1:] for concept in pack.concepts):
        yield Hit("concept", concept.name, "", id=concept.id, note=""), concept.name, concept.line
    official = {tier.id for tier in rules.packs[0].foe_tiers}
    for tier in rules.sections["foe_tiers"].values():
        url = rule_url(rules, "foe_tiers", tier.id) if tier.id in official else ""
        for move in tier.moves:
            # These have a sentence and no name. As a title it would outrank the rules that it mentions.
            hit = Hit("NPC move", move.text, url, id=move.id, note=f"{tier.area} {tier.rating}")
            yield hit, "", f"{move.text} {tier.area} {tier.name}"


def _prose(part: object, field: str = "") -> Iterator[str]:
    if isinstance(part, BaseModel):
        for name in type(part).model_fields:
            yield from _prose(getattr(part, name), name)
    elif isinstance(part, list):
        for item in part:
            yield from _prose(item, field)
    elif isinstance(part, str) and field in _PROSE:
        yield part
