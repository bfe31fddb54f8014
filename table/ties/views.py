from functools import cached_property

from campaigns import topics
from campaigns.live.pages import Page, Part
from table.ties.queries import Web, web_for


class TiesPage(Page):
    template = "people/ties.html"
    parts = {"web": Part("people/web.html", (topics.TIES, topics.THREADS))}

    @cached_property
    def web(self) -> Web:
        return web_for(self.seat, self.query.get("centre", ""))
