"""Ending access: what goes with a credential or a seat, and shutting all of it out."""

from collections.abc import Iterable

from campaigns import topics
from campaigns.changes.recorder import Change
from campaigns.live.broadcast import drop_seat
from campaigns.models import Claim, Credential, Seat


def _all_in(campaign_id: str) -> list[Credential]:
    return list(Credential.objects.filter(campaign_id=campaign_id).select_related("seat").order_by("created", "id"))


def _is_in_hand(credential: Credential, actor: Seat) -> bool:
    return (credential.seat_id, credential.digest) == (actor.id, actor.opened_by)


def came_through(actor: Seat, roots: Iterable[Credential]) -> list[Credential]:
    """The devices that came in by these, the links and keys made on those, and so on.

    The actor's own device is left out with all that it made, so that nobody is locked out for tidying up.
    """
    others = [one for one in _all_in(actor.campaign_id) if not _is_in_hand(one, actor)]
    root_ids = {one.id for one in roots}
    reached = set(root_ids)
    while more := {one.id for one in others if one.source_id in reached} - reached:
        reached |= more
    return [one for one in others if one.id in reached - root_ids]


def reach_beyond(actor: Seat, seat: Seat) -> list[Credential]:
    """The ways into other seats that this one gave itself as a GM, and all that came through them.

    Whoever makes a link has read it. A claim that they approved counts if it was their own device's, or if it
    opened a GM's seat, since any spare browser can ask.
    """
    everything = _all_in(seat.campaign_id)
    own = {one.digest for one in everything if one.seat_id == seat.id}
    granted = (one for one in everything if one.made_by_id == seat.id and one.seat_id != seat.id)
    roots = [one for one in granted if not one.is_device or one.digest in own or one.seat.is_gm]
    return [one for one in roots if not _is_in_hand(one, actor)] + came_through(actor, roots)


def goes_with(actor: Seat, roots: list[Credential]) -> list[Credential]:
    """All that came through these. For a GM it takes in the other seats that the same devices hold."""
    ids, digests = {one.id for one in roots}, {one.digest for one in roots}
    same = [one for one in _all_in(actor.campaign_id) if one.digest in digests - {actor.opened_by}]
    twins = [one for one in same if one.id not in ids] if actor.is_gm else []
    return twins + came_through(actor, roots + twins)


def all_access_of(actor: Seat, seat: Seat) -> list[Credential]:
    return [*seat.credentials.select_related("seat"), *reach_beyond(actor, seat)]


def revoke(change: Change, credentials: Iterable[Credential]) -> None:
    """Delete credentials and cut their streams. The waiting claims of their devices lapse."""
    going = {one.id: one for one in credentials}
    # What outlives its source is put down to that source's own, or signing out would wipe an intruder's trail.
    for survivor in Credential.objects.filter(source__in=going).exclude(pk__in=going):
        source_id = survivor.source_id
        while source_id in going:
            source_id = going[source_id].source_id
        Credential.objects.filter(pk=survivor.id).update(source=source_id)
    Credential.objects.filter(pk__in=going).delete()
    for seat_id in {one.seat_id for one in going.values()}:
        drop_seat(change.campaign.id, seat_id)
    change.touch(topics.SEATS)
    lapse_claims(change, digest__in=[one.digest for one in going.values()])


def lapse_claims(change: Change, **which: object) -> None:
    for claim in Claim.objects.filter(campaign=change.campaign, state=Claim.State.WAITING, **which):
        change.watch(claim).state = Claim.State.LAPSED
        change.save(claim)


def in_words(credentials: list[Credential]) -> str:
    """A log entry's detail, for what was revoked along with something else."""
    return f"Also revoked: {'; '.join(one.title for one in credentials)}." if credentials else ""
