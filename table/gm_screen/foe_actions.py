"""Writing an NPC's stat block, and making its moves."""

from random import SystemRandom
from typing import Annotated, Literal

from pydantic import Field

from campaigns.changes.perform import Change
from campaigns.models import Profile
from campaigns.people.actions import PersonAction, move_hp
from campaigns.people.creation import log_prep, profile_of
from campaigns.people.queries import foe_of
from characters.sheet.actions import OnSheet
from rules.common.inputs import Count, Key, Name, Prose
from rules.common.refusal import invalid
from rules.common.revising import Revising
from rules.engine.dice import blow
from rules.engine.gm.foes import Foe, Protection, StatBlock
from rules.games import GAMES
from rules.packs.schema.foes import FoeButton

MAX_HARM_MOVES = 5_000


class BlockAction(PersonAction):
    def write(self, change: Change, foe: Foe) -> None:
        raise NotImplementedError

    def apply(self, change: Change) -> None:
        change.types_numbers = True
        subject = self.load(change)
        profile = profile_of(change, subject)
        foe = foe_of(change.campaign, profile)
        self.write(change, foe)
        profile.block = foe.block.model_dump()
        change.save(profile)
        log_prep(change, f"{subject.name} is changed.", subject, quiet=True)


class RateFoe(BlockAction):
    type: Literal["rate_foe"] = "rate_foe"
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
    move: Key
    on: bool = False

    def write(self, change: Change, foe: Foe) -> None:
        if self.on:
            foe.block.moves[foe.move(self.move).id] = True
        else:
            foe.block.moves.pop(self.move, None)


class WriteHarmMoves(BlockAction, Revising):
    type: Literal["write_harm_moves"] = "write_harm_moves"
    text: Prose = ""

    def write(self, change: Change, foe: Foe) -> None:
        text = self.revised("text", foe.block.harm_moves, self.text, Prose)
        if len(text) > MAX_HARM_MOVES:
            raise invalid(f"Keep harm moves to {MAX_HARM_MOVES:,} characters.", "text")
        foe.block.harm_moves = text


class EndProtection(PersonAction):
    type: Literal["end_protection"] = "end_protection"
    move: Key

    def apply(self, change: Change) -> None:
        subject = self.load(change)
        profile = profile_of(change, subject)
        block = StatBlock.read(profile.block)
        if (ended := block.protections.pop(self.move, None)) is None:
            log_prep(change, f"{subject.name}: that is over already.", subject, quiet=True)
            return
        log_prep(
            change, f"{subject.name}: {ended.name} is over.", subject, _rearm(change, profile, block, -ended.armor)
        )


def _rearm(change: Change, profile: Profile, block: StatBlock, more: int) -> str:
    before = profile.armor
    profile.armor, profile.block = max(0, min(before + more, 999)), block.model_dump()
    change.save(profile)
    return f"Armor {before} to {profile.armor}."


def _protect(change: Change, profile: Profile, move_id: str, button: FoeButton) -> str:
    block = StatBlock.read(profile.block)
    if move_id in block.protections:
        return f"They have that already, and Armor stays {profile.armor}."
    block.protections[move_id] = Protection(name=button.name or button.label, armor=button.armor)
    return _rearm(change, profile, block, button.armor)


class MakeFoeMove(PersonAction):
    """Presses one of a move's buttons. `harm` stands in for the NPC's usual attack."""

    type: Literal["make_foe_move"] = "make_foe_move"
    move: Key
    button: Annotated[int, Field(ge=0)] = 0
    character: Key | None = None
    npc: Key | None = None  # another NPC, for a move that protects someone
    harm: Count | None = None

    def apply(self, change: Change) -> None:
        subject = self.load(change)
        profile = profile_of(change, subject)
        button = foe_of(change.campaign, profile).move(self.move).button(self.button)
        details = [move_hp(change, profile, button.heals)] if button.heals else []
        text, on_character = f"{subject.name}: {button.label}.", button.protects and self.character is not None
        if button.armor and button.protects and self.npc not in (None, subject.id):
            other = self.model_copy(update={"subject": self.npc}).load(change)
            text = f"{subject.name}: {button.label} for {other.name}."
            details.append(_protect(change, profile_of(change, other), self.move, button))
        elif button.armor and not on_character:
            details.append(_protect(change, profile, self.move, button))
        if not (button.is_aimed or on_character):
            log_prep(change, text, subject, " ".join(details))
            return
        if self.character is None:
            raise invalid("Choose who it is aimed at.", "character")
        action = GAMES[change.campaign.game].inflict(button, self._usual_harm(profile))
        OnSheet(character=self.character, action=action).apply(change)
        # Everyone reads this entry, so it gives neither a hidden name nor the NPC's numbers.
        change.entry.detail = (
            f"From {subject.title if subject.revealed else 'something'}. {change.entry.detail}".strip()
        )

    def _usual_harm(self, profile: Profile) -> int:
        if self.harm is not None or not profile.damage:
            return self.harm or 0
        return blow(profile.damage, SystemRandom())
