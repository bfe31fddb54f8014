"""The campaign's settings, and bringing back a deleted one."""

from collections.abc import Sequence
from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns import topics
from campaigns.jobs.purges import restorable_until
from campaigns.live.pages import Page, Part, go_to
from campaigns.seats.access import gm_in, seats_on_device
from campaigns.seats.seating import seat_change
from characters.queries import Member, spares
from rules.common.refusal import missing
from rules.games import GAMES
from rules.packs.schema.mechanics import Setting
from rules.packs.schema.moves import Path
from table.settings.actions import closable_paths


class SettingsPage(Page):
    template = "settings/page.html"
    gm_only = True
    parts = {
        "cover": Part("settings/cover.html", (topics.CAMPAIGN,)),
        "write-pitch": Part("settings/pitch.html", (topics.CAMPAIGN,)),
        "spares": Part("concepts/spares.html", (topics.PARTY,)),
        "house-rules": Part("settings/house_rules.html", (topics.CAMPAIGN, topics.RULES)),
    }

    @property
    def settings(self) -> Sequence[Setting]:
        return GAMES[self.campaign.game].settings

    @cached_property
    def spares(self) -> list[Member]:
        return spares(self.seat)

    @property
    def paths(self) -> list[Path]:
        return closable_paths(self.campaign)


@require_safe
def pitch(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The pitch and the cover in a drawer, for a new campaign's list."""
    return render(request, "settings/pitch_drawer.html", {"campaign": gm_in(request, campaign_id).campaign})


@require_POST
def restore(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Bring back a deleted campaign. It isn't an action, since a deleted campaign takes none."""
    gm = next((seat for seat in seats_on_device(request) if seat.is_gm and seat.campaign_id == campaign_id), None)
    if gm is None:
        raise missing()
    with seat_change(gm) as change:
        if change.campaign.deleted_at:
            if not restorable_until(change.campaign):
                raise missing()
            change.watch(change.campaign).deleted_at = None
            change.save(change.campaign)
            change.log(f"{gm.name} brought the campaign back.", kind="setting", undoable=False)
    return go_to(request, gm.campaign.url)
