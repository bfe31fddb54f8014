"""A GM's own game is for its campaign alone, though the rules pages know nothing of seats."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from campaigns.seats.access import seats_on_device
from rules import library, own_games
from rules.common.refusal import Refusal
from rules.games import GAMES


class OpenOwnRules:
    """Opens a game that an address names to those who sit at its table. An earlier version's address leads on."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, args: Any, ids: dict[str, Any]) -> HttpResponse | None:
        game = ids.get("game")
        if not game or game in GAMES or not game.isalnum():
            return None
        # With a wrong key, the view answers as it does for any game that isn't there.
        with suppress(Refusal):
            held = (seat.campaign for seat in seats_on_device(request) if not seat.campaign.deleted_at)
            playing = {campaign.id: campaign.game for campaign in held}
            if game in playing.values():
                library.open_to(request, game)
            elif playing and (current := playing.get(own_games.campaign_of(game) or "")):
                return HttpResponseRedirect(request.get_full_path().replace(game, current, 1))
        return None
