"""A character from another game or tool, and the homebrew that lets it play here."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from statistics import median_low
from typing import Any, NamedTuple

from rules.engine.character.edits import CharacterEdit
from rules.engine.character.state import Gear, Taken, add
from rules.packs.catalogue import Catalogue
from rules.packs.schema.moves import Move, Path, Roll
from rules.packs.schema.operations import Step
from rules.packs.schema.pack import Pack, Playbook

# A roll whose stat the player chooses each time.
ANY_STAT = "ask"
_STAT_IN_NAME = re.compile(r"(?i) \((str|dex|con|int|wis|cha)\)$")
_PATH = Path(id="homebrew/imported", name="Imported moves", text="These came with characters from other games.")


class Loss(NamedTuple):
    """Something that did not arrive as it was."""

    what: str
    reason: str


@dataclass(frozen=True)
class Stat:
    key: str
    label: str
    modifier: int | None = None
    score: int | None = None  # on the scale of 1 to 18
    weakened: bool = False


@dataclass(frozen=True)
class ForeignMove:
    name: str
    text: str = ""
    stat: str | None = None  # None where it doesn't roll, "" for roll+nothing
    bonus: int = 0
    outcomes: Mapping[str, str] = field(default_factory=dict)  # by band


@dataclass(frozen=True)
class Extra:
    """Something that only some games have a place for. In the rest, `note` keeps it and `skipped` says so."""

    kind: str  # race, alignment, coin, damage, bond, spell or "prepared spell"
    value: str
    note: str
    skipped: object = None


@dataclass
class ForeignCharacter:
    """A character as another game or tool describes it."""

    name: str
    playbook: str = ""
    stats: list[Stat] = field(default_factory=list)
    # Any of level, xp, hp, max_hp, armor, max_load and forward.
    numbers: dict[str, int] = field(default_factory=dict)
    moves: list[ForeignMove] = field(default_factory=list)
    gear: list[Gear] = field(default_factory=list)
    extras: list[Extra] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    private_notes: list[str] = field(default_factory=list)

    def stats_among(self, own: Mapping[str, str]) -> dict[str, Stat]:
        """The stats that a game has too, under the game's ids."""
        ids = {_plain(word): key for key, label in own.items() for word in (key, label)}
        return {key: s for s in self.stats if (key := ids.get(_plain(s.key)) or ids.get(_plain(s.label)))}


# `Game.adopt`, which sets the numbers that depend on the game.
Adopt = Callable[[CharacterEdit[Any], Mapping[str, Stat], Mapping[str, int]], Iterator[Loss]]


