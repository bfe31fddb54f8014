"""Pinning things to a case's board, and joining its cards."""

from typing import Literal

from django.db.models import Q

from campaigns.cases.actions import CaseAction
from campaigns.cases.filing import log_for, pin
from campaigns.changes.perform import Action, Change
from campaigns.models import CaseCard, Connection
from campaigns.models.boards import Thing
from campaigns.reveals.queries import find_revealable
from rules.common.inputs import Key, Name
from rules.common.refusal import Refusal, invalid, not_the_author
from rules.common.revising import Revising


class PinToCase(CaseAction):
    """Puts a person, place, faction, clue or handout on a case's board. With `pinned` false it is taken down."""

    type: Literal["pin_to_case"] = "pin_to_case"
    in_api = True
    id: Key
    pinned: bool = True

    def apply(self, change: Change) -> None:
        case, thing = self.load(change), find_revealable(change.seat, self.id)
        if not isinstance(thing, Thing):
            raise invalid("A board holds people, places, factions, clues and handouts.", "id")
        card = pin(change, case, thing)
        card.pinned = self.pinned
        change.save(card)
        log_for(change, card.readers, "A card is pinned up." if self.pinned else "A card is taken down.", case)


class Connect(Action):
    """Joins two cards of one board: with a fact if the GM does it, and otherwise with a theory."""

    type: Literal["connect_cards"] = "connect_cards"
    in_api = True
    source: Key
    target: Key
    text: Name = ""
    # A fact starts as the GM's. A theory is never secret.
    secret: bool = True

    def apply(self, change: Change) -> None:
        seat = change.seat
        source, target = (CaseCard.objects.find(seat, pk) for pk in (self.source, self.target))
        if source == target or source.case_id != target.case_id:
            raise invalid("Choose two different cards on one board.", "target")
        if not (source.pinned and target.pinned):
            raise Refusal("One of those cards has been taken down. Pin it up again first.")
        ends = Q(source=source, target=target) | Q(source=target, target=source)
        # A drag that is made twice leaves one string.
        connection = Connection.objects.visible_to(seat).filter(ends, author=seat, text=self.text).first()
        if connection is None:
            connection = Connection(source=source, target=target, text=self.text, author=seat)
            if seat.is_gm:
                connection.kind, connection.secret = Connection.Kind.FACT, self.secret
            else:
                connection.character_id = next(reversed(seat.character_ids), None)
            change.create(connection)
        log_for(change, connection.readers, f"{connection.get_kind_display()} added.", source.case)
        change.entry.data["connection"] = connection.id


class ConnectionAction(Action):
    connection: Key

    def load(self, change: Change) -> Connection:
        connection = change.watch(Connection.objects.find(change.seat, self.connection))
        if not connection.kept_by(change.seat):
            raise not_the_author()
        return connection


class EditConnection(ConnectionAction, Revising):
    """Rewords a fact or a theory, or changes whether a fact is secret."""

    type: Literal["edit_connection"] = "edit_connection"
    in_api = True
    text: Name | None = None
    secret: bool | None = None

    def apply(self, change: Change) -> None:
        connection = self.load(change)
        before = connection.readers
        connection.text = self.revised("text", connection.text, self.text, Name)
        if self.secret is not None and change.seat.is_gm:
            connection.secret = self.secret
        change.save(connection)
        text = f"{connection.get_kind_display()} changed."
        log_for(change, before | connection.readers, text, connection.source.case)


class DeleteConnection(ConnectionAction):
    """Deletes a fact or a theory."""

    type: Literal["delete_connection"] = "delete_connection"
    in_api = True

    def apply(self, change: Change) -> None:
        connection = self.load(change)
        log_for(change, connection.readers, f"{connection.get_kind_display()} deleted.")
        change.delete(connection)
