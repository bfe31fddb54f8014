"""The Files page."""

from functools import cached_property

from campaigns.pages import Page
from characters.party import Member, party


class Files(Page):
    template = "files/page.html"

    @cached_property
    def party(self) -> list[Member]:
        return party(self.seat)
