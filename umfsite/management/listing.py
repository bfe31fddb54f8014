"""Campaigns as the server's host lists them and names them."""

from django.core.management.base import CommandError

from campaigns.models import Campaign
from rules.common.sizes import size_text


def printable_name(campaign: Campaign) -> str:
    # A stranger chose the name, and a terminal would obey its control codes.
    return "".join(letter if letter.isprintable() else " " for letter in campaign.name)


def line_for(campaign: Campaign, size: int) -> str:
    state = "deleted" if campaign.stage == Campaign.Stage.WHOLE else campaign.stage
    when, state = f"{campaign.active_at:%Y-%m-%d %H:%M} UTC", state if campaign.deleted_at else campaign.kind
    return f"{campaign.id}  {size_text(size):>9}  {when}  {state:9}  {printable_name(campaign)}"


def with_id_or_name(campaigns: list[Campaign], given: str) -> list[Campaign]:
    """The campaigns that a host may mean. An id wins, since anyone can name a campaign after another's id."""
    by_name = [one for one in campaigns if given and one.name.casefold() == given.casefold()]
    return [one for one in campaigns if one.id == given] or by_name


def only_one(found: list[Campaign], listing_command: str) -> Campaign:
    if len(found) != 1:
        problem = "More than one campaign has that name" if found else "No campaign has that id or name"
        raise CommandError(f"{problem}. `umf {listing_command}` lists their ids.")
    return found[0]
