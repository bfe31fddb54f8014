"""Ready characters: the GM leaves one, and whoever comes first takes it."""

from typing import Literal

from campaigns.changes.perform import Action, Change
from campaigns.models import Entry, Seat, Subject
from campaigns.seats.unclaimed_writing import hand_over
from characters.queries import member
from characters.sheet.actions import CharacterAction, NewCharacter, free_colour
from rules.common.inputs import Key
from rules.common.refusal import Refusal


def _leave(change: Change, subject: Subject) -> None:
    change.watch(subject)
    subject.spare, subject.seat, subject.lent_to = True, None, None
    change.save(subject)
    change.log(f"{subject.title} is ready for someone to take", kind="joined", subject=subject)


def _join(change: Change, subject: Subject) -> None:
    """The subject is being watched. Somebody may have taken its colour while it waited."""
    subject.spare, subject.colour = False, free_colour(change, subject.shade)
    change.save(subject)
    change.log(f"{subject.title} joined the party", kind="joined", subject=subject)


class NewSpare(NewCharacter):
    """Makes a character and leaves it to be taken, in one step."""

    gm_only = True
    ready: bool = True

    def apply(self, change: Change) -> None:
        super().apply(change)
        assert change.entry.subject
        _leave(change, change.entry.subject)


class LeaveCharacter(CharacterAction):
    """Leaves a character on the invitation for anyone to take. With `spare` false, it joins the party unclaimed."""

    type: Literal["leave_character"] = "leave_character"
    gm_only = True
    in_api = True
    spare: bool = True

    def apply(self, change: Change) -> None:
        found = self.load(change)
        subject, holder = found.subject, found.subject.seat
        if holder and not holder.is_gm:
            raise Refusal(f"{found.name} has a player already.")
        if subject.spare == self.spare:
            raise Refusal(f"{found.name} {'is already' if self.spare else 'is no longer'} waiting to be taken.")
        if not self.spare:
            _join(change, change.watch(subject))
            return
        if found.state.retired or not found.state.ready:
            raise Refusal(f"{found.name} is {'retired' if found.state.retired else 'still a draft'}.")
        _leave(change, subject)


class TakeCharacter(Action):
    """Takes a ready character. Of two people who ask for the same one, the second is refused."""

    type: Literal["take_character"] = "take_character"
    in_api = True
    character: Key

    def already_done(self, seat: Seat) -> Entry | None:
        """A second tap by the player who has just got it is no complaint."""
        mine = Entry.objects.visible_to(seat).filter(subject_id=self.character, subject__seat=seat, seat=seat)
        return mine.filter(kind="joined", undone=False).order_by("-seq").first()

    def apply(self, change: Change) -> None:
        found = member(change.seat, self.character)
        subject = change.watch(found.subject)
        if not subject.spare or found.state.retired:
            raise Refusal(f"{subject.title} is no longer free. Take another, or make your own.")
        subject.seat, subject.lent_to = change.seat, None
        _join(change, subject)
        hand_over(change, subject)