class Conversion:
    """A foreign character in this game's terms. `pack` holds the homebrew that it needs, and `fill` starts a sheet."""

    def __init__(self, character: ForeignCharacter, rules: Catalogue, stats: Mapping[str, str]) -> None:
        self.character, self.rules, self.stats = character, rules, stats
        self.shared = character.stats_among(stats)
        self.losses: list[Loss] = []
        self.private_notes = list(character.private_notes)
        self.playbook = self._playbook()
        # Where two classes have a move of one name, the character's own comes last and so wins.
        official = (move for move in rules.packs[0].moves if not rules.is_borrowed(move.id))
        own_last = sorted(official, key=lambda move: rules.path_of(move).exclusive and self._is_own(move))
        known = {_plain(move.name): move for move in own_last}
        moves = [known.get(_plain(_STAT_IN_NAME.sub("", move.name))) or self._move(move) for move in character.moves]
        # A move that was replaced is in no file, but its pick was spent.
        moves = [*(old for move in moves if (old := rules.moves.get(move.replaces or ""))), *moves]
        self.moves = {move.id: move for move in (*moves, *self._stat_moves())}

    @property
    def pack(self) -> Pack:
        moves = [move for move in self.moves.values() if move.id not in self.rules.moves]
        paths = [_PATH] if moves and _PATH.id not in self.rules.paths else []
        playbooks = [] if self.playbook.id in self.rules.playbooks else [self.playbook]
        return Pack(game=self.rules.game, playbooks=playbooks, paths=paths, moves=moves)

    def fill(self, edit: CharacterEdit[Any]) -> None:
        """Writes the character's playbook, gear and moves onto an empty sheet, whose rules must include `pack`."""
        edit.state.playbook = self.playbook.id
        for gear in self.character.gear:
            add(edit.state.gear, gear.model_copy())
        edit.refresh()
        for move in self.moves.values():
            if move.id not in edit.sheet.moves and edit.rules.path_of(move).kind != "common":
                add(edit.state.moves, Taken(), move.id)
        edit.refresh()

    def finish(self, edit: CharacterEdit[Any], adopt: Adopt) -> None:
        """Sets the numbers, once all that adds to them is on the sheet."""
        numbers = dict(self.character.numbers)
        edit.state.xp, edit.state.forward = max(0, numbers.pop("xp", 0)), numbers.pop("forward", 0)
        self.losses += adopt(edit, self.shared, numbers)
        for taken in edit.state.moves.values():
            taken.level, taken.approved = edit.state.level, edit.party.as_gm
        edit.state.ready = True
        edit.refresh()

    def _is_own(self, move: Move) -> bool:
        return self.rules.path_of(move).playbook == self.playbook.id

    def _playbook(self) -> Playbook:
        name = self.character.playbook or "Newcomer"
        same = (one for one in self.rules.playbooks.values() if _plain(one.name) == _plain(name))
        # Middling, for the HP and load that a file doesn't give.
        official = self.rules.packs[0].playbooks
        return next(same, None) or Playbook(
            id=f"homebrew-{_slug(name, name)}",
            name=name,
            summary="Imported from another game.",
            base_hp=median_low(one.base_hp for one in official),
            base_load=median_low(one.base_load for one in official),
            damage_die=median_low(one.damage_die for one in official),
        )

    def _move(self, foreign: ForeignMove, kind: str = "pick") -> Move:
        fields: dict[str, Any] = {"name": foreign.name, "text": foreign.text, "kind": kind, "roll": self._roll(foreign)}
        # By content, so that a second import shares the move, and none can replace another's.
        return Move(id=f"{_PATH.id}/{_slug(foreign.name, repr(fields))}", story_only=not fields["roll"], **fields)

    def _roll(self, move: ForeignMove) -> Roll | None:
        if move.stat is None:
            return None
        stat = next(
            (one for one in self.character.stats if _plain(move.stat) in map(_plain, (one.key, one.label))), None
        )
        own = [key for key in self.stats if move.stat in (ANY_STAT, key) or (stat and self.shared.get(key) == stat)]
        adds = 0 if own else move.bonus + ((stat.modifier or 0) if stat else 0)
        if own and move.bonus:
            self.losses.append(Loss(move.name, f"Its own {move.bonus:+} isn't added for you. Add it in the tray."))
        if move.stat and not (own or stat):
            self.losses.append(Loss(move.name, f"The file has no number for +{move.stat}. Add it in the tray."))
        return Roll(
            stats=own,
            adds=adds,
            adds_label=stat.label if stat and not own else "",
            strong=Step(text=move.outcomes.get("strong") or "A strong hit."),
            weak=Step(text=move.outcomes.get("weak") or "A partial hit."),
            miss=Step(text=miss) if (miss := move.outcomes.get("miss")) else None,
        )

    def _stat_moves(self) -> Iterator[Move]:
        for stat in self.character.stats:
            if stat not in self.shared.values():
                name = f"{stat.label} {stat.modifier or 0:+}"
                self.losses.append(Loss(name, "This game has no such stat, so it becomes a move that rolls it."))
                yield self._move(ForeignMove(name, "A stat from another game.", stat.key), "story")


def _plain(name: str) -> str:
    return "".join(word for word in re.findall(r"\w+", name.casefold()) if word not in ("the", "and"))


def _slug(name: str, content: str) -> str:
    words = re.findall(r"[a-z0-9]+", name.lower())
    return "-".join(filter(None, ["-".join(words)[:40], hashlib.sha256(content.encode()).hexdigest()[:8]]))
