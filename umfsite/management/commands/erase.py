from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from campaigns.models import Campaign
from campaigns.space.clearing import erase_now
from campaigns.space.measuring import usage_of
from umfsite.management.base import OperatorCommand
from umfsite.management.listing import line_for, only_one, with_id_or_name
from umfsite.schema import check_up_to_date
from umfsite.shrinking import give_back


class Command(OperatorCommand):
    help = "Removes a campaign for good, and frees its space. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its id or its name")
        parser.add_argument("--yes", action="store_true", help="do it; there is no undo")

    def handle(self, *args: Any, campaign: str, yes: bool, **options: Any) -> None:
        check_up_to_date()
        found = only_one(with_id_or_name(list(Campaign.objects.all()), campaign), "campaigns")
        line = line_for(found, sum(usage_of(found)))
        if not yes:
            raise CommandError(f"Nothing was erased. Add --yes to remove this for good:\n{line}")
        erase_now(found)
        self.stdout.write(f"Erased:\n{line}\nThe backups that were taken before now still hold it.")
        give_back()
