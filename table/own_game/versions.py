"""What a new version of a campaign's own game would change."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rules.common.refusal import Refusal
from rules.common.words import listed, signed
from rules.engine.character.sheet import Sheet
from rules.games.own import OwnGame
from rules.packs import checks, places
from rules.packs.catalogue import Catalogue, RuleKey, keyed
from rules.packs.yaml_text import BadPack
from table.homebrew.sheets import consequences
from table.homebrew.shelf import Shelf


class NewVersion:
    """Making one refuses a version that this campaign can't take."""

    def __init__(self, shelf: Shelf, game: OwnGame) -> None:
        assert isinstance(shelf.game, OwnGame)
        self.shelf, self.old, self.game = shelf, shelf.game, game
        if game.manifest.id != self.old.manifest.id:
            raise BadPack([f"This file is the game “{game.manifest.id}”, and you play “{self.old.manifest.id}”."])
        if game.text == self.old.text:
            raise Refusal("This campaign plays that very version already.")
        self.rules = Catalogue(*game.rules.packs, *shelf.rules.packs[1:])
        if faults := list(self._broken_homebrew()):
            raise BadPack(faults)

    def _broken_homebrew(self) -> Iterator[str]:
        shelf = self.shelf
        homebrew, names = shelf.pack(shelf.stored), {key: shelf.name_of(one) for (_, key), one in shelf.stored.items()}
        before = set(checks.faults(homebrew, Catalogue(*self.old.rules.packs, homebrew), self.old.stats))
        for fault in checks.faults(homebrew, Catalogue(*self.game.rules.packs, homebrew), self.game.stats):
            if fault not in before:
                rule_id, _, words = places.parts_of(fault)
                yield f"It would break the homebrew {names.get(rule_id, rule_id)}: {words}. Change that first."

    @cached_property
    def differences(self) -> dict[str, dict[RuleKey, Any]]:
        """The rules that differ, under a heading for each way of differing."""
        old, new = keyed(self.old.rules.packs[0]), keyed(self.game.rules.packs[0])
        return {
            "New": {key: rule for key, rule in new.items() if key not in old},
            "Changed": {key: rule for key, rule in new.items() if old.get(key, rule) != rule},
            "Taken out": {key: rule for key, rule in old.items() if key not in new},
        }

    @property
    def manifest_changes(self) -> list[str]:
        return [name.replace("_", " ") for name, part in self.game.manifest if getattr(self.old.manifest, name) != part]

    @property
    def on_sheets(self) -> list[tuple[str, str]]:
        """For each character whom it would touch, their name and what happens."""
        return consequences(self.shelf, self.rules, _from_the_manifest)


def _from_the_manifest(old: Sheet, new: Sheet) -> Iterator[str]:
    for stat, label in {**old.stat_names, **new.stat_names}.items():
        was, now = old.number(stat), new.number(stat)
        if stat not in new.stat_names:
            yield f"sets aside {label} {signed(was)}"
        elif stat not in old.stat_names:
            yield f"gains {label} at {signed(now)}"
        elif was != now:
            yield f"rolls {label} at {signed(now)} in place of {signed(was)}"
    if gone := [name.title() for name, marked in old.debilities.items() if marked and name not in new.debilities]:
        yield f"is no longer {listed(gone)}"
    kept = {one.id for one in new.manifest.details}
    if gone := [one.label for one in old.manifest.details if one.id in old.state.details.keys() - kept]:
        yield f"sets aside {listed(gone)}"
    if gone := [one.name for key, one in old.rules.lists.items() if key not in new.rules.lists and old.lines(key)]:
        yield f"sets aside {listed(gone)}"
    if old.damage_die != new.damage_die:
        yield f"deals d{new.damage_die} damage" if new.damage_die else "has no damage die"
    if (cost := new.value(new.manifest.levels.cost, None)) != old.value(old.manifest.levels.cost, None):
        yield f"needs {max(1, cost)} XP for the next level"
    if gaps := [gap.message for gap in new.gaps() if gap not in set(old.gaps())]:
        yield f"has more to choose ({'; '.join(gaps)})"
