from typing import Any

from campaigns.models import Campaign
from campaigns.space.measuring import usage_of
from umfsite.management.base import OperatorCommand
from umfsite.management.listing import line_for
from umfsite.schema import check_up_to_date


class Command(OperatorCommand):
    help = "Lists every campaign, deleted ones too, with its id, size and last change. The largest comes first."

    def handle(self, *args: Any, **options: Any) -> None:
        check_up_to_date()
        # It stores nothing, since a full disk is when a host most needs it.
        sizes = {campaign: sum(usage_of(campaign)) for campaign in Campaign.objects.order_by("id")}
        lines = (line_for(campaign, size) for campaign, size in sorted(sizes.items(), key=lambda pair: -pair[1]))
        self.stdout.write("\n".join(lines) or "There are no campaigns yet.")
