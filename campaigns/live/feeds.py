"""What a page's stream carries: the update that the page would otherwise have asked for."""

import json

from django.db import Error, close_old_connections
from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from campaigns.changes import log
from campaigns.live.hub import Event
from campaigns.live.pages import update_since
from campaigns.models import Seat
from campaigns.seats.access import seat_in
from rules.common.refusal import Refusal

# All that says who is asking, and by what address. A stream keeps no more of its request, since it lasts for hours.
_KEPT = ("HTTP_AUTHORIZATION", "HTTP_HOST", "HTTP_REFERER", "HTTP_USER_AGENT", "SERVER_NAME", "SERVER_PORT")
# A stream isn't compressed, so on a slow line a longer update comes much sooner if the page asks for it.
LONGEST_UPDATE = 64_000


class Feed:
    """One open page, and how far its stream has brought it.

    No seat and no HTML is kept or shared. Each update is drawn from the device's credentials as they stand then.
    """

    def __init__(self, request: HttpRequest, held: Seat, page: str, cursor: str) -> None:
        self.campaign_id, self.held_id, self.cursor = held.campaign_id, held.id, cursor
        self.scheme, self.cookies = request.scheme, request.COOKIES
        self.meta = {name: request.META[name] for name in _KEPT if name in request.META}
        self.meta["HTTP_HX_REQUEST"] = "true"
        self.meta["HTTP_HX_CURRENT_URL"] = page
        self.meta["HTTP_UMF_SEAT"] = request.GET.get("seat", held.id)
        self.path = f"{held.campaign.url}refresh"
        self.sent: list[str] = []

    def check_seat(self) -> None:
        """Refuse a page whose seat the device has lost, though it holds another at that table."""
        if self.meta["HTTP_UMF_SEAT"] != self.held_id:
            seat_in(_Refresh(self), self.campaign_id)

    def __call__(self, event: Event) -> bytes:
        """What to send for an event. Whatever can't be an update is a notice, and the page then asks."""
        if event.cursor in self.sent:
            return b""
        try:
            # The page that made a change gets it in its own reply.
            if event.actor != self.held_id and (update := self._update()):
                return update
        except Refusal:
            pass
        except Error:
            close_old_connections()
        self.cursor = event.cursor
        return event.notice()

    def _update(self) -> bytes:
        # As a stream opens, its request and a worker may both be drawing, and either may move the cursor.
        request, after = _Refresh(self), self.cursor
        seat = seat_in(request, self.campaign_id)
        update = update_since(request, seat, after)
        if update.leaving or not update.entries or len(update.html) > LONGEST_UPDATE:
            return b""
        ids = [entry.id for entry in update.entries]
        headers = {"UMF-Entries": " ".join(ids)}
        if (unread := log.newly_unread(seat, update.entries)) is not None:
            headers["UMF-Unread"] = " ".join(unread)
        data = json.dumps({"after": after, "headers": headers, "html": update.html}, ensure_ascii=False)
        self.cursor, self.sent = ids[-1], ids
        return f"event: update\nid: {ids[-1]}\ndata: {data}\n\n".encode()


class _Refresh(HttpRequest):
    """The request that the page would have made."""

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed = feed
        self.method, self.path, self.path_info = "GET", feed.path, feed.path
        self.META, self.COOKIES = dict(feed.meta), feed.cookies
        self.htmx = HtmxDetails(self)

    @property
    def scheme(self) -> str | None:
        return self.feed.scheme
