"""A player's character from a k4lt actor."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from exchange.importers.found import Found, shortened
from exchange.importers.foundry.actors import Node, item_words
from exchange.importers.foundry.kult import progress
from exchange.importers.foundry.kult.gear import read_gear
from exchange.importers.foundry.kult.traits import KINDS, Trait, read_trait
from exchange.importers.foundry.npcs import skip_picture
from rules.common.inputs import LINE_LENGTH, MAX_PROSE, NAME_LENGTH
from rules.engine.building.conversion import ForeignCharacter, Stat
from rules.engine.character.state import Boon, add
from rules.games.kult.advancement import TRACKS
from rules.games.kult.state import (
    ATTRIBUTES,
    BROKEN,
    COMPOSED,
    STRENGTHS,
    XP_TO_ADVANCE,
    DramaticHook,
    KultState,
    Relation,
    Secret,
    Severity,
    Wound,
)

_WOUNDS: dict[str, Severity] = {
    **{f"majorwound{number}": "serious" for number in range(1, 5)},
    "criticalwound": "critical",
}
_CONDITIONS = ("angry", "sad", "scared", "guilt-ridden", "obsessed", "distracted", "haunted")
# Each text's heading, and the key under which version 5 lets a player give it another.
_TEXTS = {
    "whoareyou": ("Who you are", ""),
    "whatyouholddear": ("What you hold dear", "section1"),
    "thingsinyourpossession": ("Things in your possession", "section2"),
    "relationtotheothercharacters": ("Relations to the other characters", "section3"),
    "dramatichooks": ("Dramatic hooks", "section4"),
    "notes": ("Notes", ""),
}


@dataclass
class KultCharacter(ForeignCharacter):
    """A character that only a KULT sheet can hold."""

    tier: str = "Aware"
    state: KultState = field(default_factory=KultState)
    traits: list[Trait] = field(default_factory=list)


def background(system: Node) -> list[str]:
    return [
        f"## {system['background'][custom].text or heading}\n\n{system[key].text}"
        for key, (heading, custom) in _TEXTS.items()
        if system[key].text
    ]


def read_character(actor: Node, where: str, found: Found, names: Mapping[str, str]) -> None:
    """`names` holds the file's other actors by id, whom a relation may point at."""
    reader = _Reader(actor, where, found, names)
    reader.numbers()
    reader.wounds()
    reader.conditions()
    reader.items()
    reader.texts()
    reader.advancements()
    skip_picture(actor, where, found)
    found.characters.append(reader.visitor)


