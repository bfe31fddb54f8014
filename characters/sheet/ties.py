"""A character's dread, desires and entanglements, as its editor shows them."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns.models import Seat, Subject, Thread
from campaigns.prepared import prepared
from characters.queries import Member
from rules.engine.building.concepts import examples_for
from rules.engine.character.sheet import Flag, Sheet
from rules.packs.schema.concepts import Examples

_WANTED = {"dread": "A dread", "desire": "A desire", "entanglement": "An entanglement"}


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
        return list(known.filter(spare=False).exclude(pk=self.member.id).order_by("kind", "created", "id"))

    @property
    def missing(self) -> list[str]:
        if not self.member.game.manifest.has_wishes:
            return []
        return [words for kind, words in _WANTED.items() if not self.of_kind(kind)]

    @cached_property
    def examples(self) -> Examples:
        """What is still worth offering: a dread until there is one, and the others until there are two."""
        every, written = examples_for(self.member.game, self.member.sheet), {one.text for one in self.threads}
        desires = [text for text in every.desires if text not in written]
        entanglements = [tie for tie in every.entanglements if tie.text not in written]
        return Examples(
            dreads=[] if self.of_kind("dread") else every.dreads,
            desires=[] if self.of_kind("desire")[1:] else desires,
            entanglements=[] if self.of_kind("entanglement")[1:] else entanglements,
        )

    def example_for(self, gap: Flag) -> str:
        ties = [f"{tie.name}: {tie.text}" for tie in self.examples.entanglements]
        offered = dict(zip(_WANTED.values(), (self.examples.dreads, self.examples.desires, ties), strict=True))
        return next(iter(offered.get(gap.message, ())), gap.example)


def _example_name(sheet: Sheet) -> str:
    """One of the playbook's names or, in a game whose playbooks have none, of a concept's."""
    names = sheet.playbook.names_for("") if sheet.playbook else []
    return next(iter(names or (name for concept in sheet.rules.concepts.values() for name in concept.names)), "")


def gaps(member: Member, ties: Ties) -> list[Flag]:
    """All that is still to choose, for the builder's review and the sheet's loose ends alike."""
    unnamed = [] if member.subject.name else [Flag("look", "A name", _example_name(member.sheet))]
    return [*unnamed, *member.sheet.gaps(), *(Flag("ties", words) for words in ties.missing)]
