"""What a file's records must have in common with those that the app itself would have made."""

from base64 import b64decode
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any

from pydantic import ValidationError

from campaigns.models import Mission
from campaigns.pictures.intake import PORTRAIT_SIDE
from exchange.archive.base import Record, links, plain_data
from exchange.archive.format import CampaignFile, File
from rules import library
from rules.common.refusal import Refusal, from_validation, invalid
from rules.engine.character.state import MAX_ROWS
from rules.engine.game import Game
from rules.games import GAMES
from rules.packs import transfer
from rules.packs.catalogue import Catalogue
from rules.packs.loading import MAX_RULES
from rules.packs.schema.mechanics import Setting

# Fitting moves to a sheet's levels and spare picks is the costly part of reading one.
MAX_STEPS = 99
MAX_MOVES = 2000  # on all of a file's sheets
_PIXEL_CHUNKS = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}


def check(file: File, skipped: list[str]) -> None:
    """Refuses what can't be put right. What merely doesn't fit is taken out, and added to `skipped`."""
    game = GAMES[file.game]
    if any(len(rules) > MAX_RULES for rules in file.homebrew.values()):
        raise Refusal(f"A campaign's homebrew holds {MAX_RULES:,} rules of one kind at most.", 413)
    if sum(len(moves) for one in file.characters if isinstance(moves := one.sheet.get("moves"), dict)) > MAX_MOVES:
        raise Refusal(f"A file's sheets hold {MAX_MOVES:,} moves between them at most.", 413)
    _check_repeats(file)
    skipped += (f"A picture that a file like this can't hold: {name}." for name in file.left_out)
    _keep(file.portraits, lambda one: _is_portrait(one.webp), "a portrait that isn't one of UMF's own", skipped)
    kinds = {person.id: person.kind for person in file.people}
    _keep(file.characters, lambda one: kinds.get(one.person) == "character", "a sheet that is nobody's", skipped)
    join_up(file, skipped)
    sheets = {character.person for character in file.characters}
    _keep(file.threads, lambda one: one.kind == "thread" or one.owner in sheets, "a tie with no character", skipped)
    if isinstance(file, CampaignFile):
        _check_prep(file, skipped)
        _check_house_rules(file.campaign.house_rules, game, skipped)
    rules = Catalogue(*library.catalogue(file.game).packs, transfer.as_pack(file.game, file.homebrew))
    people = {person.id: person for person in file.people}
    for character in file.characters:
        person = people[character.person]
        person.revealed, character.sheet = True, settled(character.sheet, person.name, game, rules)


def join_up(file: File, skipped: list[str]) -> None:
    """Drops each record that needs another which isn't in the file. One that merely mentions it loses the link."""
    sheets = {character.person for character in file.characters}
    _keep(file.people, lambda one: one.kind != "character" or one.id in sheets, "a character with no sheet", skipped)
    known: dict[Any, set[str]] = {}
    for name, record, listed in file.lists():
        if "known_to" in record.model_fields:
            _keep_knowers(name, listed, sheets, skipped)
        for field, (model, needed) in links(record).items():
            ids = known.get(model, set())
            for one in listed:
                if (target := getattr(one, field)) is not None and target not in ids:
                    setattr(one, field, None)
                    what = f"One of the {name}" if needed else f"A link in the {name}"
                    skipped.append(f"{what}: its {field}, {target}, isn't in the file.")
            listed[:] = [one for one in listed if not needed or getattr(one, field)]
        known[record.model] = {one.id for one in listed} if "id" in record.model_fields else set()


def _keep_knowers(name: str, listed: list[Any], characters: set[str], skipped: list[str]) -> None:
    lost = 0
    for one in (one for one in listed if one.known_to):
        here = [pk for pk in dict.fromkeys(one.known_to) if pk in characters]
        lost, one.known_to = lost + len(set(one.known_to)) - len(here), here
    note_lost(f"someone in a known_to of the {name} who isn't one of the file's characters", lost, skipped)


