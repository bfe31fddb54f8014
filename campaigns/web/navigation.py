"""The links at the top of a campaign's pages. Five fit a phone; the rest are in base.html's menu."""

from typing import NamedTuple

from campaigns.models import Seat


class Link(NamedTuple):
    label: str
    # Under the campaign's address unless it starts with a slash. {game} is filled in.
    path: str
    roles: tuple[str, ...] = ("gm", "player", "spectator")


LINKS = [
    Link("Table", "", ("gm",)),
    Link("Watch", "watch", ("spectator",)),
    Link("My sheet", "sheet", ("player",)),
    Link("Party", "party", ("player", "spectator")),
    Link("Missions", "missions", ("gm",)),
    Link("People", "people"),
    Link("Journal", "journal", ("gm",)),
    Link("Case notes", "journal", ("player",)),
    Link("Rules", "/rules/{game}/"),
]


def links_for(seat: Seat, here: str) -> list[tuple[str, str, bool]]:
    """Each link's label and address, and whether `here` lies under it."""
    table, links = seat.campaign.url, []
    for label, path, roles in LINKS:
        if seat.role in roles:
            href = path.format(game=seat.campaign.game) if path.startswith("/") else table + path
            links.append((label, href, here.startswith(href) if path else here == href))
    return links
