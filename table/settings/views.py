"""The campaign's settings, and bringing back a deleted one."""

from collections.abc import Sequence

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import topics
from campaigns.changes.locking import lock
from campaigns.jobs.purges import restorable_until
from campaigns.live.pages import Page, Part, go_to
from campaigns.models import Campaign
from campaigns.seats.access import seats_on_device
from rules.common.refusal import missing
from rules.engine.game import Setting
from rules.games import GAMES
from rules.packs.schema.moves import Path
from table.settings.actions import closable_paths


class SettingsPage(Page):
    template = "settings/page.html"
    gm_only = True
    parts = {"house-rules": Part("settings/house_rules.html", (topics.CAMPAIGN, topics.RULES))}

    @property
    def settings(self) -> Sequence[Setting]:
        return GAMES[self.campaign.game].settings

    @property
    def paths(self) -> list[Path]:
        return closable_paths(self.campaign)


@require_POST
@transaction.atomic
def restore(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Bring back a deleted campaign. It isn't an action, since a deleted campaign takes none."""
    if not any(seat.is_gm and seat.campaign_id == campaign_id for seat in seats_on_device(request)):
        raise missing()
    lock(campaign_id)
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    if campaign is None or (campaign.deleted_at and not restorable_until(campaign)):
        raise missing()
    Campaign.objects.filter(pk=campaign_id).update(deleted_at=None)
    return go_to(request, campaign.url)
