from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from campaigns.jobs.purges import restorable_until
from campaigns.models import Campaign, Credential, Seat
from campaigns.seats import seating
from umfsite.management.listing import only_one, printable_name, with_id_or_name


class Command(BaseCommand):
    help = "List the campaigns, or print a new private link for one's GM."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", nargs="?", help="its id or its name")

    def handle(self, *args: Any, campaign: str | None, **options: Any) -> None:
        if Campaign._meta.db_table not in connection.introspection.table_names():
            raise CommandError("This database is empty. Use the UMF_DATA_DIR or DATABASE_URL that the server uses.")
        every = Campaign.objects.order_by("-active_at")
        campaigns = [one for one in every if not one.deleted_at or restorable_until(one)]
        if campaign is None:
            self.stdout.write("\n".join(map(_line, campaigns)) or "There are no campaigns yet.")
            return
        found = with_id_or_name(campaigns, campaign)
        # A name means a deleted campaign only if no other has it.
        chosen = only_one([one for one in found if not one.deleted_at] or found, "gm-link")
        gm = Seat.objects.filter(campaign=chosen, role=Seat.Role.GM, removed=False).earliest("created")
        with seating.seat_change(gm) as change:
            token = seating.issue(gm, Credential.Kind.LINK, "From the server's host", Credential.Origin.HOST)
            seating.log_access(change, gm, f"The server's host made a recovery link for {gm.name}.")
        self.stdout.write(seating.private_url(None, token))


def _line(campaign: Campaign) -> str:
    until = restorable_until(campaign)
    note = f"  (deleted; its GM can bring it back until {until:%Y-%m-%d})" if until else ""
    return f"{campaign.id}  {campaign.active_at:%Y-%m-%d}  {campaign.kind:5}  {printable_name(campaign)}{note}"
