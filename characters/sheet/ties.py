"""A character's dread, desires and entanglements, as its editor shows them."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns.models import Seat, Subject, Thread
from campaigns.prepared import prepared
from characters.queries import Member
from rules.engine.character.sheet import Flag


@prepared("about")
def _threads_of(seat: Seat, owner_id: str) -> QuerySet[Thread]:
    return Thread.objects.visible_to(seat).filter(owner_id=owner_id).order_by("created", "id")


@dataclass
class Ties:
    member: Member

    @cached_property
    def threads(self) -> list[Thread]:
        return _threads_of(self.member.seat, self.member.id)

    def of_kind(self, kind: str) -> list[Thread]:
        return [thread for thread in self.threads if thread.kind == kind]

    @cached_property
    def people(self) -> list[Subject]:
        """The party, drafts included, then the NPCs that this character knows: a tie to another would be hidden."""
        its_own = Subject.known_by(Seat(id=self.member.id))
        known = Subject.objects.visible_to(self.member.seat).filter(its_own, kind__in=("character", "npc"))
        return list(known.exclude(pk=self.member.id).order_by("kind", "created", "id"))

    @property
    def missing(self) -> list[str]:
        if not self.member.game.manifest.has_wishes:
            return []
        wanted = {"dread": "A dread", "desire": "A desire", "entanglement": "An entanglement"}
        return [words for kind, words in wanted.items() if not self.of_kind(kind)]


def gaps(member: Member, ties: Ties) -> list[Flag]:
    """All that is still to choose, for the builder's review and the sheet's loose ends alike."""
    unnamed = [] if member.subject.name else [Flag("look", "A name")]
    return [*unnamed, *member.sheet.gaps(), *(Flag("ties", words) for words in ties.missing)]
