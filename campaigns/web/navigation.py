"""The ways between a campaign's pages: a player's five tabs, and everyone else's links. The rest are in the menu."""

from typing import NamedTuple

from campaigns.models import Campaign, Seat
from rules.games import GAMES


class Link(NamedTuple):
    # {cases} is filled in with the game's word.
    label: str
    # Under the campaign's address unless it starts with a slash. {game} is filled in.
    path: str
    roles: tuple[str, ...] = ("gm", "spectator")
    # The start of other addresses under the campaign's that belong to it.
    also: str = ""


LINKS = [
    Link("Table", "", ("gm",)),
    Link("Watch", "watch", ("spectator",)),
    Link("Party", "party", ("spectator",)),
    Link("{cases}", "missions", ("gm",), also="case"),
    Link("{city}", "city", also="board"),
    Link("Journal", "journal", ("gm",)),
    Link("Rules", "/rules/{game}/"),
]


# The routes under each tab. Any other is under Table.
_ROUTES = {
    "play": ("my_characters", "add_move", "level_up"),
    "story": ("new_character", "concept", "playbooks", "builder"),
    "case": (
        "case",
        "clues",
        "handouts",
        "handout",
        "city",
        "people",
        "person",
        "cases",
        "one_case",
        "case_board",
        "city_board",
        "ties",
        "journal",
        "session",
        "note",
        "threads",
    ),
    "rules": ("homebrew_rule",),
}


def has_tabs(seat: Seat) -> bool:
    """Whether this seat plays. Whoever keeps a character with no table is its GM too."""
    return seat.role == Seat.Role.PLAYER or (seat.is_gm and seat.campaign.kind == Campaign.Kind.SOLO)


def tab_of(route: str | None) -> str:
    return next((tab for tab, routes in _ROUTES.items() if route in routes), "table")


def links_for(seat: Seat, here: str) -> list[tuple[str, str, bool]]:
    """Each link's label and address, and whether `here` lies under it."""
    table, links = seat.campaign.url, []
    words = GAMES[seat.campaign.game].manifest.words
    for label, path, roles, also in LINKS:
        if seat.role in roles:
            href = path.format(game=seat.campaign.game) if path.startswith("/") else table + path
            is_here = here.startswith((href, table + (also or path))) if path else here == href
            links.append((label.format(cases=words.cases, city=words.city_tab), href, is_here))
    return links