class _Reader:
    def __init__(self, actor: Node, where: str, found: Found, names: Mapping[str, str]) -> None:
        self.actor, self.system, self.where, self.found, self.names = actor, actor.system, where, found, names
        self.visitor = KultCharacter(shortened(actor["name"].text, NAME_LENGTH))
        self.state = self.visitor.state

    def keep(self, what: str, words: str, reason: str) -> None:
        self.visitor.private_notes.append(f"{what}: {words}")
        self.found.skip(f"{self.where}, {what[:60]}", f"{reason} It is kept in the private notes.")

    def number(self, node: Node, least: int = -999, most: int = 999) -> int:
        if node.is_garbled or not least <= (node.number or 0) <= most:
            self.keep(node.label, node.text, f"It isn't a whole number from {least} to {most}.")
        return max(least, min(node.number or 0, most))

    def fitted(self, what: str, text: str, length: int = LINE_LENGTH) -> str:
        if len(text) > length:
            self.keep(what, text, f"The sheet holds {length:,} characters of it.")
        return shortened(text, length)

    def numbers(self) -> None:
        system = self.system
        self.visitor.stats = [
            Stat(key, label, self.number(system["attributes"][key])) for key, label in ATTRIBUTES.items()
        ]
        # Foundry counts the steps down from Composed.
        self.state.stability = COMPOSED - self.number(system["stability"], 0, COMPOSED - BROKEN)
        self.visitor.numbers["forward"] = self.number(system["forward"])
        if amount := self.number(system["ongoing"]):
            add(self.state.boons, Boon(kind="ongoing", amount=amount, label="ongoing"))
        for key, label in {"sitmod": "Situational modifier", "advancementLevel": "Advancement level"}.items():
            if system[key].text not in ("", "0"):
                self.keep(label, system[key].text, "The sheet has no place for it.")

    def wounds(self) -> None:
        for key, severity in _WOUNDS.items():
            wound = self.system[key]
            if (state := wound["state"].word) in ("stabilized", "unstabilized"):
                text = self.fitted("Wound", wound.text)
                add(self.state.wounds, Wound(severity=severity, text=text, stabilized=state == "stabilized"))
            elif wound.text:
                self.keep("Wound", wound.text, "It isn't marked as a wound that they have now.")

    def conditions(self) -> None:
        for name in _CONDITIONS:
            condition = self.system[f"condition{name.title().replace('-', '')}"]
            if condition["state"].word == "checked":
                self.state.states[name] = True
            words = [condition[key].text for key in ("answer", "answer1", "answer2")]
            words += [f"The GM holds {held}."] if (held := condition["tokens"].number) else []
            if any(words):
                self.keep(
                    name.capitalize(),
                    " ".join(filter(None, words)),
                    "The sheet has no place for what is written about a condition.",
                )

    def items(self) -> None:
        items = list(self.actor["items"])
        rolled = [item.system["attributemod"].word for item in items if item.kind == "move"]
        for item in items:
            kind, name, system = item.kind, item["name"].text, item.system
            attribute = system["attributemod"].word
            # The basic moves are one for each attribute and one that asks, in whatever language.
            if kind == "move" and attribute in (*ATTRIBUTES, "ask") and rolled.count(attribute) == 1:
                continue
            if not name:
                self.keep("An item", item_words(item), "It has no name.")
            elif kind in KINDS:
                self.visitor.traits.append(read_trait(item))
            elif kind in ("weapon", "armor", "gear"):
                read_gear(item, self.visitor, f"{self.where}, {name[:60]}", self.found)
            elif kind == "darksecret":
                text = "\n\n".join(filter(None, (system["description"].text, system["effect"].text)))
                secret = Secret(name=self.fitted(name, name, NAME_LENGTH), text=self.fitted(name, text, MAX_PROSE))
                add(self.state.secrets, secret)
            elif kind == "relationship":
                self.relation(item)
            elif kind == "dramatichook":
                self.hook(": ".join(filter(None, (name, system["description"].open))), system["completed"].is_ticked)
                if secret_part := system["description"].secret:
                    self.keep(name, secret_part, "Its text has a secret part.")
            elif kind == "occupation":
                self.occupation(item)
            else:
                self.keep(kind.title() or "An item", item_words(item), "The sheet has no place for that kind of item.")

    def relation(self, item: Node) -> None:
        system, label = item.system, item["name"].text
        linked = system["link"].text.rpartition(".")[2]
        name = system["target"].text or self.names.get(linked, "") or label
        if linked and name == label and linked not in self.names:
            self.found.skip(
                f"{self.where}, {label[:60]}", "The file has only an id for who this is. Write their name in."
            )
        strength = self.number(system["strength"], 0, max(STRENGTHS))
        add(self.state.relations, Relation(name=self.fitted(label, name, NAME_LENGTH), strength=strength))
        words = [label if label != name else "", system["summary"].text, system["description"].text]
        if any(words):
            self.keep(
                name, "\n\n".join(filter(None, words)), "The sheet has no place for what is written about a relation."
            )

    def hook(self, text: str, done: bool = False) -> None:
        add(self.state.hooks, DramaticHook(text=self.fitted("Dramatic hook", " ".join(text.split())), done=done))

    def occupation(self, item: Node) -> None:
        system = item.system
        archetype = system["customArchetype"].text or system["archetype"].text
        self.visitor.playbook = self.visitor.playbook or shortened(archetype, NAME_LENGTH)
        self.visitor.notes.append(
            ": ".join(filter(None, ("Occupation", item["name"].text, system["description"].open)))
        )
        if secret := system["description"].secret:
            self.keep(item["name"].text, secret, "Its text has a secret part.")

    def texts(self) -> None:
        # Players write secrets in any of these, so they are all private.
        self.visitor.private_notes[:0] = background(self.system)
        if not self.state.hooks and not self.system["background"]["section4"].text:
            for line in re.findall(r"(?m)^- (.+)", self.system["dramatichooks"].open):
                self.hook(line)

    def advancements(self) -> None:
        system, visitor = self.system, self.visitor
        if unspent := self.number(system["advancementPoints"], 0, 99):
            self.found.skip(
                f"{self.where}, advancements", f"Each of the {unspent} not yet spent is {XP_TO_ADVANCE} XP."
            )
        visitor.numbers["xp"] = progress.ticked(system, "Exp", XP_TO_ADVANCE) + unspent * XP_TO_ADVANCE
        counts = {tier: progress.taken(system, tier) for tier in ("Aware", "Enlightened")}
        # Every Aware character carries the Sleeper's six boxes, so they count only while some are empty.
        memories = progress.ticked(system, "Sleeper", 6)
        if 0 < memories < 6:
            visitor.tier, counts["Sleeper"] = "Sleeper", {"memory": memories}
        if counts["Aware"]["rise"]:
            visitor.tier = "Enlightened"
        for tier, taken in counts.items():
            progress.add_advancements(self.state, tier, taken)
            for key, times in taken.items():
                if times > (option := TRACKS[tier][key]).times:
                    self.keep(option.text, f"{times} times", f"The track has room for {option.times}.")
