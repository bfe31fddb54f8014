"""Who uses each homebrew rule, and who may change it."""

from collections.abc import Iterator
from functools import cached_property

from campaigns import homebrew
from campaigns.models import Seat
from characters.queries import Member, everyone
from rules.common.refusal import Refusal
from rules.engine.character.sheet import Sheet
from rules.packs.catalogue import RuleKey

NOT_THE_AUTHOR = "Only whoever wrote this rule, or the GM, can change it."


class Authorship:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.rules = seat, homebrew.rules_of(seat.campaign)

    @cached_property
    def party(self) -> list[Member]:
        return everyone(self.seat)

    @cached_property
    def _authors(self) -> dict[RuleKey, Seat]:
        return homebrew.authors(self.seat.campaign)

    @cached_property
    def _seen_in_use(self) -> dict[str, set[RuleKey]]:
        return {member.id: set(_used_by(member.sheet)) for member in self.party}

    def users(self, section: str, rule_id: str) -> list[Member]:
        """Those whom this seat can see using it."""
        return [member for member in self.party if (section, rule_id) in self._seen_in_use[member.id]]

    def author_name(self, section: str, rule_id: str) -> str:
        """Nothing for a secret move, whose author most likely has it, unless the GM asks."""
        author = self._authors.get((section, rule_id))
        return author.name if author and (self.seat.is_gm or rule_id not in self.rules.private) else ""

    def may_change(self, section: str, rule_id: str) -> bool:
        """A rule with no author on record may also be changed by the one player whose sheets use it.

        A secret one may not, since being refused would tell a player that somebody else holds it.
        """
        if self.seat.is_gm or self.seat.is_spectator:
            return self.seat.is_gm
        if author := self._authors.get((section, rule_id)):
            return author.id == self.seat.id
        if rule_id in self.rules.private:
            return False
        return {member.subject.seat_id for member in self.users(section, rule_id)} == {self.seat.id}

    def check(self, section: str, rule_id: str) -> None:
        if not self.may_change(section, rule_id):
            raise Refusal(NOT_THE_AUTHOR, 403)


def _used_by(sheet: Sheet) -> Iterator[RuleKey]:
    yield "playbooks", sheet.state.playbook
    for move in sheet.all_moves:
        yield from (("moves", move.id), ("wordings", move.id), ("paths", move.path))
    yield from (("gear", gear.source) for gear in sheet.state.gear.values())
