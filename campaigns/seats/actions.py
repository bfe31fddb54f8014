"""Seats, links and keys. None of it can be undone: undo must never let someone back in."""

from typing import Annotated, Literal

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.live.broadcast import drop_seat
from campaigns.models import Claim, Credential, Seat, Subject
from campaigns.models.campaign import new_join_code
from campaigns.seats.demotion import leave_prep
from campaigns.seats.revocation import all_access_of, goes_with, in_words, lapse_claims, reach_beyond, revoke
from campaigns.seats.seating import log_access
from rules.common.inputs import Filled, Key, Name
from rules.common.refusal import Refusal
from rules.common.revising import Revising

MAX_CREDENTIALS = 100


def _managed(change: Change, seat_id: str) -> Seat:
    """A seat that the actor may manage: a player's own, or any for a GM."""
    seat = Seat.objects.find(change.seat, seat_id)
    if not (change.seat.is_gm or seat.id == change.seat.id):
        raise Refusal("Only the GM can change someone else's seat.", 403)
    if seat.removed:
        raise Refusal("That seat has been removed.")
    return seat


def _keep_a_gm(seat: Seat) -> None:
    others = Seat.objects.filter(campaign_id=seat.campaign_id, role=Seat.Role.GM, removed=False).exclude(pk=seat.id)
    if seat.is_gm and not others.exists():
        raise Refusal("A campaign needs a GM. Make someone else a co-GM first.")


def _revoke_as_gm_goes(change: Change, seat: Seat, going: list[Credential]) -> None:
    """Revoke what goes with a seat or its rank, unless that is every way into the other GMs' seats."""
    theirs = Credential.objects.filter(campaign=change.campaign, seat__role=Seat.Role.GM).exclude(seat=seat)
    ways_in = set(theirs.values_list("pk", flat=True))
    if ways_in and ways_in <= {one.id for one in going}:
        raise Refusal(f"Every other GM came in through {seat.name}, so no GM could get in. Ask one of them to do this.")
    revoke(change, going)


def _replace_link(change: Change) -> None:
    change.campaign.join_code = new_join_code()
    change.save(change.campaign)
    Claim.objects.filter(campaign=change.campaign, state=Claim.State.WAITING).update(by_old_link=True)
    change.touch(topics.CLAIMS)


class ReplaceLink(Action):
    type: Literal["replace_link"] = "replace_link"
    gm_only = True

    def apply(self, change: Change) -> None:
        _replace_link(change)
        change.log("The player link is replaced.", kind="seat", quiet=True, undoable=False)


class RenameSeat(Action, Revising):
    type: Literal["rename_seat"] = "rename_seat"
    seat: Key
    name: Annotated[Name, Filled]

    def apply(self, change: Change) -> None:
        seat = _managed(change, self.seat)
        name = self.revised("name", seat.name, self.name, Name)
        change.log(f"{seat.name} is now called {name}.", kind="seat", quiet=True, undoable=False)
        seat.name, seat.named = name, True
        change.save(seat)


class SetRole(Action):
    type: Literal["set_role"] = "set_role"
    gm_only = True
    seat: Key
    role: Literal["gm", "player"]

    def apply(self, change: Change) -> None:
        seat = _managed(change, self.seat)
        if seat.is_spectator:
            raise Refusal("A spectator's link may be on a public screen. Have them join as a player first.")
        if seat.role == self.role:
            change.log(f"{seat.name}'s role is unchanged.", kind="seat", audience="gm", quiet=True, undoable=False)
            return
        if self.role != "gm":
            _keep_a_gm(seat)
            _revoke_as_gm_goes(change, seat, reach_beyond(change.seat, seat))
            leave_prep(change, seat)
        seat.role = self.role
        change.save(seat)
        # Its streams were opened, and its pages drawn, with the old rights.
        drop_seat(seat.campaign_id, seat.id)
        change.touch(topics.role(seat.id))
        change.log(f"{seat.name} is now {'a co-GM' if seat.is_gm else 'a player'}.", kind="seat", undoable=False)


