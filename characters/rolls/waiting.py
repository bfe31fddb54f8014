"""Rolls made without a signal: what a page must know beforehand, and taking one back."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaigns.changes.perform import perform
from campaigns.models import Seat
from characters.access import played_at
from characters.rolls.actions import WithdrawRoll
from rules.common.refusal import Refusal
from rules.engine.rolls.plan import Plan
from rules.engine.rolls.resolve import Roll
from rules.engine.rolls.results import Tray


def summary(tray: Tray) -> dict[str, Any]:
    """A roll's dice and bonus, for static/js/offline/waiting-roll.js."""
    return {
        "name": tray.name,
        "dice": [die.model_dump(include={"key", "sides", "kind", "label"}) for die in tray.dice],
        "terms": [term.model_dump() for term in tray.terms],
    }


@require_safe
def summaries(request: HttpRequest, character_id: str) -> HttpResponse:
    """Every roll that a sheet offers, by the field that names it in the roll's address."""
    found = played_at(request, character_id)
    edit, rolls = found.preview_edit(), {}
    asked = [("move", move.id) for move in found.sheet.all_moves if move.roll]
    for field, value in (*asked, *(("stat", stat) for stat in found.game.stats)):
        choices = found.game.actions["roll"].model_validate({field: value})
        assert isinstance(choices, Roll)
        try:
            rolls[f"{field}={value}"] = summary(Plan(edit, choices).tray())
        except Refusal:
            # It can't be rolled just now, so there is nothing to offer without a signal.
            continue
    return JsonResponse(rolls)


def withdraw(seat: Seat, trays: list[str]) -> None:
    for tray in trays:
        perform(seat, WithdrawRoll(tray=tray), f"withdraw {tray}")
