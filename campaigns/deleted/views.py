"""The page of what was recently deleted."""

from functools import cached_property

from campaigns import topics
from campaigns.deleted.queries import Deletions, deletions_for
from campaigns.live.pages import Page, Part


class DeletedPage(Page):
    template = "deleted/page.html"
    parts = {"deleted": Part("deleted/list.html", (topics.DELETED,))}

    @cached_property
    def deletions(self) -> Deletions:
        return deletions_for(self.seat, self.query.get("before", ""))
