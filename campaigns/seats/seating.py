"""Starting a campaign, taking a seat, and the keys to one."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone

from campaigns import topics
from campaigns.changes.announcing import announce
from campaigns.changes.locking import lock
from campaigns.changes.recorder import Change
from campaigns.live.broadcast import drop_seat
from campaigns.models import Audience, Campaign, Claim, Credential, Seat, Subject
from campaigns.quota import check_room
from campaigns.seats.access import DEVICE_COOKIE, bearer, device_token, digest_of, seats_on_device
from campaigns.web import rates
from campaigns.web.address import base_url
from rules import own_games
from rules.common.refusal import Refusal, invalid, missing
from rules.games import DEFAULT_GAME, GAMES
from rules.games.own import OwnGame

# Browsers keep no cookie longer; opening a page renews it.
COOKIE_LIFE = timedelta(days=400)
MAX_SEATS = 100

Origin = Credential.Origin


def check_create_key(given: str) -> None:
    """Refuse a new campaign without the host's key. A wrong key counts against the rate too."""
    rates.count(rates.STARTING)
    if settings.CREATE_KEY and not secrets.compare_digest(digest_of(given), digest_of(settings.CREATE_KEY)):
        raise Refusal("This server needs its host's key to start a campaign.", 403, field="create_key")


@transaction.atomic
def start_campaign(name: str, game: str = DEFAULT_GAME, kind: str = "table") -> Seat:
    """A new campaign's GM seat. Call `check_create_key` first."""
    if game not in GAMES:
        raise invalid(f"Choose one of these games: {', '.join(GAMES)}.", "game")
    return add_seat(Campaign.objects.create(name=name, game=game, kind=kind), "GM", Seat.Role.GM)


@transaction.atomic
def start_own_game(name: str, game: OwnGame) -> Seat:
    """The GM seat of a new campaign of a GM's own game. Call `check_create_key` first."""
    check_room(None, len(game.text))
    campaign = Campaign.objects.create(name=name, game=game.id)
    own_games.store(game, campaign.id)
    return add_seat(campaign, "GM", Seat.Role.GM)


def add_seat(campaign: Campaign, name: str, role: str = Seat.Role.PLAYER) -> Seat:
    taken = Seat.objects.filter(campaign=campaign, removed=False).count()
    if taken >= MAX_SEATS:
        raise Refusal(f"This campaign has {MAX_SEATS} seats already. Ask the GM to remove one.")
    return Seat.objects.create(campaign=campaign, name=name or f"Player {taken}", named=bool(name), role=role)


def players(seat: Seat) -> list[Seat]:
    return list(Seat.objects.visible_to(seat).filter(role=Seat.Role.PLAYER, removed=False).order_by("created"))


def made_alone(request: HttpRequest) -> list[Subject]:
    """The characters on this device that have no table yet."""
    homes = [s.campaign_id for s in seats_on_device(request) if s.is_gm and s.campaign.kind == Campaign.Kind.SOLO]
    found = Subject.objects.filter(campaign__in=homes, campaign__deleted_at=None, kind=Subject.Kind.CHARACTER)
    return list(found.select_related("campaign").order_by("created"))


def drop_everyone(campaign: Campaign) -> None:
    """Close every stream of a campaign that is going."""
    for seat_id in Seat.objects.filter(campaign=campaign).values_list("id", flat=True):
        drop_seat(campaign.id, seat_id)


def campaign_for_code(code: str) -> Campaign:
    campaign = Campaign.objects.filter(join_code=code.replace("\x00", ""), deleted_at=None).first()
    if campaign is None:
        raise Refusal("That link doesn't open a campaign. The GM may have replaced it: ask for the new one.", 404)
    return campaign


@transaction.atomic
def join(code: str, name: str = "") -> Seat:
    rates.count(rates.JOINING)
    lock(campaign_for_code(code).id)
    # Read again under the lock, in case the link has just been replaced.
    seat = add_seat(campaign_for_code(code), name)
    change = Change(seat)
    change.touch(topics.SEATS)
    change.log(f"{seat.name} takes a seat.", kind="seat", quiet=True, undoable=False)
    announce(change.finish())
    return seat


