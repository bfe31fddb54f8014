"""Blows between the party and its foes."""

from random import SystemRandom
from typing import Annotated, Literal

from pydantic import Field

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.changes.visibility import recognised_words
from campaigns.models import Entry, Subject
from campaigns.people.actions import Blow, HarmPerson
from campaigns.reveals.audiences import addressed
from characters.sheet.actions import OnSheet
from rules.common.inputs import Count, Key
from rules.common.refusal import Refusal, invalid
from rules.common.words import listed
from rules.engine.gm.attacks import Keep, Strike, strike
from rules.games import GAMES
from table.fights.actions import MAX_GROUPS, HarmFoe, Members
from table.fights.queries import Combatant, find_foe


class DealBlow(Action, Blow):
    """Deals a log entry's damage to a foe. `times` is how often the GM's screen knew it to have been dealt."""

    type: Literal["deal_blow"] = "deal_blow"
    gm_only = True
    subject: Key
    member: Members = 1
    entry: Key
    times: Count = 0

    def apply(self, change: Change) -> None:
        blow = change.watch(Entry.objects.find(change.seat, self.entry))
        if blow.undone or "damage" not in blow.data or blow.data["damage"]["amount"] != self.amount:
            raise Refusal("That roll has been changed or undone since. Look at it in the log again.")
        if len(blow.dealt_to) > self.times:
            raise Refusal("That damage has just been dealt. To deal it once more, open it from the log again.")
        fields = self.model_dump(include=set(Blow.model_fields))
        if find_foe(change.seat, self.subject).group:
            HarmFoe(group=self.subject, member=self.member, **fields).apply(change)
            target = f"{self.subject}:{self.member}"
        else:
            HarmPerson(subject=self.subject, **fields).apply(change)
            target = self.subject
        blow.dealt_to = {**blow.dealt_to, change.entry.id: target}
        change.save(blow, (topics.entry(blow.id),))


def name_attacker(change: Change, foe: Combatant, unknown: str) -> str:
    """What an entry that everyone reads may call a foe. The entry notes who it was, in case they are hidden later."""
    if not foe.row.revealed:
        if isinstance(foe.row, Subject) and foe.row.chosen:
            # Those who know the attacker are told apart, so that the entry is the same for the rest.
            change.log_also(
                text=recognised_words(foe.row), kind="recognised", subject=foe.row, **addressed(foe.row.chosen)
            )
        return unknown
    change.entry.data["attacking_group" if foe.group else "attacker"] = foe.id
    return foe.title


class Attack(Action):
    """An NPC or a group deals its damage to a character."""

    type: Literal["attack"] = "attack"
    gm_only = in_api = True
    subject: Key = Field(description="An NPC's id, or a group's.")
    character: Key
    attackers: Members = Field(1, description="How many of that group attack at once.")
    joined_by: Annotated[dict[Key, Count], Field(max_length=2 * MAX_GROUPS)] = Field(
        {}, description="Other NPCs and groups that attack with it, by id, and how many of each."
    )
    keep: Keep = Field("one", description="`best` and `worst` roll the damage twice.")
    amount: Count | None = Field(None, description="Stands in for the dice.")
    piercing: Count | None = Field(None, description="Left out, it is the attacker's own.")
    ignores_armor: bool | None = Field(None, description="Left out, it is as the attacker's tags say.")
    cover: int = Field(0, ge=0, le=2, description="The character's, in a game that has it.")

    def apply(self, change: Change) -> None:
        game, foes = GAMES[change.campaign.game], self._foes(change)
        first, each_extra = foes[0][0], game.manifest.fights.extra_attacker
        attackers = [foe.as_attacker(count) for foe, count in foes]
        several = sum(one.count for one in attackers) > 1
        if several and each_extra is None:
            raise invalid(f"In {game.name}, foes attack one at a time.", "attackers")
        if self.amount is None and not any(one.damage for one in attackers):
            raise invalid(f"{first.title} has no damage written down. Say how much.", "amount")
        blow = strike(attackers, each_extra or 0, SystemRandom(), self.keep, self.amount)
        piercing = blow.leader.piercing if self.piercing is None else self.piercing
        ignores_armor = blow.leader.ignores_armor if self.ignores_armor is None else self.ignores_armor
        hit = game.hit(blow.amount, piercing, ignores_armor, self.cover)
        OnSheet(character=self.character, action=hit).apply(change)
        # Everyone reads this entry, so it gives no hidden name, no count of attackers and nobody's dice.
        who = name_attacker(change, first, "Something")
        change.entry.detail = f"{who} hit for {blow.amount}. {change.entry.detail}".strip()
        if several or len(blow.rolls) > 1:
            change.log_also(text=self._working(foes, blow), kind="foes", audience="gm")

    def _foes(self, change: Change) -> list[tuple[Combatant, int]]:
        """Each foe that attacks, with how many of it do."""
        others = {key: count for key, count in self.joined_by.items() if count and key != self.subject}
        foes = [(find_foe(change.seat, key), count) for key, count in {self.subject: self.attackers, **others}.items()]
        for foe, count in foes:
            if foe.group and foe.group.state != foe.group.State.HERE:
                raise Refusal(f"Stage the scene first: {foe.title} can't attack from the prep.")
            # Whether someone at 0 HP gets a last blow is the GM's call, so one may always attack.
            if count > max(1, foe.standing):
                raise Refusal(f"{foe.title}: only {foe.standing} standing now. Choose again how many attack.")
        return foes

    def _working(self, foes: list[tuple[Combatant, int]], blow: Strike) -> str:
        """How the sum came about, for the GM alone."""
        names = listed(f"{foe.title} ×{count}" if count > 1 else foe.title for foe, count in foes)
        rolls = listed(map(str, blow.rolls))
        parts = [f"{blow.leader.damage} rolled {rolls}" if self.amount is None else rolls]
        parts += [f"the {self.keep} counts"] if len(blow.rolls) > 1 else []
        parts += [f"+{blow.bonus} for their numbers"] if blow.bonus else []
        return f"{names}: {', '.join(parts)}."
