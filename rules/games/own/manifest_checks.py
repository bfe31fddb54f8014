"""What a manifest must get right beyond its form, so that the generic game can run it."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from rules.common.words import listed
from rules.engine import formula
from rules.games.generic.creation import Build
from rules.games.own import MAX_SCORE
from rules.games.own.defaults import GEAR_NUMBERS
from rules.packs.catalogue import Catalogue
from rules.packs.checks import MAX_LIST
from rules.packs.schema.manifest import Manifest

MAX_NUMBER = 999
MAX_WORD = 40  # letters in a stat's label, or in one of the game's words

# A place in the manifest, and what is wrong there.
Faults = Iterator[tuple[str, str]]

_STEPS_WITH_PAGES = ("playbook", "stats", "look", "gear", "moves", "ties", "review")
_SETTINGS = {"flat_damage": "switch", "closed_borrowed": "switch", "closed_paths": "paths"}
# Moves may ask for these numbers, so the numbers can't in turn depend on moves.
_IN_SUMS = {"level", "base_hp", "base_load", "stat", "score", "min", "max", "half"}


def faults(manifest: Manifest, rules: Catalogue) -> Iterator[str]:
    found = [*_sizes(manifest.model_dump(mode="json"), "")]
    for check in (_stats, _dice, _sums, _names, _steps, _settings, _aids):
        found += check(manifest, rules)
    return (f"manifest.{place.lstrip('.')}: {words}" for place, words in found)


def _sizes(part: Any, place: str) -> Faults:
    if isinstance(part, int) and abs(part) > MAX_NUMBER:
        yield place, f"use a number from -{MAX_NUMBER} to {MAX_NUMBER}"
    elif isinstance(part, list | dict) and len(part) > MAX_LIST:
        yield place, f"a list may have {MAX_LIST} entries"
    elif isinstance(part, list | dict):
        for name, value in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _sizes(value, f"{place}.{name}")


def _unknown(place: str, kind: str, named: Collection[str | None], known: Collection[str]) -> Faults:
    return ((place, f"there is no {kind} “{one}”") for one in named if one and one not in known)


def _repeats(place: str, ids: list[str]) -> Faults:
    return ((place, f"the id “{one}” is used more than once") for one, times in Counter(ids).items() if times > 1)


def _stats(manifest: Manifest, rules: Catalogue) -> Faults:
    scores, stats = manifest.scores, manifest.stats
    words = {f"stats.{key}.label": stat.label for key, stat in stats.items()}
    words |= {f"words.{name}": word for name, word in manifest.words}
    for place, word in words.items():
        if not 0 < len(word.strip()) <= MAX_WORD:
            yield place, f"write a word or two here, of {MAX_WORD} characters at most"
    for stat in sorted(stats.keys() & formula.NUMBERS - formula.STATS):
        yield f"stats.{stat}", f"“{stat}” means something else in a sum; give the stat another id"
    if not -MAX_SCORE <= scores.least <= scores.usual <= scores.most <= MAX_SCORE:
        yield "scores", f"least, usual and most go upward in that order, from -{MAX_SCORE} to {MAX_SCORE}"
    if scores.start and len(scores.start) != len(stats):
        yield "scores.start", f"give one score for each of the {len(stats)} stats"
    if any(not scores.least <= score <= scores.most for score in scores.start):
        yield "scores.start", f"keep these from {scores.least} to {scores.most}, or set least and most"
    for name, lowered in manifest.debilities.items():
        yield from _unknown(f"debilities.{name}", "stat", lowered, stats)
    for tag, swap in manifest.gear.swaps.items():
        yield from _unknown(f"gear.swaps.{tag}", "stat", (swap.instead_of, swap.use), stats)


def _dice(manifest: Manifest, rules: Catalogue) -> Faults:
    floors = manifest.dice.floors
    rising = [floors[band] for band in ("weak", "strong", "great") if band in floors]
    if "miss" in floors or not {"weak", "strong"} <= floors.keys() or rising != sorted(set(rising)):
        yield "dice.floors", "give weak, a higher strong, and perhaps a higher great, such as {weak: 7, strong: 10}"
    move = rules.moves.get(manifest.dice.stat_move or "")
    if not (move and move.roll and move in rules.common):
        yield "dice.stat_move", "name a move that has a roll and stands on a common path"
    for at, card in enumerate(manifest.primer):
        if any(not 1 <= die.face <= die.sides <= 100 for die in card.dice):
            yield f"primer.{at}.dice", "a die has up to 100 sides, and shows one of them"
    builder = manifest.threat_builder
    if any(not 2 <= sides <= 100 for sides in builder.dice):
        yield "threat_builder.dice", "a die has from 2 to 100 sides"
    for at, question in enumerate(builder.questions):
        place = f"threat_builder.questions.{at}"
        yield from _unknown(f"{place}.usual", "answer", [question.usual], [one.id for one in question.answers])
        if any(one.die and one.die not in builder.dice for one in question.answers):
            yield f"{place}.answers", "each die here must be one of threat_builder.dice"
    yield from _repeats("threat_builder.questions", [one.id for asked in builder.questions for one in asked.answers])


def _sums(manifest: Manifest, rules: Catalogue) -> Faults:
    sums = {f"numbers.max_hp.{label}": one for label, one in manifest.numbers.max_hp.items()}
    sums |= {f"numbers.max_load.{label}": one for label, one in manifest.numbers.max_load.items()}
    for place, written in {**sums, "levels.cost": manifest.levels.cost}.items():
        for name, *given in formula.mentions(written):
            if name not in _IN_SUMS and name not in manifest.stats:
                yield place, f"this sum can't use “{name}”; it may use level, base_hp, base_load, stat() and score()"
            elif name in ("stat", "score"):
                yield from _unknown(place, "stat", given, manifest.stats)
    if any(not 1 <= level <= manifest.levels.top for level in manifest.levels.edges):
        yield "levels.edges", f"use levels from 1 to {manifest.levels.top}"


def _names(manifest: Manifest, rules: Catalogue) -> Faults:
    sheet, card = manifest.sheet, manifest.session_questions.downtime_card
    yield from _unknown("gear.coin", "pool", [manifest.gear.coin], rules.pools)
    yield from _unknown("sheet.rests", "move that everyone has", sheet.rests, [move.id for move in rules.common])
    common = [path.id for path in rules.paths.values() if path.kind == "common"]
    yield from _unknown("sheet.basic_moves", "common path", [sheet.basic_moves], common)
    yield from _unknown("sheet.lists", "list", [one.id for one in sheet.lists], rules.lists)
    yield from _unknown("move_hints", "move", manifest.move_hints, rules.moves)
    yield from _unknown("emblems", "playbook", manifest.emblems, rules.playbooks)
    yield from _unknown("gear_numbers", "number of gear", manifest.gear_numbers, GEAR_NUMBERS)
    yield from _unknown("session_questions.downtime_card", "move", [card.move if card else None], rules.moves)


def _steps(manifest: Manifest, rules: Catalogue) -> Faults:
    ids = [step.id for step in manifest.steps]
    yield from _repeats("steps", ids)
    if (ids[0], ids[-1]) != ("playbook", "review") or not {"look", "moves"} <= set(ids):
        yield "steps", "start with playbook, end with review, and have look and moves between"
    for at, step in enumerate(manifest.steps):
        if (step.id in _STEPS_WITH_PAGES) == bool(step.shows):
            yield f"steps.{at}", f"{listed(_STEPS_WITH_PAGES)} have pages; any other step shows details or lists"
    showing = {kind: [step.id for step in manifest.steps if step.shows == kind] for kind in ("details", "lists")}
    yield from _repeats("details", [one.id for one in manifest.details])
    for at, detail in enumerate(manifest.details):
        # Each is a field of the call that builds a character.
        if detail.id in ("name", "concept", *Build.model_fields) or hasattr(Build, detail.id):
            yield f"details.{at}.id", f"the id “{detail.id}” is taken"
        places = [*showing["details"], *({"gear"} & set(ids))]
        yield from _unknown(f"details.{at}.step", "step that shows details called", [detail.step], places)
    for at, roster in enumerate(manifest.sheet.lists):
        yield from _unknown(f"sheet.lists.{at}.step", "step that shows lists called", [roster.step], showing["lists"])


def _settings(manifest: Manifest, rules: Catalogue) -> Faults:
    yield from _repeats("settings", [one.id for one in manifest.settings])
    for at, setting in enumerate(manifest.settings):
        if setting.kind != (kind := _SETTINGS.get(setting.id, "choice")):
            yield f"settings.{at}.kind", f"use {kind}; only {listed(_SETTINGS)} are other than a choice"
        elif kind == "choice" and len(setting.options) < 2:
            yield f"settings.{at}.options", "a choice needs two options or more"
        yield from _unknown(f"settings.{at}.notes", "move", [note.move for note in setting.notes], rules.moves)


def _aids(manifest: Manifest, rules: Catalogue) -> Faults:
    """What takes a template or another game's files."""
    screen = manifest.gm_screen
    if manifest.borrows:
        yield "borrows", "a game in a file of its own can't borrow; copy the rules in"
    for name in ("aids", "drawers"):
        if getattr(screen, name):
            yield f"gm_screen.{name}", "only a game with pages of its own can have these"
    if len(manifest.fights.cover) > 3:
        yield "fights.cover", "give three grades at most: none, 1 armor and 2 armor"
