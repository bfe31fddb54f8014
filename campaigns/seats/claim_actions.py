"""A device asks for a character ("That one is mine"), and the GM answers."""

from typing import Literal

from django.db import transaction

from campaigns import topics
from campaigns.changes.announcing import announce
from campaigns.changes.locking import lock
from campaigns.changes.perform import Action, Change
from campaigns.models import Campaign, Claim, Credential, Entry, Seat, Subject
from campaigns.seats.revocation import all_access_of, goes_with, lapse_claims, revoke
from campaigns.seats.seating import add_seat, seat_device
from campaigns.seats.unclaimed_writing import hand_over
from rules.common.inputs import Key
from rules.common.refusal import Refusal, missing

MAX_WAITING = 20


def party_of(campaign: Campaign) -> list[Subject]:
    """The characters that someone with no seat may ask for. A ready one needs no asking."""
    characters = Subject.objects.filter(campaign=campaign, kind=Subject.Kind.CHARACTER, revealed=True)
    return list(characters.filter(spare=False).select_related("seat").order_by("created"))


@transaction.atomic
def ask_for(campaign: Campaign, subject_id: str, name: str, digest: str, label: str) -> Claim:
    """Record a device's claim on a character. It isn't an action, because the asker has no seat yet."""
    lock(campaign.id)
    campaign.refresh_from_db()
    subject = next((subject for subject in party_of(campaign) if subject.id == subject_id), None)
    if subject is None:
        raise missing()
    waiting = Claim.objects.filter(campaign=campaign, state=Claim.State.WAITING)
    if asked := waiting.filter(subject=subject, digest=digest).first():
        return asked
    if waiting.count() >= MAX_WAITING:
        raise Refusal("The GM has too many of these to answer already. Try again once they have.", 429)
    seated = Seat.objects.filter(campaign=campaign, credentials__digest=digest).order_by("-credentials__chosen")
    details = {"name": name, "digest": digest, "label": label, "asker": seated.first()}
    claim = Claim.objects.create(campaign=campaign, subject=subject, **details)
    text = f"{name or 'Someone'} asks for {subject.title}."
    entry = Entry(campaign=campaign, seq=campaign.seq, session=campaign.session, kind="seat", text=text)
    entry.audience, entry.quiet, entry.changed = "gm", True, list(claim.topics)
    entry.save(force_insert=True)
    announce(entry)
    return claim


class AnswerClaim(Action):
    """Answers a claim. The device gets the seat that holds the character, or a player's seat if none does.

    A character that a GM holds is handed over instead, unless `same_person` or `sign_out` says that it is that GM.
    """

    type: Literal["answer_claim"] = "answer_claim"
    gm_only = True
    claim: Key
    approve: bool
    sign_out: bool = False
    same_person: bool = False
    # The seat that the GM's screen showed as the character's, or "nobody".
    holder: Key | None = None

    def apply(self, change: Change) -> None:
        claim = Claim.objects.find(change.seat, self.claim)
        if claim.state == Claim.State.LAPSED:
            raise Refusal("The device that asked has been signed out since.")
        if claim.state != Claim.State.WAITING:
            raise Refusal("That has been answered already.")
        claim.state = Claim.State.APPROVED if self.approve else Claim.State.REFUSED
        change.save(claim)
        if not self.approve:
            change.log(f"A claim on {claim.subject.title} is refused.", audience="gm", quiet=True, undoable=False)
            return
        if self.holder not in (None, claim.subject.seat_id or "nobody"):
            raise Refusal(f"{claim.subject.title} has just changed hands. Look at the question again.")
        seat = self._seat_for(change, claim)
        # Any spare browser can ask, so a way into a GM's seat ends with the device that approved it.
        source = change.seat.credentials.filter(digest=change.seat.opened_by).first() if seat.is_gm else None
        seat_device(seat, claim.digest, claim.label, origin=Credential.Origin.CLAIM, made_by=change.seat, source=source)
        change.touch(topics.SEATS)
        text = f"{seat.name} takes up {claim.subject.title} on a new device."
        change.log(text, kind="seat", subject=claim.subject, undoable=False)

    def _seat_for(self, change: Change, claim: Claim) -> Seat:
        subject, holder = claim.subject, claim.subject.seat
        # Whoever answers is plainly not the one who has lost a phone.
        is_holder = (self.same_person or self.sign_out) and subject.seat_id != change.seat.id
        if holder is None or holder.removed or (holder.is_gm and not is_holder):
            held = Credential.objects.filter(campaign=change.campaign, digest=claim.digest, seat__role=Seat.Role.PLAYER)
            credential = held.first()
            subject.seat = credential.seat if credential else add_seat(change.campaign, claim.name)
            subject.spare = False
            change.save(subject)
            hand_over(change, subject)
            return subject.seat
        if self.sign_out:
            # Whoever has the lost phone could have made links and keys with it.
            lost = all_access_of(change.seat, holder)
            revoke(change, lost + goes_with(change.seat, lost))
            lapse_claims(change, asker=holder)
        return holder
