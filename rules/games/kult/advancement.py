"""The Sleeper, Aware and Enlightened tracks. A limit that is passed is named, and doesn't block."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from rules.common.inputs import Key, Line
from rules.common.refusal import Refusal, invalid
from rules.common.words import listed, signed, without_the
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.state import add
from rules.games.kult.creation import archetype_named
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import ACTIVE, ATTRIBUTES, PASSIVE, XP_TO_ADVANCE, Advancement, Attribute


@dataclass(frozen=True)
class Option:
    text: str
    times: int = 1
    after: int = 0  # advancements on this track
    raises: Collection[str] = ()
    cap: int = 0
    advantages: int = 0  # or abilities, to write in next
    becomes: str = ""  # the tier of the new archetype
    retires: bool = False


def _attributes(cap: int) -> dict[str, Option]:
    return {
        "active": Option(f"An active attribute +1, to +{cap} at most", times=6, raises=ACTIVE, cap=cap),
        "passive": Option(f"A passive attribute +1, to +{cap} at most", times=2, raises=PASSIVE, cap=cap),
        "any": Option(f"Any attribute +1, to +{cap + 1} at most", raises=ATTRIBUTES, cap=cap + 1),
        "any-later": Option(
            f"Any attribute +1 again, to +{cap + 1} at most", times=2, after=5, raises=ATTRIBUTES, cap=cap + 1
        ),
    }


TRACKS = {
    "Sleeper": {
        "memory": Option("Recover a memory of your Dark Secret", times=5),
        "wake": Option(
            "Become Aware: an archetype and three of its Advantages", after=5, advantages=3, becomes="Aware"
        ),
    },
    "Aware": {
        **_attributes(3),
        "own": Option("An Advantage of your archetype", times=3, advantages=1),
        "other": Option("An Advantage of any Aware archetype", times=2, after=5, advantages=1),
        "retire": Option("Retire; your next Aware character starts with 2 advancements", after=5, retires=True),
        "switch": Option(
            "Change Aware archetype, giving up one starting Advantage", after=5, advantages=-1, becomes="Aware"
        ),
        "rise": Option("Become Enlightened", after=10, becomes="Enlightened"),
    },
    "Enlightened": {
        **_attributes(4),
        "own": Option("An Ability of your archetype", times=3, advantages=1),
        "other": Option("Any Ability or Advantage", times=3, after=5, advantages=1),
        "retire": Option("Retire, and make a new character", after=5, retires=True),
        "switch": Option("Change Enlightened archetype", after=5, becomes="Enlightened"),
        "rise": Option("Set out toward Awakening", after=10),
    },
}


@dataclass(frozen=True)
class Standing:
    id: str
    option: Option
    taken: int
    problem: str


def track(sheet: KultSheet) -> list[Standing]:
    """This tier's options, each with how often it was taken and what speaks against taking it now."""
    prefix = f"{sheet.tier}/"
    done = [
        one.option.removeprefix(prefix) for one in sheet.state.advancements.values() if one.option.startswith(prefix)
    ]
    found = []
    for key, option in sorted(TRACKS.get(sheet.tier, TRACKS["Aware"]).items(), key=lambda pair: pair[1].after):
        early = f"Opens after {option.after} advancements" if len(done) < option.after else ""
        spent = f"Already taken {option.times} of {option.times}" if done.count(key) >= option.times else ""
        found.append(Standing(key, option, done.count(key), early or spent))
    return found


def begin_level(edit: CharacterEdit[KultSheet]) -> None:
    if edit.state.xp < XP_TO_ADVANCE:
        raise Refusal(f"An advancement costs {XP_TO_ADVANCE} XP, and {edit.name} has {edit.state.xp}.")
    edit.state.xp -= XP_TO_ADVANCE


class Advance(SheetAction):
    """The next advancement on the character's track."""

    type: Literal["level_up"] = "level_up"
    in_api = True
    option: Key
    attribute: Attribute | None = None
    archetype: Key | None = None
    note: Line = ""

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        sheet, state = edit.sheet, edit.sheet.state
        standing = next((one for one in track(sheet) if one.id == self.option), None)
        if standing is None:
            raise invalid(f"The {sheet.tier} track has {listed([one.id for one in track(sheet)], 'and')}.", "option")
        begin_level(edit)
        taken = Advancement(option=f"{sheet.tier}/{self.option}", text=standing.option.text, problem=standing.problem)
        self._take(edit, standing.option, taken)
        edit.tell("took an advancement", kind="level")
        edit.say(taken.text)
        # A recovered memory belongs with the Dark Secret, so the note stays out of the log and off the public sheet.
        taken.note, taken.advantages = self.note, standing.option.advantages
        add(state.advancements, taken)

    def _take(self, edit: CharacterEdit[KultSheet], option: Option, taken: Advancement) -> None:
        state = edit.sheet.state
        if option.raises:
            if self.attribute is None or self.attribute not in option.raises:
                raise invalid("Choose one of the attributes that this raises.", "attribute")
            value = state.attributes[self.attribute] = edit.sheet.attribute(self.attribute) + 1
            taken.text = f"{ATTRIBUTES[self.attribute]} to {signed(value)}"
            taken.problem = taken.problem or (f"Past the cap of +{option.cap}" if value > option.cap else "")
        if option.becomes:
            archetype = archetype_named(edit, self.archetype) if self.archetype else None
            if archetype is None or archetype.summary != option.becomes:
                raise invalid(f"Choose an {option.becomes} archetype.", "archetype")
            state.playbook, taken.text = archetype.id, f"Became the {without_the(archetype.name)}"
        state.retired |= option.retires
