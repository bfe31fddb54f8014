"""Writing the stat block of an NPC or a group, and making its moves."""

from random import SystemRandom
from typing import Annotated, Literal

from pydantic import Field

from campaigns.changes.perform import Action, Change
from campaigns.models import FoeGroup, Profile, Subject
from campaigns.people.actions import move_hp
from campaigns.people.creation import log_prep, profile_of
from characters.sheet.actions import OnSheet
from rules.common.inputs import Count, Key, Name, Prose
from rules.common.refusal import invalid
from rules.common.revising import Revising
from rules.engine.dice import blow
from rules.engine.gm.foes import Foe, Protection, StatBlock
from rules.games import GAMES
from rules.packs.schema.foes import FoeButton
from table.fights.actions import log_foes, move_member_hp
from table.fights.attack_actions import name_attacker
from table.fights.queries import Combatant, find_foe

MAX_HARM_MOVES = 5_000


def _load(change: Change, foe_id: str) -> tuple[Combatant, Profile | FoeGroup]:
    """A foe, and the row that holds its numbers, ready to change and save."""
    foe = find_foe(change.seat, foe_id)
    return foe, profile_of(change, foe.row) if isinstance(foe.row, Subject) else change.watch(foe.row)


def _log(change: Change, foe: Combatant, text: str, detail: str = "", *, quiet: bool = False) -> None:
    if isinstance(foe.row, Subject):
        log_prep(change, text, foe.row, detail, quiet=quiet)
    else:
        log_foes(change, text, detail, quiet=quiet)


class FoeAction(Action):
    gm_only = True
    # An NPC's id, or a group's.
    subject: Key


class BlockAction(FoeAction):
    def write(self, change: Change, foe: Foe) -> None:
        raise NotImplementedError

    def apply(self, change: Change) -> None:
        change.types_numbers = True
        foe, numbers = _load(change, self.subject)
        self.write(change, foe.block)
        numbers.block = foe.block.block.model_dump()
        change.save(numbers)
        _log(change, foe, f"{foe.title} is changed.", quiet=True)


class RateFoe(BlockAction):
    type: Literal["rate_foe"] = "rate_foe"
    in_api = True
    area: Name
    rating: Count

    def write(self, change: Change, foe: Foe) -> None:
        if self.area not in foe.areas:
            raise invalid(f"NPCs have no rating called “{self.area}”.", "area")
        if self.rating > (top := foe.areas[self.area].tiers[0].rating):
            raise invalid(f"{self.area} goes from 0 to {top}.", "rating")
        foe.block.ratings[self.area] = self.rating


class PickFoeMove(BlockAction):
    type: Literal["pick_foe_move"] = "pick_foe_move"
    in_api = True
    move: Key
    on: bool = False

    def write(self, change: Change, foe: Foe) -> None:
        if self.on:
            foe.block.moves[foe.move(self.move).id] = True
        else:
            foe.block.moves.pop(self.move, None)


class WriteHarmMoves(BlockAction, Revising):
    type: Literal["write_harm_moves"] = "write_harm_moves"
    in_api = True
    text: Prose = ""

    def write(self, change: Change, foe: Foe) -> None:
        text = self.revised("text", foe.block.harm_moves, self.text, Prose)
        if len(text) > MAX_HARM_MOVES:
            raise invalid(f"Keep harm moves to {MAX_HARM_MOVES:,} characters.", "text")
        foe.block.harm_moves = text


class EndProtection(FoeAction):
    type: Literal["end_protection"] = "end_protection"
    move: Key

    def apply(self, change: Change) -> None:
        foe, numbers = _load(change, self.subject)
        block = StatBlock.read(numbers.block)
        if (ended := block.protections.pop(self.move, None)) is None:
            _log(change, foe, f"{foe.title}: that is over already.", quiet=True)
            return
        _log(change, foe, f"{foe.title}: {ended.name} is over.", _rearm(change, numbers, block, -ended.armor))


def _rearm(change: Change, profile: Profile | FoeGroup, block: StatBlock, more: int) -> str:
    before = profile.armor
    profile.armor, profile.block = max(0, min(before + more, 999)), block.model_dump()
    change.save(profile)
    return f"Armor {before} to {profile.armor}."


def _protect(change: Change, profile: Profile | FoeGroup, move_id: str, button: FoeButton) -> str:
    block = StatBlock.read(profile.block)
    if move_id in block.protections:
        return f"They have that already, and Armor stays {profile.armor}."
    block.protections[move_id] = Protection(name=button.name or button.label, armor=button.armor)
    return _rearm(change, profile, block, button.armor)


def _heal(change: Change, numbers: Profile | FoeGroup, amount: int) -> str:
    if isinstance(numbers, Profile):
        return move_hp(change, numbers, amount)
    # In a group, it goes to the worst hurt of those who are standing.
    member = min(numbers.members.items(), key=lambda one: (not one[1], one[1]))[0]
    return f"{numbers.member_name(member)}: {move_member_hp(change, numbers, member, amount)}"


class MakeFoeMove(FoeAction):
    """Presses one of a move's buttons. `harm` stands in for the NPC's usual attack."""

    type: Literal["make_foe_move"] = "make_foe_move"
    move: Key
    button: Annotated[int, Field(ge=0)] = 0
    character: Key | None = None
    npc: Key | None = None  # another NPC, for a move that protects someone
    harm: Count | None = None

    def apply(self, change: Change) -> None:
        foe, numbers = _load(change, self.subject)
        button = foe.block.move(self.move).button(self.button)
        details = [_heal(change, numbers, button.heals)] if button.heals else []
        text, on_character = f"{foe.title}: {button.label}.", button.protects and self.character is not None
        if button.armor and button.protects and self.npc and self.npc != foe.id:
            other, theirs = _load(change, self.npc)
            text = f"{foe.title}: {button.label} for {other.title}."
            details.append(_protect(change, theirs, self.move, button))
        elif button.armor and not on_character:
            details.append(_protect(change, numbers, self.move, button))
        if not (button.is_aimed or on_character):
            _log(change, foe, text, " ".join(details))
            return
        if self.character is None:
            raise invalid("Choose who it is aimed at.", "character")
        action = GAMES[change.campaign.game].inflict(button, self._usual_harm(numbers.damage))
        OnSheet(character=self.character, action=action).apply(change)
        # Everyone reads this entry, so it gives neither a hidden name nor the foe's numbers.
        change.entry.detail = f"{change.entry.detail} From {name_attacker(change, foe, 'something')}.".strip()

    def _usual_harm(self, damage: str) -> int:
        if self.harm is not None or not damage:
            return self.harm or 0
        return blow(damage, SystemRandom())
