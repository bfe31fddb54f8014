from campaigns.log import cursor_for
from campaigns.models import Campaign
from campaigns.writing import ACTIONS, perform


def do(seat, kind, /, **fields):
    return perform(seat, ACTIONS[kind](**fields))


def post(client, campaign, kind, /, **fields):
    return client.post(f"{campaign.url}do", {"type": kind, **fields}, headers={"HX-Request": "true"})


def open_page(client, seat, path):
    """Returns a function that gives what the page, open from now on, would be sent to catch up."""
    seat.campaign = Campaign.objects.get(pk=seat.campaign_id)
    headers = {"HX-Request": "true", "HX-Current-URL": path, "UMF-Cursor": cursor_for(seat), "UMF-Seat": seat.id}
    return lambda: client.get(f"{seat.campaign.url}refresh", headers=headers).text
