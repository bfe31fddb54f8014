"""All that can be wrong with a whole game that has the right form."""

from collections.abc import Iterator
from random import Random

from rules.common.refusal import Refusal
from rules.engine import formula
from rules.engine.actions import dispatch
from rules.engine.building import concepts
from rules.engine.character.edits import PartyEdit
from rules.games.own import OwnGame, manifest_checks
from rules.packs import checks
from rules.packs.schema.base import Data
from rules.packs.schema.game_file import GameFile
from rules.packs.schema.pack import SECTIONS

MAX_PLAYBOOKS = 50
MAX_CONCEPTS = 200


def faults(file: GameFile, game: OwnGame) -> list[str]:
    """Characters are tried only once the rules that they are made from are sound."""
    rules = game.rules
    found = [
        *_whole(file),
        *manifest_checks.faults(game.manifest, rules),
        *(one for one in checks.faults(rules.packs[0], rules, game.stats) if checks.NOT_HOMEBREW not in one),
        *_rules(file),
    ]
    return list(dict.fromkeys(found)) or [*_playbooks(game), *concepts.faults(game, rules, file.concepts)]


def _whole(file: GameFile) -> Iterator[str]:
    if file.game.startswith("homebrew"):
        yield "game: that id is kept for a table's homebrew; choose another"
    if file.manifest.id not in ("", file.game):
        yield f"manifest.id: this must be “{file.game}”, as game is; or leave it out"
    if not 1 <= len(file.playbooks) <= MAX_PLAYBOOKS:
        yield f"playbooks: a game needs at least one, and may have {MAX_PLAYBOOKS}"
    if len(file.concepts) > MAX_CONCEPTS:
        yield f"concepts: a game may have {MAX_CONCEPTS}"
    if file.foe_tiers:
        yield "foe_tiers: only a game with pages of its own can have these; give each threat its moves"
    if file.wordings:
        yield "wordings: these reword another game's moves; change the move itself"


def _rules(file: GameFile) -> Iterator[str]:
    for section in SECTIONS:
        for rule in getattr(file, section):
            if section in ("moves", "paths") and not rule.id.startswith(f"{file.game}/"):
                yield f"{rule.id}.id: start it with “{file.game}/”"
            elif rule.id.startswith(checks.prefix(section)):
                yield f"{rule.id}.id: ids that start like that are kept for a table's homebrew"
            for place, part in checks.parts(rule, rule.id):
                yield from (f"{place}: there is no stat “{stat}”" for stat in _strange_stats(part, file))
    for path in file.paths:
        if path.private:
            yield f"{path.id}.private: everyone at the table reads the game's moves; write secret ones as homebrew"
    for move in file.moves:
        if move.roll and move.roll.great and "great" not in file.manifest.dice.floors:
            yield f"{move.id}.roll.great: no roll can reach this, since manifest.dice.floors has no great"


def _strange_stats(part: Data, file: GameFile) -> list[str]:
    """The stats that its formulas name and this game lacks. In play each would count as 0, and nobody would know."""
    used = (one for written in part.formulas() for one in formula.mentions(written))
    named = (given[0] if given else name for name, *given in used if name in formula.STATS or name in ("stat", "score"))
    return [stat for stat in named if stat not in file.manifest.stats]


def _playbooks(game: OwnGame) -> Iterator[str]:
    for playbook in game.rules.playbooks.values():
        party = PartyEdit(game, game.rules, {}, Random(0))
        edit = party.add(playbook.id, playbook.name, game.load({}))
        try:
            game.build.model_validate({"playbook": playbook.id}).apply(edit)
            dispatch.finish(party)
        except Refusal as refusal:
            yield f"{playbook.id}: {refusal.message}"
            continue
        if sum(term.value for term in edit.refresh().max_hp_terms) < 1:
            yield f"{playbook.id}.base_hp: a new character would have no HP; give a number here"