def settled(sheet: dict[str, Any], name: str, game: Game, rules: Catalogue) -> dict[str, Any]:
    """The sheet as its game would store it, once the game has shown that it can do its sums."""
    try:
        state = game.load(sheet)
        # Again, because a game reads "5" as a number.
        stored = plain_data(100_000).func(state.model_dump(mode="json"))  # type: ignore[call-arg]
        if not (1 <= state.level <= MAX_STEPS and state.spare_picks <= MAX_STEPS):
            raise ValueError(f"Keep its level from 1 to {MAX_STEPS}, and its spare picks to {MAX_STEPS}.")
        if any(isinstance(part, dict) and len(part) > MAX_ROWS * 5 for part in stored.values()):
            raise ValueError(f"Keep each of its lists to {MAX_ROWS * 5:,} entries.")
        if len(state.moves) > MAX_ROWS:
            raise ValueError(f"Keep it to {MAX_ROWS} moves.")
        state.settle()
        public = game.public(state, rules)
        for seen in (state,) if public == state else (state, public):
            shown = game.sheet(seen, rules, {})
            _ = shown.summary(), shown.tagline, shown.counters, shown.weapons(None), [*shown.warnings(), *shown.gaps()]
    except ValidationError as error:
        fault = f"at {place(error.errors()[0]['loc'])}: {from_validation(error).message}"
    except (ValueError, LookupError, ArithmeticError, RecursionError, Refusal) as error:
        fault = str(error)[:300]
    else:
        return state.model_dump(mode="json")
    raise invalid(f"This file can't be used. The sheet of {name or 'someone unnamed'} is faulty: {fault}")


def place(path: Iterable[int | str]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in path).lstrip(".")


def _check_repeats(file: File) -> None:
    ids = [one.id for _, record, listed in file.lists() if "id" in record.model_fields for one in listed]
    columns = {"id": ids}
    for name, record, listed in file.lists():
        columns |= {f"{field} in {name}": [getattr(one, field) for one in listed] for field in record.unique}
    for column, values in columns.items():
        seen = set()
        for value in values:
            if value is not None and value in seen:
                raise invalid(f"This file can't be used. The {column}, {value}, is there twice.")
            seen.add(value)


def _check_prep(file: CampaignFile, skipped: list[str]) -> None:
    sections = {mission.id: Mission(kind=mission.kind).sections for mission in file.missions}
    _keep(file.beats, lambda one: one.kind in sections[one.mission], "a line that its mission can't hold", skipped)
    _keep(file.scene_links, lambda one: one.holds_one_thing, "a part of a scene that isn't one thing", skipped)
    if file.campaign.scene not in {None, *(scene.id for scene in file.scenes)}:
        skipped.append(f"The staged scene, {file.campaign.scene}, isn't in the file.")
        file.campaign.scene = None
    _keep(file.foes, lambda one: (one.state == "prepared") == bool(one.scene), "foes that are out of place", skipped)
    _keep(file.relations, lambda one: one.source != one.target, "a relation of someone to themselves", skipped)
    _keep(file.memberships, lambda one: one.person != one.faction, "a faction that is its own member", skipped)
    _keep(file.pins, lambda one: bool(one.person) != bool(one.leads_to), "a pin that doesn't open one thing", skipped)
    _check_boards(file, skipped)
    looped = _loops({one.person: one.inside for one in file.whereabouts})
    _keep(file.whereabouts, lambda one: one.person not in looped, "the whereabouts of a place inside itself", skipped)


def _check_boards(file: CampaignFile, skipped: list[str]) -> None:
    whole = {one.id: one.case for one in file.case_cards if (one.person, one.clue, one.handout).count(None) == 2}
    _keep(file.case_cards, lambda one: one.id in whole, "a card on a board that isn't one thing", skipped)
    _keep(
        file.connections,
        lambda one: one.source != one.target and whole.get(one.source, "") == whole.get(one.target),
        "a line that doesn't join two cards of one board",
        skipped,
    )


def _loops(inside: dict[str, str]) -> set[str]:
    """One place from each ring of places that lie inside one another."""
    reached_from: dict[str, str] = {}
    looped = set()
    for start in inside:
        here = start
        while here in inside and here not in reached_from:
            reached_from[here], here = start, inside[here]
        if reached_from.get(here) == start:
            looped.add(here)
    return looped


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


def _keep(listed: list[Any], fits: Callable[[Any], bool], what: str, skipped: list[str]) -> None:
    kept: list[Record] = [one for one in listed if fits(one)]
    note_lost(what, len(listed) - len(kept), skipped)
    listed[:] = kept


def note_lost(what: str, times: int, skipped: list[str]) -> None:
    if times:
        skipped.append(what[0].upper() + what[1:] + (f", {times:,} times." if times > 1 else "."))


def _is_portrait(text: str) -> bool:
    """A small WebP with nothing in it but pixels. Encoding it afresh would blur it a little at every move."""
    from PIL import Image  # On first use: it is heavy.

    try:
        data, at = b64decode(text, validate=True), 12
        for _ in _PIXEL_CHUNKS:
            if data[at : at + 4] in _PIXEL_CHUNKS:
                size = int.from_bytes(data[at + 4 : at + 8], "little")
                at += 8 + size + size % 2
        if at != len(data):
            return False
        with Image.open(BytesIO(data), formats=("WEBP",)) as picture:
            return max(picture.size) <= PORTRAIT_SIDE and bool(picture.tobytes())
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
