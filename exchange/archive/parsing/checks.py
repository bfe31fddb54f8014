"""What a file's records must have in common with those that the app itself would have made."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from campaigns.homebrew import check_count
from exchange.archive.format import CampaignFile, File
from exchange.archive.records.base import Record
from exchange.archive.sieve import Sieve, StrictSieve
from rules import library
from rules.common.refusal import Refusal, invalid
from rules.engine.game import Game
from rules.games import GAMES
from rules.packs import transfer
from rules.packs.catalogue import Catalogue
from rules.packs.schema.mechanics import Setting


def check(file: File, skipped: list[str], pictures: Iterable[str] = ()) -> None:
    """Refuses what can't be put right. What merely doesn't fit is taken out, and added to `skipped`."""
    game = GAMES[file.game]
    for section in file.homebrew.values():
        check_count(len(section))
    if (
        sum(len(moves) for one in file.characters if isinstance(moves := one.sheet.get("moves"), dict))
        > file.most_moves
    ):
        raise Refusal(f"A file's sheets hold {file.most_moves:,} moves between them at most.", 413)
    skipped += (f"A picture that a file like this can't hold: {name}." for name in file.left_out)
    sheets = {character.person for character in file.characters}
    names = {one.id: one.name for one in file.people if one.kind == "character" and one.id in sheets}
    rules = Catalogue(*library.catalogue(file.game).packs, transfer.as_pack(file.game, file.homebrew))
    _sift_lists(file, StrictSieve(names, pictures, game, rules), skipped)
    if isinstance(file, CampaignFile):
        if file.campaign.scene not in {None, *(scene.id for scene in file.scenes)}:
            skipped.append(f"The staged scene, {file.campaign.scene}, isn't in the file.")
            file.campaign.scene = None
        _check_house_rules(file.campaign.house_rules, game, skipped)


def _sift_lists(file: File, sieve: Sieve, skipped: list[str]) -> None:
    ids: set[str] = set()
    for name, record, listed in file.lists():
        sift = partial(sieve.sift, name, record)
        kept = sift(_unrepeated(name, record, listed, ids), skipped)
        setattr(file, name, list(kept) if isinstance(listed, list) else _Sifted(listed, sift, sum(1 for _ in kept)))


class _Sifted:
    """A checked list that stays as JSON, since its records would take fifteen times the room.

    Each pass over it makes the records afresh, so a change to one lasts only for that pass.
    """

    def __init__(self, unread: Iterable[Any], sift: Callable[..., Iterator[Any]], length: int) -> None:
        self._unread, self._sift, self._length = unread, sift, length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        return self._sift(self._unread, [])


def _unrepeated(name: str, record: type[Record], listed: Iterable[Any], ids: set[str]) -> Iterator[Any]:
    seen: dict[str, set[Any]] = {field: set() for field in record.unique}
    if "id" in record.model_fields:
        seen = {"id": ids, **seen}
    for one in listed:
        for field, values in seen.items():
            if (value := getattr(one, field)) is not None and value in values:
                column = "id" if field == "id" else f"{field} in {name}"
                raise invalid(f"This file can't be used. The {column}, {value}, is there twice.")
            values.add(value)
        yield one


def _check_house_rules(chosen: dict[str, Any], game: Game, skipped: list[str]) -> None:
    settings = {setting.id: setting for setting in game.settings}
    for name, value in list(chosen.items()):
        if name not in settings or not _is_offered(settings[name], value):
            skipped.append(f"The house rule “{name[:60]}”, which isn't one that this game offers.")
            del chosen[name]


def _is_offered(setting: Setting, value: Any) -> bool:
    if setting.kind == "paths":
        return isinstance(value, list) and all(isinstance(path, str) for path in value)
    return isinstance(value, bool) if setting.kind == "switch" else value in [key for key, _ in setting.options]
