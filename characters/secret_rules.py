"""The homebrew that a seat may not read."""

from campaigns.models import Seat
from characters.party import party, rules_of
from rules.engine.catalogue import Catalogue
from rules.engine.game import Game
from rules.games import GAMES

# Only the GM's pages show these.
GM_SECTIONS = ("generators", "missions", "frames")


def private_moves(game: Game, rules: Catalogue) -> set[str]:
    """The homebrew moves that the game leaves off a sheet when it shows that to other players."""
    written = [move.id for pack in rules.packs[1:] for move in pack.moves]
    return set(written) - game.public(game.load({"moves": {key: {} for key in written}}), rules).moves.keys()


def hidden_from(seat: Seat) -> set[tuple[str, str]]:
    """Each one's section and id."""
    if seat.is_gm or seat.campaign.pack_id is None:
        return set()
    rules = rules_of(seat.campaign)
    if moves := private_moves(GAMES[seat.campaign.game], rules):
        moves -= {key for member in party(seat) if member.confided for key in member.sheet.moves}
    prep = {(section, rule.id) for section in GM_SECTIONS for rule in getattr(rules.packs[-1], section)}
    return prep | {("moves", key) for key in moves}
