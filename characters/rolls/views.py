"""The roll tray: one form, shown before the dice fall and again after each change."""

from typing import Annotated, Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.loader import get_template
from django.views.decorators.http import require_http_methods
from pydantic import Field

from campaigns.changes.perform import perform
from campaigns.homebrew import rules_of
from campaigns.live.pages import idempotency_key, update_response
from campaigns.models import Entry, Seat
from campaigns.seats.access import bearer, seat_of
from campaigns.seats.seating import COOKIE_LIFE
from campaigns.web.address import url
from campaigns.web.forms import parse
from characters.access import keep_for_reply
from characters.models import Character
from characters.queries import Member, member, party
from characters.rolls import shifts, waiting
from characters.rolls.actions import Retotal, RollInTray, lendable_dice
from rules.common.inputs import Input, Key, Line
from rules.common.refusal import missing
from rules.engine.operations import fixed_damage, steps
from rules.engine.rolls.choices import Keys
from rules.engine.rolls.extra_dice import dice_to_lend
from rules.engine.rolls.plan import Plan
from rules.engine.rolls.resolve import FacesNeeded, Roll
from rules.engine.rolls.results import Tray
from rules.games import GAMES
from rules.models import new_id

OWN_DICE_COOKIE = "umf_own_dice"


class TrayForm(Input):
    """The tray's own fields, beside those of the roll."""

    tray: Key = ""
    entry: Key = ""  # once it has been rolled
    go: bool = False
    at_once: bool = False  # from a button on the sheet, with no tray open
    assisting: bool = False  # the party's dice are listed
    talents: Keys = []
    talent_was: Key = ""
    waited: bool = False  # made without a signal, in the page's own stand-in for the tray
    withdraws: Keys = []  # the trays of waiting rolls that this request takes the place of
    cancel: bool = False  # nothing is rolled in their place
    changed: Annotated[list[Line], Field(max_length=200)] | None = None  # the names of the controls that were


class Drawn(NamedTuple):
    html: str
    # Where a GET draws it again. It is empty while a change waits for the face of a real die.
    url: str = ""


