"""Loading characters as a seat may see them: one query, for one or for all."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from random import SystemRandom
from typing import Any

from django.db.models import QuerySet

from campaigns.homebrew import rules_of
from campaigns.models import Seat, Subject
from campaigns.models.audience import seat_owns
from campaigns.prepared import prepared
from characters.models import Character
from rules.common.refusal import Refusal, missing
from rules.engine.character.edits import CharacterEdit, PartyEdit
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import State
from rules.engine.game import Game
from rules.games import GAMES
from rules.packs.catalogue import Catalogue
from rules.packs.schema.mechanics import BuildStep


def rules_for(seat: Seat) -> Catalogue:
    """The campaign's rules, without the private moves of other people's characters."""
    rules = rules_of(seat.campaign)
    if seat.is_gm or not rules.private:
        return rules
    own = Character.objects.visible_to(seat).filter(seat_owns(seat, "subject__")).values_list("state", flat=True)
    return rules.shown_to({move for state in own for move in state.get("moves", ())})


@dataclass
class Member:
    row: Character
    seat: Seat  # who is looking

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def subject(self) -> Subject:
        return self.row.subject

    @property
    def name(self) -> str:
        return self.subject.title

    @property
    def game(self) -> Game:
        return GAMES[self.seat.campaign.game]

    @property
    def editable(self) -> bool:
        return self.subject.played_by(self.seat)

    @property
    def in_hand(self) -> bool:
        """Whether this seat owns it or has borrowed it. A GM can edit any sheet, but holds only their own."""
        return self.subject.is_owned_by(self.seat) or self.subject.lent_to_id == self.seat.id

    @property
    def is_in_party(self) -> bool:
        return not self.subject.spare or self.state.retired

    @property
    def sees_secrets(self) -> bool:
        """Whether this seat sees what is private. Borrowing a sheet doesn't bring its secrets."""
        return self.seat.is_gm or self.subject.is_owned_by(self.seat)

    @cached_property
    def state(self) -> State:
        state = self.game.load(self.row.state)
        return state if self.sees_secrets else self.game.public(state, rules_of(self.seat.campaign))

    @property
    def rules(self) -> Catalogue:
        rules = rules_of(self.seat.campaign)
        return rules if self.seat.is_gm else rules.shown_to(self.state.moves)

    @cached_property
    def sheet(self) -> Sheet:
        return self.game.sheet(self.state, self.rules, self.seat.campaign.settings)

    @property
    def next_step(self) -> BuildStep:
        """The builder's first step that still has something to choose."""
        steps, gaps = self.game.build_steps, {gap.code for gap in self.sheet.gaps()}
        return next((step for step in steps if not self.sheet.playbook or gaps & {step.id, *step.also}), steps[-1])

    def check_editable(self) -> None:
        if not self.editable:
            raise Refusal(f"{self.name} is someone else's character.", 403)

    def preview_edit(self) -> CharacterEdit[Any]:
        """An edit for previews: whatever is done to it is never stored."""

        def others() -> list[tuple[str, str, State]]:
            return [(member.id, member.name, member.state) for member in party(self.seat)]

        campaign = self.seat.campaign
        party_edit = PartyEdit(
            self.game, self.rules, campaign.settings, rng=SystemRandom(), load_party=others, as_gm=self.seat.is_gm
        )
        return party_edit.add(self.id, self.name, self.game.load(self.state.model_dump()))


@prepared("subject")
def _one(seat: Seat, character_id: str) -> QuerySet[Character]:
    return Character.objects.visible_to(seat).filter(pk=character_id)


@prepared("subject")
def _all(seat: Seat) -> QuerySet[Character]:
    return Character.objects.visible_to(seat).order_by("subject__created", "id")


@prepared("subject")
def _among(seat: Seat, character_ids: list[str]) -> QuerySet[Character]:
    return Character.objects.looked_up_by(seat).filter(pk__in=character_ids).order_by("subject__created", "id")


def member(seat: Seat, character_id: str) -> Member:
    rows = _one(seat, character_id)
    if not rows:
        raise missing()
    return Member(rows[0], seat)


def played(seat: Seat, character_id: str) -> Member:
    """A character that this seat may act for."""
    found = member(seat, character_id)
    found.check_editable()
    return found


def everyone(seat: Seat) -> list[Member]:
    """Every character, oldest first."""
    return [Member(row, seat) for row in _all(seat)]


def spares(seat: Seat) -> list[Member]:
    """The ready characters that nobody has taken yet."""
    return [one for one in everyone(seat) if one.subject.spare and not one.state.retired]


def party(seat: Seat) -> list[Member]:
    """Everyone but those waiting to be taken, with drafts and the retired."""
    return [one for one in everyone(seat) if one.is_in_party]


def party_among(seat: Seat, character_ids: Collection[str]) -> list[Member]:
    """Those of the party who have these ids."""
    rows = _among(seat, list(character_ids)) if character_ids else []
    return [one for row in rows if (one := Member(row, seat)).is_in_party]


def active(seat: Seat) -> list[Member]:
    """The party without the retired."""
    return [one for one in party(seat) if not one.state.retired]


def in_play(seat: Seat) -> list[Member]:
    """The party without drafts or the retired."""
    return [one for one in active(seat) if one.state.ready]
