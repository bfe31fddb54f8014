"""What a character brings to a roll, and to the damage that it deals."""

from rules.engine.actions.details import TALENTS
from rules.engine.character.state import Gear, ListLine
from rules.engine.rolls.results import StatOption, Term, Toggle, total
from rules.engine.rolls.stats import stat_option
from rules.games.generic.numbers import SheetNumbers
from rules.packs.schema.moves import Move


class SheetRolls(SheetNumbers):
    def move_for(self, stat: str) -> str:
        return self.manifest.dice.stat_move or ""

    def standing_terms(self, move: Move) -> list[Term]:
        terms = [Term(label="Encumbered", value=-1)] if self.encumbered else []
        return terms + self._gear_penalties(self._carried)

    def notes(self, move: Move) -> list[tuple[str, bool]]:
        agreed = (
            note for one in self.manifest.settings for note in one.notes if self.settings.get(one.id) == note.value
        )
        notes = super().notes(move) + [(note.text, False) for note in agreed if note.move == move.id]
        if move.roll and self.overloaded:
            notes.append(("Overloaded: drop at least 1 weight first, or fail.", True))
        return notes

    def other_stats(self, move: Move, weapon: Gear | None) -> list[StatOption]:
        if not (weapon and move.roll and move.roll.attack == "melee"):
            return []
        swaps = (swap for tag, swap in self.manifest.gear.swaps.items() if tag in weapon.tags)
        return [stat_option(self, swap.use) for swap in swaps if swap.instead_of in move.roll.stats]

    @property
    def talents(self) -> list[tuple[str, ListLine]]:
        return self.lines(TALENTS)

    def own_toggles(self) -> list[tuple[Toggle, Term]]:
        return [
            (Toggle(key=key, label="Talent +1", reason=line.text, kind="talent"), Term(label="talent", value=1))
            for key, line in self.talents
        ]

    @property
    def damage_bonus_terms(self) -> list[Term]:
        edges = sum(edge == "damage" for edge in self.state.edges.values())
        picked = [Term(label="damage pick", value=edges)] if edges else []
        return picked + self._by_hand("damage")

    @property
    def damage_die(self) -> int:
        return self.playbook.damage_die if self.playbook and "playbook_die" in self.manifest.damage.parts else 0

    def damage_terms(self, low: int, stat: str, weapon: Gear | None) -> list[Term]:
        parts = self.manifest.damage.parts
        terms = [Term(label="lower kept die", value=low)] if "lower_die" in parts and low else []
        if stat and "stat" in parts:
            terms.append(Term(label=self.stat_names[stat], value=total(self.stat_terms(stat))))
        return terms + self.damage_bonus_terms

    @property
    def damage_in_words(self) -> str:
        words = {"lower_die": "the lower kept die", "stat": "the stat you rolled"}
        words["playbook_die"] = f"d{self.damage_die}" if self.damage_die else ""
        said = " + ".join(filter(None, (words[part] for part in self.manifest.damage.parts))) or "0"
        if bonus := total(self.damage_bonus_terms):
            said += f" {'+' if bonus > 0 else '−'} {abs(bonus)}"
        return said.replace("the", "The", 1) if said.startswith("the") else said
