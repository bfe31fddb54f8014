"""The one fixed cast of seats, and their characters, which are made and played through the real actions."""

from campaigns.changes.perform import ACTIONS, perform
from characters.queries import member
from characters.sheet.actions import NewCharacter, OnSheet, Outline
from rules.games import GAMES
from tests.support.factories import SeatFactory
from tests.support.playtest import HERO_SCORES, move_id

HTMX = {"HX-Request": "true"}


def gm(game="umf", campaign_name="Night Shift"):
    """The GM of a new campaign."""
    return SeatFactory(name="GM", role="gm", campaign__name=campaign_name, campaign__game=game)


def stranger(game="umf"):
    return gm(game, "Another Table")


def co_gm(campaign):
    return SeatFactory(campaign=campaign, name="Cora", role="gm")


def owner(campaign):
    return SeatFactory(campaign=campaign, name="Olive")


def teammate(campaign):
    return SeatFactory(campaign=campaign, name="Theo")


def spectator(campaign):
    return SeatFactory(campaign=campaign, name="The TV", role="spectator")


def do(seat, kind, /, **fields):
    return perform(seat, ACTIONS[kind](**fields))


def post(client, campaign, kind, /, **fields):
    """The same, from a page."""
    return client.post(f"{campaign.url}do", {"type": kind, **fields}, headers=HTMX)


def make(seat, *moves, name="Hero North", **build):
    """Returns the id of a Dedicated with Hero North's scores, unless told otherwise."""
    game = GAMES[seat.campaign.game]
    if game.id == "umf":
        picks = [move_id(move) if isinstance(move, str) else move for move in moves]
        build = {"playbook": "dedicated", "scores": HERO_SCORES, "moves": picks, **build}
    return perform(seat, NewCharacter(outline=Outline(name=name), build=game.build(**build), ready=True)).subject_id


def hero_north(seat):
    moves = ("Tough-Minded", "Object Reading", "Poltergeist")
    return make(seat, *moves, background="law-enforcement", gear=["field-kit", "shotgun"], talents=["Risky Parkour"])


def act(seat, character, kind, /, **fields):
    if "move" in fields:
        fields["move"] = move_id(fields["move"], seat.campaign.game)
    return perform(seat, OnSheet(character=character, action=GAMES[seat.campaign.game].actions[kind](**fields)))


def sheet_of(seat, character):
    return member(seat, character).sheet