def new_token() -> str:
    return secrets.token_urlsafe(32)


def issue(seat: Seat, kind: str = Credential.Kind.KEY, label: str = "", origin: str = Origin.UNKNOWN) -> str:
    """A new program key or private link's token. This is the only time that it can be read."""
    token = new_token()
    details = {"kind": kind, "label": label, "origin": origin}
    Credential.objects.create(campaign_id=seat.campaign_id, seat=seat, digest=digest_of(token), **details)
    return token


def admit(
    request: HttpRequest, response: HttpResponseBase, seat: Seat, origin: str, link: Credential | None = None
) -> bool:
    """Let the device that sent this request into a seat, besides any that it holds. Says whether it is new there."""
    if bearer(request) is not None:
        return False
    token = token_for(request)
    set_device_cookie(request, response, token)
    return seat_device(seat, digest_of(token), device_label(request), origin=origin, source=link)


def seat_device(seat: Seat, digest: str, label: str, **how: object) -> bool:
    """Give a device a seat, and say whether it is new there. One that comes again keeps its first way in."""
    again = {"label": label, "chosen": timezone.now()}
    first = {**again, **how, "campaign_id": seat.campaign_id, "kind": Credential.Kind.DEVICE}
    return Credential.objects.update_or_create(seat=seat, digest=digest, defaults=again, create_defaults=first)[1]


@contextmanager
def seat_change(seat: Seat) -> Iterator[Change]:
    """A change that `perform` would refuse: a spectator's, or one in a deleted campaign.

    Its entry, if it logs one, is nobody's own, so that signing in doesn't count as taking part in a session.
    """
    with transaction.atomic():
        lock(seat.campaign_id)
        current = Seat.objects.select_related("campaign").filter(pk=seat.id).first()
        if current is None:
            raise missing()
        change = Change(current)
        change.entry.seat = None
        yield change
        if change.entry.text:
            change.touch(topics.SEATS)
            announce(change.finish())


def log_access(change: Change, seat: Seat, text: str, detail: str = "", *, quiet: bool = False) -> None:
    """Tell a seat and the GMs of a way into it. A spectator's screen may be a public one, and isn't told."""
    audience: Audience = "gm" if seat.is_spectator else "private"
    change.log(text, kind="seat", detail=detail, audience=audience, audience_seat=seat, quiet=quiet, undoable=False)


def token_for(request: HttpRequest) -> str:
    """The device's token. One that we don't know is replaced, so that nobody can plant a token of their own."""
    token = device_token(request)
    known = Credential.objects.filter(digest=digest_of(token), kind=Credential.Kind.DEVICE)
    return token if known.exists() or Claim.objects.filter(digest=digest_of(token)).exists() else new_token()


def set_device_cookie(request: HttpRequest, response: HttpResponseBase, token: str) -> None:
    response.set_cookie(DEVICE_COOKIE, token, COOKIE_LIFE, secure=request.is_secure(), httponly=True, samesite="Lax")


def device_label(request: HttpRequest) -> str:
    """A browser's name and system, by which a person tells their devices apart."""
    agent = request.headers.get("User-Agent", "")
    browsers = {"Firefox": "Firefox", "Edg": "Edge", "Chrome": "Chrome", "CriOS": "Chrome", "Safari": "Safari"}
    browser = next((name for mark, name in browsers.items() if mark in agent), "A browser")
    system = next((name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux") if name in agent), "")
    return f"{browser} on {system}" if system else browser


def private_url(request: HttpRequest | None, token: str) -> str:
    """A private link. Browsers send no fragment, so the token reaches no log, chat preview or referrer."""
    return f"{base_url(request)}/key#{token}"


def join_url(request: HttpRequest, campaign: Campaign) -> str:
    return f"{base_url(request)}/join/{campaign.join_code}"


def nearby_join_url(campaign: Campaign) -> str:
    """The player link for this network, where the server has a public address as well."""
    has_both = settings.LAN_URL and settings.PUBLIC_URL not in ("", settings.LAN_URL)
    return f"{settings.LAN_URL}/join/{campaign.join_code}" if has_both else ""
