"""A campaign as one line for the server's host."""

from campaigns.models import Campaign
from rules.common.sizes import size_text


def line_for(campaign: Campaign, size: int) -> str:
    # A stranger chose the name, and a terminal would obey its control codes.
    name = "".join(letter if letter.isprintable() else " " for letter in campaign.name)
    state = "deleted" if campaign.stage == Campaign.Stage.WHOLE else campaign.stage
    when, state = f"{campaign.active_at:%Y-%m-%d %H:%M} UTC", state if campaign.deleted_at else campaign.kind
    return f"{campaign.id}  {size_text(size):>9}  {when}  {state:9}  {name}"
