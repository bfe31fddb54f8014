"""Packs, indexed for play. A later pack's rule replaces an earlier one's with the same id."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Any

from rules.common.refusal import invalid
from rules.packs.rewording import reworded
from rules.packs.schema.base import Item
from rules.packs.schema.concepts import Concept
from rules.packs.schema.game_file import OwnRules
from rules.packs.schema.learning import Intent
from rules.packs.schema.moves import Move, Path, Pool, Rewording, Roster, State
from rules.packs.schema.pack import SECTIONS, Pack, Playbook, Spell
from rules.packs.schema.prep import Article, Frame, Generator, GmList, Mission, Table
from rules.packs.schema.threats import StockThreat

RuleKey = tuple[str, str]  # a section and an id


def keyed(pack: Pack) -> dict[RuleKey, Any]:
    return {(section, rule.id): rule for section in SECTIONS for rule in getattr(pack, section)}


class Catalogue:
    def __init__(self, *packs: Pack) -> None:
        self.packs = packs
        # What the game is looked up by, and what its rules' ids start with.
        self.game = packs[0].stored_as if isinstance(packs[0], OwnRules) else packs[0].game
        self.prefix = f"{packs[0].game}/"
        self._censored: dict[frozenset[str], Catalogue] = {}
        self.sections: dict[str, dict[str, Any]] = {
            section: {rule.id: rule for pack in packs for rule in getattr(pack, section)} for section in SECTIONS
        }
        self.playbooks: dict[str, Playbook] = self.sections["playbooks"]
        self.paths: dict[str, Path] = self.sections["paths"]
        self.moves: dict[str, Move] = self.sections["moves"]
        self.gear: dict[str, Item] = self.sections["gear"]
        self.spells: dict[str, Spell] = self.sections["spells"]
        self.tables: dict[str, Table] = self.sections["tables"]
        self.generators: dict[str, Generator] = self.sections["generators"]
        self.gm_lists: dict[str, GmList] = self.sections["gm_lists"]
        self.articles: dict[str, Article] = self.sections["articles"]
        self.threats: dict[str, StockThreat] = self.sections["threats"]
        self.missions: dict[str, Mission] = self.sections["missions"]
        self.frames: dict[str, Frame] = self.sections["frames"]
        self.concepts: dict[str, Concept] = self.sections["concepts"]
        self.intents: dict[str, Intent] = self.sections["intents"]
        self.wordings: dict[str, Rewording] = self.sections["wordings"]
        for move_id in self.wordings.keys() & self.moves.keys():
            self.moves[move_id] = reworded(self.moves[move_id], self.wordings[move_id])

    def move(self, move_id: str, field: str = "move") -> Move:
        if move_id not in self.moves:
            raise invalid(f"There is no move with the id “{move_id}”.", field)
        return self.moves[move_id]

    def path_of(self, move: Move) -> Path:
        return self.paths.get(move.path) or _LOOSE

    def is_borrowed(self, rule_id: str) -> bool:
        """Whether a move or a path is another game's."""
        return rule_id in self._borrowed

    @cached_property
    def _borrowed(self) -> frozenset[str]:
        ids = (*(move.id for move in self.packs[0].moves), *(path.id for path in self.packs[0].paths))
        return frozenset(one for one in ids if not one.startswith(self.prefix))

    @cached_property
    def by_path(self) -> dict[str, list[Move]]:
        found: dict[str, list[Move]] = defaultdict(list, {path: [] for path in self.paths})
        for move in self.moves.values():
            found[move.path].append(move)
        return dict(found)

    @cached_property
    def common(self) -> list[Move]:
        """The moves that everyone has."""
        return [move for move in self.moves.values() if self.path_of(move).kind == "common"]

    @cached_property
    def private(self) -> frozenset[str]:
        """The ids of the moves that not everyone may read."""
        return frozenset(move.id for move in self.moves.values() if self.path_of(move).private)

    def shown_to(self, holder_of: Collection[str]) -> "Catalogue":
        """The catalogue without the private moves, but for these."""
        hidden = self.private.difference(holder_of)
        if hidden and hidden not in self._censored:
            packs = (
                one.model_copy(update={"moves": [m for m in one.moves if m.id not in hidden]}) for one in self.packs
            )
            self._censored[hidden] = Catalogue(*packs)
        return self._censored.get(hidden, self)

    @cached_property
    def lenders(self) -> dict[str, list[Path]]:
        """For a move's id, the other paths that offer it."""
        found = defaultdict(list)
        for path in self.paths.values():
            for borrowed in path.also:
                found[borrowed.move].append(path)
        return dict(found)

    @cached_property
    def pools(self) -> dict[str, tuple[Pool, Move]]:
        return {pool.id: (pool, move) for move in self.moves.values() for pool in move.pools}

    @cached_property
    def states(self) -> dict[str, State]:
        return {state.id: state for move in self.moves.values() for state in move.states}

    @cached_property
    def lists(self) -> dict[str, Roster]:
        return {roster.id: roster for move in self.moves.values() for roster in move.lists}


# Where a move stands whose path has been deleted from its pack.
_LOOSE = Path(id="homebrew/loose", name="Homebrew")
