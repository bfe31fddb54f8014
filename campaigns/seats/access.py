"""Who is asking. Every view opens with one of these."""

import hashlib
from typing import Any

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from campaigns.models import Campaign, Credential, Row, Seat, Subject
from campaigns.prepared import prepared
from campaigns.seats.spectating import is_spectating
from campaigns.web.cookies import PREVIEW_COOKIE
from rules.common.refusal import Refusal, missing, not_the_gm

DEVICE_COOKIE = "umf_device"
# In place of a seat's id: a player or a spectator who has just arrived.
STAND_INS = {"any-player": ("a player", "player"), "any-spectator": ("a spectator", "spectator")}


def digest_of(token: str) -> str:
    # Tokens are long and random, so a fast hash is enough.
    return hashlib.sha256(token.encode()).hexdigest()


def bearer(request: HttpRequest) -> str | None:
    scheme, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None


def device_token(request: HttpRequest) -> str:
    """The cookie's token. It is empty for a request with a key or to the API: those never read cookies."""
    if bearer(request) is not None or request.path.startswith("/api/"):
        return ""
    return request.COOKIES.get(DEVICE_COOKIE, "")


def seats_for(token: str, kind: str) -> list[Seat]:
    """The seats that a token opens, the one chosen last first."""
    digest = digest_of(token)
    seats = _opened_by(digest, str(kind))
    for seat in seats:
        seat.opened_by = digest
    return seats


@prepared("campaign__pack")
def _opened_by(digest: str, kind: str) -> QuerySet[Seat]:
    seats = Seat.objects.filter(credentials__digest=digest, credentials__kind=kind, removed=False)
    return seats.order_by("-credentials__chosen")


def seat_for_key(key: str) -> Seat:
    seats = seats_for(key, Credential.Kind.KEY)
    if not seats:
        raise Refusal("That key is wrong, or has been revoked.", 401)
    if seats[0].campaign.deleted_at:
        raise missing()
    return seats[0]


def seats_on_device(request: HttpRequest) -> list[Seat]:
    """Every seat that the request's key or cookie opens, with campaign and pack: one query, once a request."""
    cache: dict[str, Any] = request.__dict__
    if "seats" not in cache:
        key, token = bearer(request), device_token(request)
        if key is not None:
            cache["seats"] = [seat_for_key(key)]
        else:
            cache["seats"] = _for_this_tab(request, seats_for(token, Credential.Kind.DEVICE)) if token else []
    seats: list[Seat] = cache["seats"]
    return seats


def _for_this_tab(request: HttpRequest, seats: list[Seat]) -> list[Seat]:
    """A spectator's tab has only spectators' seats, and any other tab has those last."""
    if not is_spectating(request):
        return sorted(seats, key=lambda seat: seat.is_spectator)
    # Any tab may deliver a write that another tab stored, and such a write names its seat.
    return [seat for seat in seats if seat.is_spectator or seat.id == request.META.get("HTTP_UMF_SEAT")]


def seat_in(request: HttpRequest, campaign_id: str, prefer: str | None = None) -> Seat:
    """The seat that a request is served as: its own, or the one that its GM is viewing the campaign as."""
    seat = held_seat(request, campaign_id, prefer)
    preview = _preview(request, campaign_id)
    if preview and request.method not in ("GET", "HEAD"):
        raise Refusal(f"You are only looking, as {preview.name}. Go back to the GM's view to change things.", 403)
    if not preview and (request.META.get("HTTP_UMF_SEAT") or seat.id) != seat.id:
        # Carrying on as the device's other seat would leave the lost seat's secrets on the screen.
        raise Refusal("This device no longer has the seat that this page was opened with.", 401)
    return preview or seat


