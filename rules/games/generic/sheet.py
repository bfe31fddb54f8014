"""A character in a game that its manifest describes: its moves and levels, and all of it in words."""

from collections.abc import Iterator

from rules.common.words import listed
from rules.engine.building import kit
from rules.engine.character import spells
from rules.engine.character.picks import Slot
from rules.engine.character.sheet import Flag
from rules.games.generic import story
from rules.games.generic.rolling import SheetRolls
from rules.games.generic.summary import Summary
from rules.packs.schema.base import Item
from rules.packs.schema.mechanics import Detail
from rules.packs.schema.moves import Roster
from rules.packs.schema.pack import Background, Bundle

# It is stored beside the character's name, and each of its two parts may be this long by itself.
_TAGLINE_LENGTH = 500


class GenericSheet(SheetRolls):
    # Moves and levels.

    @property
    def background(self) -> Background | None:
        options = self.playbook.backgrounds if self.playbook else []
        return next((one for one in options if one.id == self.state.background), None)

    @property
    def has_backgrounds(self) -> bool:
        return any(one.backgrounds for one in self.rules.playbooks.values())

    @property
    def background_name(self) -> str:
        return self.background.name if self.background else self.state.background

    def fixed_moves(self) -> list[tuple[str, str]]:
        signature = self.playbook.signature if self.playbook else None
        fixed = [
            (signature, "Signature"),
            *((move, "Starting") for move in (self.playbook.moves if self.playbook else ())),
        ]
        fixed.append((self.background.move if self.background else None, self._background_tag))
        return [(move, tag) for move, tag in fixed if move]

    @property
    def _background_tag(self) -> str:
        return self.manifest.words.background.capitalize()

    def slots(self) -> list[Slot]:
        tags = [(f"Pick {n}", 1) for n in range(1, self.manifest.levels.starting_picks + 1)]
        tags += [(f"Level {level}", level) for level in range(2, self.state.level + 1)]
        tags += [("Spare pick", 1)] * self.state.spare_picks
        return [*self._background_slot(), *(Slot("Any move you qualify for", tag, level) for tag, level in tags)]

    def _background_slot(self) -> Iterator[Slot]:
        if self.background and not self.background.move:
            playbooks = [one for one in self.rules.playbooks if one in self.background.playbooks]
            paths = [path.id for path in self.rules.paths.values() if path.playbook in playbooks]
            moves = [m for path in paths for m in self.rules.by_path[path] if m.kind == "pick" and m.min_level == 1]
            names = " or ".join(self.rules.playbooks[one].name for one in playbooks)
            yield Slot(f"A {names} move", self._background_tag, accepts=frozenset(move.id for move in moves))
        elif self.state.background and not self.background:
            yield Slot("Any move you qualify for", self._background_tag)

    @property
    def xp_to_level(self) -> int:
        return max(1, self.value(self.manifest.levels.cost, None))

    @property
    def can_level(self) -> bool:
        """Whether there is XP enough for a level, which at the top level is the chance to retire."""
        return self.state.xp >= self.xp_to_level and not self.state.retired

    @property
    def at_top_level(self) -> bool:
        return self.state.level >= self.manifest.levels.top

    def can_raise(self, stat: str) -> bool:
        return self.score(stat) < self.manifest.scores.most

    @property
    def open_edges(self) -> list[int]:
        due = (level for level in self.manifest.levels.edges if level <= self.state.level)
        return [level for level in due if str(level) not in self.state.edges]

    # In words.

    @property
    def tagline(self) -> str:
        own = [held for held in self.moves.values() if held.path.kind == "supernatural" and not held.is_limited]
        paths = [held.path.name for held in own if held.paid] or [held.path.name for held in own]
        # Where nothing sorts characters but their playbook and background, the background is worth a mention.
        paths = paths or ([] if self.living_parts else [self.background_name])
        return " · ".join(filter(None, [self.playbook.name if self.playbook else "", *paths[:1]]))[:_TAGLINE_LENGTH]

    @property
    def headline(self) -> list[str]:
        return [f"{self.max_hp} HP", *([f"{self.armor} armor"] if self.armor else [])]

    @property
    def look_parts(self) -> list[str]:
        return story.look_parts(self)

    @property
    def living_parts(self) -> list[str]:
        own = self.playbook.living if self.playbook else ()
        return list(dict.fromkeys([*self.manifest.sheet.living, *own]))

    @property
    def look(self) -> str:
        return story.look(self)

    @property
    def own_lists(self) -> list[Roster]:
        return [self.rules.lists[one.id] for one in self.manifest.sheet.lists if one.id in self.rules.lists]

    def options_for(self, detail: Detail) -> dict[str, str]:
        return story.options_for(self, detail)

    def meaning_of(self, detail: Detail) -> str:
        """What the character's answer to a detail means, if it is one of the options."""
        meanings = {option.lower(): meaning for option, meaning in self.options_for(detail).items()}
        return meanings.get(self.state.details.get(detail.id, "").lower(), "")

    def warnings(self) -> Iterator[Flag]:
        yield from super().warnings()
        if self.overloaded:
            yield Flag("overloaded", "Overloaded: drop at least 1 weight and roll at −1, or fail.")
        elif self.encumbered:
            yield Flag("encumbered", "Encumbered: every roll is at −1.")
        start = self.manifest.scores.start
        if self.state.level == 1 and start and sorted(map(self.score, self.stat_names)) != sorted(start):
            yield Flag("scores", f"These aren't the starting scores: {listed(map(str, start))}.")
        if not self.state.ready:
            yield from story.too_much_gear(self)
        for move, choice in spells.preparing(self).values():
            if problem := spells.problem(self, move, choice):
                yield Flag("moves", f"{move.name}: {problem}.")

    def items_in(self, bundle: Bundle) -> list[Item]:
        return kit.items_in(bundle, self.rules)

    @property
    def gear_picked(self) -> int:
        return story.gear_picked(self)

    def gaps(self) -> Iterator[Flag]:
        if not self.state.background and self.has_backgrounds:
            example = next((one.name for one in (self.playbook.backgrounds if self.playbook else ())), "")
            yield Flag("background", f"A {self.manifest.words.background}", example)
        yield from story.gaps(self)
        step = next((one.id for one in self.manifest.steps if "edge" in one.also), "edge")
        for level in self.open_edges:
            yield Flag(step, f"+1 damage or a talent, for level {level}")
        yield from super().gaps()

    def summary(self) -> Summary:
        summary: Summary = {
            "playbook": self.state.playbook,
            "level": self.state.level,
            "xp": {"value": self.state.xp, "next": self.xp_to_level},
            "hp": {"value": self.hp, "max": self.max_hp},
            "armor": self.armor,
            "load": {"value": self.load, "max": self.max_load},
            "stats": {stat: {"score": self.score(stat), "modifier": self.modifier(stat)} for stat in self.stat_names},
            "debilities": [name for name, marked in self.debilities.items() if marked],
            "talents": [line.text for _, line in self.talents],
        }
        if self.damage_die:
            summary["damage_die"] = self.damage_die
        if self.manifest.gear.coin:
            summary["coin"] = self.coin
        return summary