class RemoveSeat(Action):
    """Removes a seat, with every way in that it had or made. Its characters stay, unclaimed."""

    type: Literal["remove_seat"] = "remove_seat"
    gm_only = True
    seat: Key
    replace_link: bool = True

    def apply(self, change: Change) -> None:
        seat = _managed(change, self.seat)
        _keep_a_gm(seat)
        seat.removed = True
        change.save(seat)
        _revoke_as_gm_goes(change, seat, all_access_of(change.seat, seat))
        lapse_claims(change, asker=seat)
        for subject in seat.subjects.all():
            subject.seat = None
            change.save(subject)
        for subject in seat.borrowed.all():
            subject.lent_to = None
            change.save(subject)
        if self.replace_link:
            _replace_link(change)
        drop_seat(seat.campaign_id, seat.id)
        change.log(f"{seat.name} leaves the table.", kind="seat", undoable=False)


class LendSheet(Action):
    """Lends a sheet to a seat. With no seat, the sheet goes back to its owner."""

    type: Literal["lend_sheet"] = "lend_sheet"
    subject: Key
    seat: Key | None = None

    def apply(self, change: Change) -> None:
        subject = Subject.objects.find(change.seat, self.subject)
        giving_back = not self.seat and subject.lent_to_id == change.seat.id
        if not (change.seat.is_gm or subject.seat_id == change.seat.id or giving_back):
            raise Refusal("Only its player or the GM can lend a sheet.", 403)
        borrower = Seat.objects.find(change.seat, self.seat) if self.seat else None
        if subject.kind != Subject.Kind.CHARACTER or (borrower and (borrower.removed or borrower.is_spectator)):
            raise Refusal("Only a character can be lent, and only to someone who plays.")
        if subject.spare and borrower:
            raise Refusal(f"{subject.title} is waiting to be taken, so there is nobody to borrow from.")
        subject.lent_to = borrower
        change.save(subject)
        text = f"{subject.title} is lent to {borrower.name}." if borrower else f"{subject.title} is no longer lent."
        change.log(text, kind="seat", subject=subject, audience="all" if subject.revealed else "gm", undoable=False)


class AddCredential(Action):
    """Adds a link or a key. It has no type, so no request can run it with a digest of its own choosing."""

    seat: Key
    kind: Literal["link", "key"]
    label: Name = ""
    digest: str

    def apply(self, change: Change) -> None:
        seat = _managed(change, self.seat)
        if seat.credentials.count() >= MAX_CREDENTIALS:
            raise Refusal(f"This seat has {MAX_CREDENTIALS} devices, links and keys. Revoke one first.")
        made = new_credential(change, seat, self.kind, self.label, self.digest)
        # A program may make many keys to its own seat, which are no news to anyone.
        quiet = self.kind == "key" and seat.id == change.seat.id
        whose = "" if seat.id == change.seat.id else f" for {seat.name}"
        log_access(change, seat, f"{change.seat.name} made a {made.noun}{whose}.", quiet=quiet)


def new_credential(change: Change, seat: Seat, kind: str, label: str, digest: str) -> Credential:
    """A link or a key, with a record of who made it, and on what."""
    source = change.seat.credentials.filter(digest=change.seat.opened_by).first()
    how = {"origin": Credential.Origin.SEAT, "made_by": change.seat, "source": source}
    return change.create(Credential(seat=seat, kind=kind, label=label, digest=digest, **how))


class RevokeCredential(Action):
    """Revokes a device, a link or a key. All that came through it goes too, if it is a link or `onward` is set."""

    type: Literal["revoke_credential"] = "revoke_credential"
    credential: Key
    onward: bool = False

    def apply(self, change: Change) -> None:
        credential = Credential.objects.find(change.seat, self.credential)
        onward = self.onward or credential.kind == Credential.Kind.LINK
        others = goes_with(change.seat, [credential]) if onward else []
        quiet = credential.kind == Credential.Kind.KEY and credential.seat_id == change.seat.id and not others
        text = f"{change.seat.name} revoked {credential.title}."
        # A player isn't shown the devices of other seats.
        named = [one for one in others if one.seat_id == credential.seat_id or credential.seat.is_gm]
        log_access(change, credential.seat, text, in_words(named), quiet=quiet)
        revoke(change, [credential, *others])
