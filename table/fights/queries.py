"""The GM's view of a fight, in which a named NPC and a group are both foes."""

from dataclasses import dataclass
from functools import cached_property

from campaigns import topics
from campaigns.foes.queries import groups_here
from campaigns.models import Campaign, FoeGroup, Profile, Seat, Subject
from campaigns.people.queries import PersonCard, cards_for, cards_on_stage, foe_of
from rules.common.refusal import Refusal
from rules.engine.gm.attacks import IGNORES_ARMOR, Attacker
from rules.engine.gm.foes import Foe

FIGHT_TOPICS = (topics.SUBJECTS, topics.FOES, topics.RULES)


@dataclass(frozen=True)
class Combatant:
    """A named NPC, who has a `card`, or a `group`."""

    campaign: Campaign
    row: Subject | FoeGroup
    numbers: Profile | FoeGroup
    card: PersonCard | None = None

    @classmethod
    def of_npc(cls, card: PersonCard) -> "Combatant":
        return cls(card.campaign, card.subject, card.profile, card)

    @classmethod
    def of_group(cls, seat: Seat, group: FoeGroup) -> "Combatant":
        return cls(seat.campaign, group, group)

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def title(self) -> str:
        return self.row.title

    @property
    def group(self) -> FoeGroup | None:
        return self.row if isinstance(self.row, FoeGroup) else None

    @property
    def look(self) -> str:
        return self.row.look if isinstance(self.row, FoeGroup) else self.row.tagline

    @property
    def standing(self) -> int:
        """How many can attack. Someone with no HP written down is never out of the fight."""
        return self.numbers.standing if isinstance(self.numbers, FoeGroup) else int(self.numbers.hp != 0)

    @property
    def moves(self) -> list[str]:
        return [line.strip() for line in self.numbers.moves.splitlines() if line.strip()]

    @property
    def tags(self) -> list[str]:
        return Profile(tags=self.numbers.tags).tag_list

    @property
    def ignores_armor(self) -> bool:
        return any(tag.casefold().replace("armour", "armor") == IGNORES_ARMOR for tag in self.tags)

    def as_attacker(self, count: int) -> Attacker:
        return Attacker(self.numbers.damage, self.numbers.piercing, self.ignores_armor, count)

    @cached_property
    def block(self) -> Foe:
        return foe_of(self.campaign, self.numbers)


def fight_for(gm: Seat) -> list[Combatant]:
    """Everyone on stage but the party: the named first, and then the groups as they came."""
    named = [Combatant.of_npc(card) for card in cards_on_stage(gm)]
    return named + [Combatant.of_group(gm, group) for group in groups_here(gm)]


def find_group(gm: Seat, group_id: str) -> FoeGroup:
    return _not_gone(FoeGroup.objects.find(gm, group_id))


def find_foe(gm: Seat, foe_id: str) -> Combatant:
    """The NPC or the group that an id from outside names."""
    if group := FoeGroup.objects.visible_to(gm).filter(pk=foe_id).first():
        return Combatant.of_group(gm, _not_gone(group))
    subject = Subject.objects.find(gm, foe_id)
    if subject.kind == Subject.Kind.CHARACTER:
        raise Refusal(f"{subject.title} is a player's character. Do that from their sheet.")
    return Combatant.of_npc(cards_for(gm, [subject])[0])


def _not_gone(group: FoeGroup) -> FoeGroup:
    if group.state == FoeGroup.State.GONE:
        raise Refusal(f"{group.title} left the scene meanwhile.")
    return group