@require_http_methods(["GET", "HEAD", "POST"])
def roll(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_of(request, Character, character_id)
    if request.method == "POST":
        return _change(request, seat, character_id)
    found, form = member(seat, character_id), parse(TrayForm, request.GET)
    if form.entry:
        entry = Entry.objects.find(seat, form.entry)
        if entry.subject_id != found.id or "tray" not in entry.data:
            raise missing()
        drawn = _rolled(seat, entry, form, editable=found.editable)
    else:
        usual = {} if "own_dice" in request.GET else {"own_dice": _has_own_dice(request)}
        drawn = _preview(found, _read(seat, request.GET, form, **usual), form, request.GET)
    return HttpResponse(drawn.html, headers={"UMF-Drawer": drawn.url})


def _has_own_dice(request: HttpRequest) -> bool:
    return bearer(request) is None and request.COOKIES.get(OWN_DICE_COOKIE) == "1"


def fresh_tray(found: Member, move: str) -> Drawn:
    asked = QueryDict(urlencode({"move": move}))
    return _preview(found, _read(found.seat, asked, TrayForm()), TrayForm(), asked)


def _change(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    form = parse(TrayForm, request.POST)
    waiting.withdraw(seat, form.withdraws)
    if form.cancel:
        return update_response(request, seat)
    choices = _read(seat, request.POST, form)
    if form.at_once:
        choices.own_dice = _has_own_dice(request)
        # The request's key stands in for the tray's, so that a retry rolls nothing new.
        form.go, form.tray = not choices.own_dice, idempotency_key(request)[:64]
    form.tray = form.tray or new_id()
    changed = None if form.changed is None else {name: request.POST.get(name, "") for name in form.changed}
    action = RollInTray(character=character_id, tray=form.tray, roll=choices, changed=changed)
    retotal = Retotal(entry=form.entry, roll=choices, changed=changed)
    if form.entry or form.go or choices.shown or action.has_rolled(seat):
        try:
            entry = perform(seat, retotal if form.entry else action, idempotency_key(request))
        except FacesNeeded as needed:
            if form.waited:
                # Its player may have left the page, and a refusal is kept for them.
                raise
            if form.entry:
                choices = retotal.asked_for(seat, Entry.objects.find(seat, form.entry))
                choices.own_dice = True
            html = _render(seat, character_id, needed.tray, choices, form, unsaved=form.changed or [])
            drawn = Drawn(html, "" if form.entry else _unrolled_url(character_id, request.POST, choices, form))
        else:
            keep_for_reply(request, entry)
            drawn = _rolled(seat, entry.amends or entry, form, editable=True, just_rolled=True)
    else:
        drawn = _preview(member(seat, character_id), choices, form, request.POST)
    response = update_response(request, seat, drawer=drawn.html, drawer_url=drawn.url)
    chose_dice = bearer(request) is None and not (form.entry or form.waited)
    if chose_dice and choices.own_dice != (OWN_DICE_COOKIE in request.COOKIES):
        life = COOKIE_LIFE if choices.own_dice else 0
        response.set_cookie(OWN_DICE_COOKIE, "1", life, httponly=True, samesite="Lax", secure=request.is_secure())
    return response


def _read(seat: Seat, data: QueryDict, form: TrayForm, **fixed: Any) -> Roll:
    choices = parse(GAMES[seat.campaign.game].actions["roll"], data, **fixed)
    assert isinstance(choices, Roll)
    # A roll takes one talent, so ticking a second lets go of the first.
    choices.toggles += [key for key in form.talents if key != form.talent_was] or form.talents
    if not choices.own_dice:
        choices.shown = {}
    return choices


def _preview(found: Member, choices: Roll, form: TrayForm, sent: QueryDict) -> Drawn:
    found.check_editable()
    form.tray = form.tray or new_id()
    tray = Plan(found.preview_edit(), choices).preview()
    for die in tray.dice:
        die.face = choices.shown.get(die.key, 0)
    # Opened from a stat, the tray also offers the other moves that roll it.
    others = [m for m in found.sheet.all_moves if m.roll and m.roll.stats == [tray.stat]] if not choices.move else []
    # A basic move has no card on the sheet, so what takes the place of its roll is offered here.
    buttons = steps.buttons(found.sheet, move) if (move := found.sheet.rules.moves.get(tray.move)) else []
    instead = [node for node in buttons if fixed_damage.deals_outright(node.step.do)]
    html = _render(found.seat, found.id, tray, choices, form, others=others, instead=instead)
    return Drawn(html, _unrolled_url(found.id, sent, choices, form))


def _unrolled_url(character_id: str, sent: QueryDict, choices: Roll, form: TrayForm) -> str:
    """Until the dice fall nothing is stored, so the address holds every choice."""
    fields = {name: values for name, values in sent.lists() if name not in ("changed", "go") and name[:4] != "was."}
    query = urlencode({**fields, "tray": form.tray, "own_dice": choices.own_dice}, doseq=True)
    return f"{url('roll', character_id)}?{query}"


def _rolled(seat: Seat, entry: Entry, form: TrayForm, *, editable: bool, just_rolled: bool = False) -> Drawn:
    choices = GAMES[seat.campaign.game].actions["roll"].model_validate(entry.data["choices"])
    assert isinstance(choices, Roll)
    tray = Tray.model_validate(entry.data["tray"])
    choices.own_dice, form.entry = tray.own_dice, entry.id
    # A change works the roll out again, which needs its move.
    is_open = entry.undo is not None and (not tray.move or tray.move in rules_of(seat.campaign).moves)
    more: dict[str, Any] = {"entry": entry, "editable": editable and is_open}
    # Whoever has just rolled is spared the query for the party.
    if is_open and not seat.is_spectator and not just_rolled:
        more["lendable"] = lendable_dice(seat, entry)
        more["shift_offers"] = shifts.offers(seat, entry)
        more["has_shifted"] = bool(shifts.made_by(seat, entry))
    query = urlencode({"entry": entry.id, "tray": form.tray, "assisting": form.assisting})
    html = _render(seat, str(entry.subject_id), tray, choices, form, **more)
    return Drawn(html, f"{url('roll', str(entry.subject_id))}?{query}")


def _render(seat: Seat, character_id: str, tray: Tray, choices: Roll, form: TrayForm, **more: Any) -> str:
    helpers = party(seat) if form.assisting or choices.assist else []
    rules = rules_of(seat.campaign)
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "game": GAMES[seat.campaign.game],
        "rules": rules,
        "move": rules.moves.get(tray.move),
        "character_id": character_id,
        "tray": tray,
        "choices": choices,
        "form": form,
        "summary": waiting.summary(tray),
        "helpers": [
            (one, key, die)
            for one in helpers
            if one.id != character_id
            for key, die in dice_to_lend(one.id, one.sheet).items()
        ],
    }
    unrolled: dict[str, Any] = {
        "entry": None,
        "editable": True,
        "others": [],
        "instead": [],
        "unsaved": [],
        "lendable": {},
        "shift_offers": [],
        "has_shifted": False,
    }
    return get_template("rolls/tray.html").render({**context, **unrolled, **more})