def _preview(request: HttpRequest, campaign_id: str) -> Seat | None:
    """An open page names its seat, and keeps it whatever the cookie has said since."""
    chosen = request.COOKIES.get(PREVIEW_COOKIE, "").partition(f"{campaign_id}.")[2]
    wanted = request.META.get("HTTP_UMF_SEAT") or chosen
    held = [seat for seat in seats_on_device(request) if seat.campaign_id == campaign_id]
    gm = next((seat for seat in held if seat.is_gm), None)
    if not (wanted and gm and device_token(request)) or (wanted != chosen and any(s.id == wanted for s in held)):
        return None
    if wanted in STAND_INS:
        name, role = STAND_INS[wanted]
        seat: Seat | None = Seat(id=wanted, name=name, role=role)
    else:
        others = Seat.objects.filter(campaign_id=campaign_id, removed=False).exclude(role=Seat.Role.GM)
        seat = others.filter(pk=wanted.replace("\x00", "")).first() or _as_character(campaign_id, wanted)
    if seat:
        seat.campaign, seat.previewer = gm.campaign, gm
    return seat


def _as_character(campaign_id: str, pk: str) -> Seat | None:
    """A seat that is never stored, and owns just this character, since it has the character's id."""
    characters = Subject.objects.filter(campaign_id=campaign_id, kind=Subject.Kind.CHARACTER)
    character = characters.filter(pk=pk.replace("\x00", "")).first()
    return Seat(id=character.id, name=character.title, role=Seat.Role.PLAYER) if character else None


def held_seat(request: HttpRequest, campaign_id: str, prefer: str | None = None) -> Seat:
    """The device's own seat. Of two, it is the one that its page names, else `prefer`, else the one chosen last."""
    seats = [seat for seat in _signed_in(request) if seat.campaign_id == campaign_id and not seat.campaign.deleted_at]
    if not seats:
        raise missing()
    wanted = request.META.get("HTTP_UMF_SEAT") or prefer
    return next((seat for seat in seats if seat.id == wanted), seats[0])


def gm_in(request: HttpRequest, campaign_id: str) -> Seat:
    held = (seat.id for seat in seats_on_device(request) if seat.campaign_id == campaign_id and seat.is_gm)
    seat = seat_in(request, campaign_id, next(held, None))
    if seat.previewer:
        raise Refusal(f"You are viewing as {seat.name}, who can't open this.", 403)
    if not seat.is_gm:
        raise not_the_gm()
    return seat


def demo_gm(request: HttpRequest, campaign_id: str) -> Seat | None:
    """The GM's seat, if the campaign is a demo and this browser holds that seat. A spectator's tab finds it too."""
    token = device_token(request)
    held = seats_for(token, Credential.Kind.DEVICE) if token else []
    here = (seat for seat in held if seat.campaign_id == campaign_id and not seat.campaign.deleted_at)
    return next((seat for seat in here if seat.is_gm and seat.campaign.kind == Campaign.Kind.DEMO), None)


def player_in(request: HttpRequest, campaign_id: str) -> Seat:
    """A seat that may write, for a view that has work to do before its action would refuse a spectator."""
    seat = seat_in(request, campaign_id)
    seat.check_writes()
    return seat


def seat_of(request: HttpRequest, model: type[Model], pk: str) -> Seat:
    """The seat for the campaign that a row belongs to. Whether it may see the row is still for you to ask."""
    seats = _signed_in(request)
    # With one seat there is nothing to look up: a row of another campaign is not visible to it.
    if len(seats) == 1:
        return seat_in(request, seats[0].campaign_id)
    campaign_id = model._base_manager.filter(pk=pk).values_list("campaign_id", flat=True).first()
    if campaign_id is None:
        raise missing()
    # A sheet opens as its owner where the device holds that seat. A subject's id is its character's.
    owner = Subject.objects.filter(pk=pk).values_list("seat_id", flat=True)
    # In a demo, the switch alone says who is looking.
    held = [seat for seat in seats if seat.campaign_id == campaign_id and seat.campaign.kind != Campaign.Kind.DEMO]
    return seat_in(request, campaign_id, owner.first() if len(held) > 1 else None)


def gm_of(request: HttpRequest, model: type[Row], pk: str) -> Seat:
    """The GM's seat for a row's campaign. What is hidden from a player is a 404 to them, and not a 403."""
    return gm_in(request, model.objects.find(seat_of(request, model, pk), pk).campaign_id)


def _signed_in(request: HttpRequest) -> list[Seat]:
    if seats := seats_on_device(request):
        return seats
    if request.path.startswith("/api/"):
        raise Refusal("Send a seat's key as 'Authorization: Bearer KEY'.", 401)
    raise Refusal("This device has no seat here. Open the campaign's link, or your private link.", 401)
