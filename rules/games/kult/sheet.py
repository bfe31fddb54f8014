"""A KULT character's numbers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rules.common.words import capitalised
from rules.engine.character.glance import Glance, Mark, SheetTie
from rules.engine.character.picks import KnownMove
from rules.engine.character.sheet import Flag, Sheet
from rules.engine.character.state import Boon, Gear, Row, ordered
from rules.engine.rolls.results import Term
from rules.games.kult.state import (
    ACTIVE,
    ADVANTAGES,
    ATTRIBUTES,
    BROKEN,
    DISADVANTAGES,
    ENDURE_INJURY,
    FATES,
    PASSIVE,
    SLOTS,
    STABILITY,
    STRENGTHS,
    XP_TO_ADVANCE,
    KultState,
    Severity,
    Threat,
    Wound,
)
from rules.games.kult.summary import Summary
from rules.packs.schema.effects import Armor
from rules.packs.schema.moves import Move

_FIRST_ADVANTAGES = 3
_KEEP_IT_TOGETHER = "kult/player/keep-it-together"
_SEE_THROUGH = "kult/player/see-through-the-illusion"


@dataclass(frozen=True)
class Stress:
    """A band of the Stability track, and what it does to three kinds of roll."""

    name: str
    lowest: int
    disadvantages: int
    keep_it_together: int
    see_through: int


STRESS = (
    Stress("", lowest=10, disadvantages=0, keep_it_together=0, see_through=0),
    Stress("Moderate stress", lowest=8, disadvantages=-1, keep_it_together=0, see_through=0),
    Stress("Serious stress", lowest=5, disadvantages=-2, keep_it_together=-1, see_through=0),
    Stress("Critical stress", lowest=BROKEN, disadvantages=-3, keep_it_together=-2, see_through=1),
)


def _stress(stability: int) -> Stress:
    return next(band for band in STRESS if stability >= band.lowest)


class KultSheet(Sheet):
    state: KultState
    passive, active, slots_for, strengths, fates = tuple(PASSIVE), tuple(ACTIVE), SLOTS, STRENGTHS, FATES
    starting_arrays = (("Passive", PASSIVE), ("Active", ACTIVE))
    xp_to_level = XP_TO_ADVANCE

    def attribute(self, name: str) -> int:
        return self.state.attributes.get(name, 0)

    def number(self, name: str) -> int:
        if name in ATTRIBUTES:
            return self.attribute(name)
        if name in ("serious_wounds", "critical_wounds"):
            return len(self.wounds("serious" if name == "serious_wounds" else "critical"))
        return self.state.stability if name == "stability" else super().number(name)

    def stat_terms(self, stat: str) -> list[Term]:
        return [Term(label=ATTRIBUTES[stat], value=self.attribute(stat))]

    def move_for(self, stat: str) -> str:
        return next((m.id for m in self.rules.common if m.roll and m.roll.stats == [stat]), ENDURE_INJURY)

    @property
    def stability_name(self) -> str:
        return STABILITY[self.state.stability]

    @property
    def stress(self) -> Stress:
        return _stress(self.state.stability)

    @property
    def stability_track(self) -> list[tuple[Stress, list[tuple[int, str]]]]:
        return [(band, list(steps)) for band, steps in groupby(STABILITY.items(), lambda step: _stress(step[0]))]

    @property
    def conditions(self) -> dict[str, str]:
        """The names of those that the character has, by id."""
        return {key: one.name for key, one in self.rules.states.items() if key in self.state.states}

    @property
    def board_ties(self) -> list[SheetTie]:
        ties = [
            SheetTie(
                key,
                one.name,
                kind="Relation",
                words=f"Relation {one.strength}{', dead' if one.dead else ''}",
                names_someone=True,
            )
            for key, one in ordered(self.state.relations)
        ]
        return ties + [SheetTie(key, one.name, "Dark Secret", "hides") for key, one in ordered(self.state.secrets)]

    @property
    def glance(self) -> Glance:
        wounds = Counter((wound.severity, wound.stabilized) for wound in self.state.wounds.values())
        marks = [
            Mark(
                f"{count} {severity.capitalize()}{', stabilized' if stabilized else ''}",
                tone="plain" if stabilized and severity == "serious" else "blood",
                drawer="wounds",
            )
            for (severity, stabilized), count in sorted(wounds.items())
        ]
        threats = (threat for _, threat in ordered(self.state.threats) if threat.harm)
        marks += [Mark(f"Faces {threat.harm} Harm", "lamp", "wounds") for threat in threats]
        if self.stress.name:
            marks.append(Mark(self.stability_name, "plain"))
        marks += [Mark(name, "lamp") for name in self.conditions.values()]
        return Glance(
            label="Stability",
            value=self.state.stability,
            most=self.state.max_stability,
            drawer="stability",
            is_low=bool(self.stress.see_through),
            armor=self.armor,
            marks=marks,
        )

    @property
    def levers(self) -> list[Mark]:
        secrets = [Mark(secret.name, "plain", "secret", key) for key, secret in ordered(self.state.secrets)]
        return secrets + [Mark(held.move.name, "plain") for held in self.traits(DISADVANTAGES)]

    def rows(self, name: str) -> list[tuple[str, Row]]:
        """One of the state's collections, in the order written."""
        return ordered(getattr(self.state, name))

    def threats_for(self, move_id: str) -> dict[str, Threat]:
        """Those that this roll can answer, the likeliest first: what was just dodged in vain, then the oldest."""
        waiting = (pair for pair in ordered(self.state.threats) if pair[1].is_answered_by(move_id))
        return dict(sorted(waiting, key=lambda pair: -pair[1].dodged))

    def counts_unasked(self, boon: Boon) -> bool:
        """Nobody chooses whether to be hindered. Only forward that depends on the story is a toggle."""
        return boon.kind == "forward" and not boon.when

    def wounds(self, severity: Severity) -> list[tuple[str, Wound]]:
        return [(key, wound) for key, wound in ordered(self.state.wounds) if wound.severity == severity]

    @property
    def wound_terms(self) -> list[Term]:
        """However many Serious Wounds are open, they cost 1 together. A Critical Wound costs 1 even when stabilized."""
        serious = not self.state.numbed and any(not wound.stabilized for _, wound in self.wounds("serious"))
        critical = self.state.numbed != "all" and bool(self.wounds("critical"))
        return [
            Term(label=name, value=-1) for name, on in (("Serious Wound", serious), ("Critical Wound", critical)) if on
        ]

    @property
    def unhurt(self) -> bool:
        return not self.state.wounds

    def standing_terms(self, move: Move) -> list[Term]:
        stress = self.stress
        by_move = {_KEEP_IT_TOGETHER: stress.keep_it_together, _SEE_THROUGH: stress.see_through}
        value = stress.disadvantages if move.path == DISADVANTAGES else by_move.get(move.id, 0)
        return [*self.wound_terms, Term(label=stress.name, value=value)]

    @property
    def armor(self) -> int:
        carried = [gear for gear in self.state.gear.values() if gear.carried]
        worn = max((gear.armor for gear in carried), default=0) + sum(gear.armor_bonus for gear in carried)
        from_moves = sum(self.value(one.effect.amount, one.move) for one in self.effects(Armor) if not one.effect.when)
        return max(0, worn + from_moves + sum(ward.armor for ward in self.state.wards.values()))

    def weapons(self, attack: str | None) -> dict[str, Gear]:
        """Whatever deals Harm is a weapon, whether or not it has a distance."""
        harmful = {key: gear for key, gear in self.gear if gear.carried and gear.damage > 0}
        return {**super().weapons(attack), **harmful}

    def damage_terms(self, low: int, stat: str, weapon: Gear | None) -> list[Term]:
        return [] if weapon else [Term(label="Unarmed", value=1)]

    def traits(self, path: str) -> list[KnownMove]:
        return [held for held in self.moves.values() if held.move.path == path]

    @property
    def tier(self) -> str:
        """Sleeper, Aware or Enlightened."""
        return self.playbook.summary if self.playbook else "Aware"

    @property
    def advantages_due(self) -> int:
        """Three to start with, which a Sleeper gets only on waking, and those that advancements brought."""
        taken = self.state.advancements.values()
        slept = self.tier == "Sleeper" or any(one.option.startswith("Sleeper/") for one in taken)
        return (0 if slept else _FIRST_ADVANTAGES) + sum(one.advantages for one in taken)

    @property
    def first_moves(self) -> list[str]:
        later = {held.move.id for held in self.traits(ADVANTAGES)[_FIRST_ADVANTAGES:]}
        return [key for key in super().first_moves if key not in later]

    @property
    def can_level(self) -> bool:
        return self.state.xp >= XP_TO_ADVANCE and not self.state.retired

    @property
    def tagline(self) -> str:
        return self.playbook.name if self.playbook else ""

    @property
    def look(self) -> str:
        details = self.state.details
        features = ", ".join(f"{details[part]} {part}" for part in [*self.manifest.looks.parts][:-1] if part in details)
        clothes = f"clothes: {details['clothes']}" if "clothes" in details else ""
        return ". ".join(capitalised(words) for words in (features, clothes) if words)

    def warnings(self) -> Iterator[Flag]:
        yield from super().warnings()
        state = self.state
        if state.stability == BROKEN:
            yield Flag("broken", "Broken: the GM makes a move.")
        if any(not wound.stabilized for _, wound in self.wounds("critical")):
            yield Flag("critical_wound", "A Critical Wound kills unless it is seen to soon.")
        by_the_array = all(sorted(map(self.attribute, group)) == sorted(group.values()) for group in (PASSIVE, ACTIVE))
        if not state.advancements and not by_the_array:
            yield Flag("attributes", "These aren't the starting arrays: +2, +1, 0 and +3, +2, +1, +1, 0, −1, −2.")
        for _, advancement in ordered(state.advancements):
            if advancement.problem:
                yield Flag("advancement", f"{advancement.text}: {advancement.problem}.")

    def gaps(self) -> Iterator[Flag]:
        if not self.look:
            yield Flag("look", "A look", "a tired face, restless eyes, yesterday’s suit")
        if (count := len(self.traits(ADVANTAGES))) < self.advantages_due:
            yield Flag("traits", f"Advantages: {count} of {self.advantages_due}", "Always knows the way out")
        if not self.state.veiled:
            if (count := len(self.traits(DISADVANTAGES))) < 2 and not self.state.advancements:
                yield Flag("traits", f"Disadvantages: {count} of 2", "Can’t sleep alone")
            if not self.state.secrets:
                yield Flag("secrets", "A Dark Secret", "I signed the form that had my brother locked away")
        yield from super().gaps()

    def summary(self) -> Summary:
        state = self.state
        return {
            "archetype": state.playbook,
            "attributes": {name: self.attribute(name) for name in ATTRIBUTES},
            "stability": {"value": state.stability, "name": self.stability_name},
            "wounds": [
                {"id": key, "severity": wound.severity, "text": wound.text, "stabilized": wound.stabilized}
                for key, wound in ordered(state.wounds)
            ],
            "xp": {"value": state.xp, "next": XP_TO_ADVANCE},
            "armor": self.armor,
        }
