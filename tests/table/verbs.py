from campaigns.changes.log import bookmarks
from campaigns.models import Campaign


def cursor_for(seat):
    return bookmarks(seat)[0]


def open_page(client, seat, path):
    """Returns a function that gives what the page, open from now on, would be sent to catch up."""
    seat.campaign = Campaign.objects.get(pk=seat.campaign_id)
    headers = {"HX-Request": "true", "HX-Current-URL": path, "UMF-Cursor": cursor_for(seat), "UMF-Seat": seat.id}
    return lambda: client.get(f"{seat.campaign.url}refresh", headers=headers).text
