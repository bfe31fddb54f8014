"""What a pack must get right beyond its form: ids, the game's own names, and rules of a size that pages can show."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from rules.packs import loading, rewording
from rules.packs.catalogue import Catalogue
from rules.packs.schema.concepts import Concept
from rules.packs.schema.effects import StatSwap
from rules.packs.schema.learning import Intent
from rules.packs.schema.moves import Choice, Move, Path, Rewording, Roll
from rules.packs.schema.pack import SECTIONS, Background, Pack, Playbook

MAX_PARTS = 400  # outcomes, options, operations and effects in one move
MAX_LIST = 200  # entries in any one list of a move, a path or a playbook
NOT_HOMEBREW = "official rules can only be reworded"

_LIMITED = ("moves", "paths", "playbooks", "gear")


def prefix(section: str) -> str:
    """The start of a homebrew id. A playbook's id can't hold a slash."""
    return "homebrew-" if section == "playbooks" else "homebrew/"


def faults(pack: Pack, rules: Catalogue, stats: Collection[str]) -> Iterator[str]:
    """All that is wrong with a pack. `rules` holds the official pack first, and last one that includes `pack`."""
    official = Catalogue(rules.packs[0])
    if pack.game not in (official.game, rules.packs[0].game):
        yield f"game: this pack is for “{pack.game}”, not “{official.game}”"
        return
    yield from loading.faults_in(pack, rules)
    yield from _shared_names(pack, rules)
    for section in (section for section in SECTIONS if section != "wordings"):
        for rule in getattr(pack, section):
            if not rule.id.startswith(prefix(section)) and official.sections[section].get(rule.id) != rule:
                yield f"{rule.id}.id: start it with “{prefix(section)}”; {NOT_HOMEBREW}"
            if not rule.name.strip():
                yield f"{rule.id}.name: this needs filling in"
            if section in _LIMITED:
                yield from _faults_within(rule, rules, stats)
    for move in pack.moves:
        if move.id in rules.private and move.effects:
            yield f"{move.id}: this move is secret, and an effect would name it in what everyone sees"
    for concept in pack.concepts:
        yield from _concept_faults(concept, rules, stats)
    for intent in pack.intents:
        yield from _intent_faults(intent, rules)
    for wording in pack.wordings:
        yield from _wording_faults(wording, official)


def _shared_names(pack: Pack, rules: Catalogue) -> Iterator[str]:
    # A pack that is older than a borrowed move may use the same name, and the pack's own then holds.
    own = [move for move in rules.moves.values() if not rules.is_borrowed(move.id)]
    for field in ("pools", "states", "lists"):
        times = Counter(one.id for move in own for one in getattr(move, field))
        for move in pack.moves:
            for one in getattr(move, field):
                if times[one.id] > 1 or (field, one.id) in (("pools", "any"), ("lists", "talents")):
                    yield f"{move.id}.{field}: the id “{one.id}” is taken"


def parts(part: BaseModel, place: str) -> Iterator[tuple[str, Any]]:
    yield place, part
    for name, value in part:
        if isinstance(value, BaseModel):
            yield from parts(value, f"{place}.{name}")
        elif isinstance(value, list):
            for number, item in enumerate(value):
                if isinstance(item, BaseModel):
                    yield from parts(item, f"{place}.{name}.{number}")


def _faults_within(rule: Any, rules: Catalogue, stats: Collection[str]) -> Iterator[str]:
    within = list(parts(rule, rule.id))
    if isinstance(rule, Move) and len(within) > MAX_PARTS:
        yield f"{rule.id}: a move may have {MAX_PARTS} outcomes, options, operations and effects in all"
    for place, part in within:
        for name, value in part:
            if isinstance(value, list | dict) and len(value) > MAX_LIST:
                yield f"{place}.{name}: a list may have {MAX_LIST} entries"
        for field, stat in _stats_named(part, rule):
            if stat not in stats:
                yield f"{place}.{field}: there is no stat “{stat}”; use one of {', '.join(stats)}"
        for field, playbook in _playbooks_named(part):
            if playbook not in rules.playbooks:
                yield f"{place}.{field}: there is no playbook “{playbook}”"
        if isinstance(part, Roll) and part.stat_from and not _is_stat_choice(part.stat_from, rules.moves.values()):
            yield f"{place}.stat_from: no move has a stat choice “{part.stat_from}”"


def _is_stat_choice(name: str, moves: Collection[Move]) -> bool:
    return any(choice.id == name and choice.kind == "stat" for move in moves for choice in move.choices)


def _stats_named(part: Any, rule: Any) -> list[tuple[str, str]]:
    named = [("stats", stat) for stat in getattr(part, "stats", ())]
    match part:
        case StatSwap() if not _is_stat_choice(part.use, [rule]):
            named.append(("use", part.use))
        case Choice(kind="stat"):
            named += [("options", option.id) for option in part.options]
        case Playbook(core_stat=str(stat)):
            named.append(("core_stat", stat))
    return named


def _playbooks_named(part: Any) -> list[tuple[str, str]]:
    match part:
        case Background():
            return [("playbooks", playbook) for playbook in part.playbooks]
        case Path(playbook=str(playbook)):
            return [("playbook", playbook)]
    return []


def _concept_faults(concept: Concept, rules: Catalogue, stats: Collection[str]) -> Iterator[str]:
    playbook = rules.playbooks.get(concept.playbook)
    if playbook is None:
        yield f"{concept.id}.playbook: there is no playbook “{concept.playbook}”"
    for stat in (stat for stat in concept.stats if stat not in stats):
        yield f"{concept.id}.stats: there is no stat “{stat}”; use one of {', '.join(stats)}"
    gear = {
        *rules.gear,
        *(item.id for item in (playbook.gear if playbook else ())),
        *(playbook.bundles if playbook else ()),
    }
    for item in (item for item in concept.gear if isinstance(item, str) and item not in gear):
        yield f"{concept.id}.gear: there is no gear “{item}”"
    for list_id in (list_id for list_id in concept.lists if list_id not in (*rules.lists, "talents")):
        yield f"{concept.id}.lists: there is no list “{list_id}”"
    for number, wanted in enumerate(concept.moves):
        place, move = f"{concept.id}.moves.{number}", rules.moves.get(wanted.id)
        # Everyone reads a concept, so to one a secret move is the same as none.
        if move is None or move.id in rules.private:
            yield f"{place}: there is no move “{wanted.id}” that everyone may read"
            continue
        for choice in sorted(wanted.choices.keys() - {choice.id for choice in move.choices}):
            yield f"{place}.choices: {move.name} has no choice “{choice}”"


def _intent_faults(intent: Intent, rules: Catalogue) -> Iterator[str]:
    move = rules.moves.get(intent.move)
    if move and intent.stat and not (move.roll and intent.stat in move.roll.stats):
        yield f"{intent.id}.stat: {move.name} doesn't roll “{intent.stat}”"
    # Everyone reads an intent, so it must not name a secret move.
    if intent.move in rules.private:
        yield f"{intent.id}.move: there is no move “{intent.move}” that everyone may read"
    for key in (key for key in intent.own if key not in rules.moves or key in rules.private):
        yield f"{intent.id}.own: there is no move “{key}” that everyone may read"


def _wording_faults(wording: Rewording, official: Catalogue) -> Iterator[str]:
    move = official.moves.get(wording.id)
    if move is None:
        yield f"{wording.id}.id: there is no official move to reword"
        return
    places = rewording.phrases(move)
    for number, phrase in enumerate(wording.words):
        # With `was`, a release has changed the line since. It is passed over in play, and is no fault of the pack's.
        if not phrase.was and phrase.at not in places:
            yield f"{wording.id}.words.{number}.at: {move.name} has no words at “{phrase.at}”"
    try:
        Move.model_validate(rewording.written_over(move, wording))
    except ValidationError as error:
        yield from (f"{wording.id}.{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors())
