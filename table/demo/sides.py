"""Seeing a demo as its GM, as a player or on the TV.

A GM can already make a link to any seat of their campaign, so the switch lets nobody in anywhere new.
"""

from django.utils import timezone

from campaigns.models import Credential, Seat
from campaigns.seats import seating
from rules.common.refusal import missing

_NEW_NAMES = {Seat.Role.PLAYER: "", Seat.Role.SPECTATOR: "Spectators"}


def take_side(gm: Seat, role: Seat.Role, label: str) -> Seat:
    """Seat the GM's device in that role too, and have its pages open there. Its other tabs keep their seats."""
    with seating.seat_change(gm) as change:
        # Read again under the lock, in case the device has just been signed out or its seat made a player's.
        way_in = Credential.objects.filter(seat=gm, digest=gm.opened_by).first()
        if way_in is None or not change.seat.is_gm:
            raise missing()
        if role == Seat.Role.GM:
            Credential.objects.filter(pk=way_in.pk).update(chosen=timezone.now())
            return gm
        seats = Seat.objects.visible_to(gm).filter(role=role, removed=False).order_by("created")
        seat = seats.first() or seating.add_seat(gm.campaign, _NEW_NAMES[role], role)
        if seating.seat_device(seat, gm.opened_by, label, origin=seating.Origin.SEAT, made_by=gm, source=way_in):
            seating.log_access(change, seat, f"{gm.name} tries the demo as {seat.name}.", quiet=True)
        return seat
