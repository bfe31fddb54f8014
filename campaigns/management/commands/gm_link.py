from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.models import Q

from campaigns.models import Campaign, Credential, Seat
from campaigns.seats import seating


class Command(BaseCommand):
    help = "List the campaigns, or print a new private link for one's GM."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", nargs="?", help="its id or its name")

    def handle(self, *args: Any, campaign: str | None, **options: Any) -> None:
        if Campaign._meta.db_table not in connection.introspection.table_names():
            raise CommandError("This database is empty. Use the UMF_DATA_DIR or DATABASE_URL that the server uses.")
        campaigns = Campaign.objects.filter(deleted_at=None).order_by("-active_at")
        if campaign is None:
            lines = [f"{one.id}  {one.active_at:%Y-%m-%d}  {one.kind:5}  {one.name}" for one in campaigns]
            self.stdout.write("\n".join(lines) or "There are no campaigns yet.")
            return
        found = list(campaigns.filter(Q(pk=campaign) | Q(name__iexact=campaign)))
        if len(found) != 1:
            problem = "More than one campaign has that name" if found else "No campaign has that id or name"
            raise CommandError(f"{problem}. `umf gm-link` lists their ids.")
        gm = Seat.objects.filter(campaign=found[0], role=Seat.Role.GM, removed=False).earliest("created")
        self.stdout.write(seating.private_url(None, seating.issue(gm, Credential.Kind.LINK, "From the server's host")))
