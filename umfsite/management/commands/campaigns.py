from typing import Any

from campaigns.models import Campaign
from campaigns.space.measuring import measure
from umfsite.management.base import OperatorCommand
from umfsite.management.listing import line_for
from umfsite.schema import check_up_to_date


class Command(OperatorCommand):
    help = "Lists every campaign, deleted ones too, with its id, size and last change. The largest comes first."

    def handle(self, *args: Any, **options: Any) -> None:
        check_up_to_date()
        campaigns = list(Campaign.objects.all())
        for campaign in campaigns:
            if campaign.measured_at is None or campaign.measured_at < campaign.active_at:
                measure(campaign)
        campaigns.sort(key=lambda campaign: (-campaign.size, campaign.id))
        self.stdout.write("\n".join(map(line_for, campaigns)) or "There are no campaigns yet.")
