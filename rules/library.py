"""The rules in memory: read from the database once, so that a page makes no query for them."""

from functools import cache, lru_cache
from typing import Any

from django.http import HttpRequest

from rules import models, own_games
from rules.common.refusal import missing
from rules.games import GAMES
from rules.packs.catalogue import Catalogue, RuleKey
from rules.packs.schema.pack import SECTIONS, Pack

_OWN_MODEL: dict[str, type[models.Rule]] = {"playbooks": models.Playbook, "paths": models.Path, "moves": models.Move}
MODELS: tuple[type[models.Rule], ...] = (*_OWN_MODEL.values(), models.Extra)

GAMES.find_own = own_games.find


def catalogue(game: str, homebrew: models.Pack | None = None) -> Catalogue:
    """A game's official rules, under a campaign's homebrew if it has any."""
    if homebrew is None:
        return _official(game)
    if game in GAMES:
        return _bundled_with_homebrew(game, homebrew.id, homebrew.revision)
    own = own_games.find(game)
    if (rules := own.with_homebrew.get(homebrew.revision)) is None:
        rules = Catalogue(*own.rules.packs, read_pack(game, homebrew.id))
        own.with_homebrew = {homebrew.revision: rules}
    return rules


def named(game: str, request: HttpRequest | None = None) -> Catalogue:
    """The official rules of a game that an address names, or a 404. A GM's own must be open to the request."""
    if game not in GAMES and game != getattr(request, "own_game", None):
        raise missing()
    return _official(game)


def open_to(request: HttpRequest, own_game: str) -> None:
    vars(request)["own_game"] = own_game


def _official(game: str) -> Catalogue:
    return _bundled(game) if game in GAMES else own_games.find(game).rules


@cache
def _bundled(game: str) -> Catalogue:
    return Catalogue(read_pack(game, game))


@lru_cache(maxsize=256)
def _bundled_with_homebrew(game: str, pack_id: str, revision: str) -> Catalogue:
    return Catalogue(*_bundled(game).packs, read_pack(game, pack_id))


def read_pack(game: str, pack_id: str) -> Pack:
    sections: dict[str, list[Any]] = {
        section: list(model._default_manager.filter(pack=pack_id).order_by("position").values_list("data", flat=True))
        for section, model in _OWN_MODEL.items()
    }
    for section, data in models.Extra.objects.filter(pack=pack_id).order_by("position").values_list("section", "data"):
        sections.setdefault(section, []).append(data)
    return Pack.model_validate({"game": game, **sections})


def authors(pack_id: str | None) -> dict[RuleKey, str]:
    found = {
        (section, key): author
        for section, model in _OWN_MODEL.items()
        for key, author in model._default_manager.filter(pack=pack_id).values_list("key", "author")
    }
    extras = models.Extra.objects.filter(pack=pack_id).values_list("section", "key", "author")
    return found | {(section, key.removeprefix(f"{section}:")): author for section, key, author in extras}


def rule_key(row: models.Rule) -> RuleKey:
    if isinstance(row, models.Extra):
        return row.section, row.key.removeprefix(f"{row.section}:")
    return next(section for section, model in _OWN_MODEL.items() if isinstance(row, model)), row.key


def rows_for(pack: Pack, stored: models.Pack) -> list[models.Rule]:
    """A pack's rules as unsaved rows."""
    return [
        row_for(stored, section, rule, position)
        for section in SECTIONS
        for position, rule in enumerate(getattr(pack, section))
    ]


def row_for(stored: models.Pack, section: str, rule: Any, position: int = 0) -> models.Rule:
    fields = {"pack": stored, "position": position, "data": rule.as_data()}
    if section in _OWN_MODEL:
        return _OWN_MODEL[section](key=rule.id, **fields)
    return models.Extra(key=f"{section}:{rule.id}", section=section, **fields)
