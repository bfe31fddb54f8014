"""A campaign with nothing in it, one with too much, and the screens that an evening is spent on."""

from campaigns.models import Case, CaseCard, Entry, Map, Scene
from campaigns.seats.seating import add_seat
from characters.queries import party
from table.demo.script import start_demo
from tests.browser.accessibility.screens import Screen
from tests.support import cast
from tests.support.cast import do
from tests.support.factories import SubjectFactory

LONG_NAMES = (
    "Maximiliana Featherstonehaugh-Cholmondeley the Third",
    "Dr. Oluwadamilare Adébáyọ̀-Okonkwo",
    "Wolfeschlegelsteinhausenbergerdorff",
    "Sister Mary of the Seven Sorrows of Lower Wacker Drive",
    "Bartholomew “Two Times” Kowalczyk",
)
LONG_TITLE = "The Extremely Long Night of the Drowned Aldermen and Their Widows"
BUILDS = {"umf": {}, "kult": {"archetype": "detective"}, "dw": {"playbook": "wizard"}}


def empty(game):
    """The GM, and a player who has no character yet."""
    gm = cast.gm(game, "Just Begun")
    return gm, cast.owner(gm.campaign)


def crowded(game):
    """The demo with eight characters, 300 more people, a full board and long names. The player has the longest."""
    gm = start_demo(game)
    campaign = gm.campaign
    do(gm, "rename_campaign", name=LONG_TITLE)
    seats = [add_seat(campaign, name[:40]) for name in LONG_NAMES[: 8 - len(party(gm))]]
    for seat, name in zip(seats, LONG_NAMES, strict=False):
        cast.make(seat, name=name, **BUILDS[game])
    SubjectFactory.create_batch(300, campaign=campaign, revealed=True)
    case, chart = Case.objects.filter(campaign=campaign).first(), Map.objects.filter(campaign=campaign).first()
    do(gm, "edit_case", case=case.id, title=LONG_TITLE)
    for scene in Scene.objects.filter(campaign=campaign):
        do(gm, "edit_scene", scene=scene.id, name=f"{scene.name}, an hour before the last ferry sails")
    for number, name in enumerate(LONG_NAMES * 3):
        person = SubjectFactory(campaign=campaign, name=f"{name} {number}", tagline=LONG_TITLE, revealed=True)
        do(gm, "pin_to_case", case=case.id, id=person.id)
        do(gm, "add_thread", text=f"{LONG_TITLE} {number}", about=person.id)
        do(gm, "add_note", title=f"{name} {number}", text=f"Ask [[{person.name}]].", shared=True)
        if chart:
            do(gm, "add_pin", map=chart.id, opens=person.id, x=0.1 + number % 4 / 4, y=0.1 + number / 18)
    cards = list(CaseCard.objects.visible_to(seats[0]).filter(case=case, subject__tagline=LONG_TITLE))
    for source, target in zip(cards, cards[2:], strict=False):
        do(seats[0], "connect_cards", source=source.id, target=target.id, text="They were both on the last ferry")
    # No card is left to rise over the screens.
    Entry.objects.filter(campaign=campaign).update(closed_by=None)
    return gm, seats[0]


def main_screens(gm, player):
    home = gm.campaign.url
    own = [f"/ch/{one.id}/" for one in party(gm) if one.subject.seat == player]
    paths = {
        gm: [f"{home}{tail}" for tail in ("", "case", "city", "people", "journal", "threads", "handouts", "seats")],
        player: own + [f"{home}{tail}" for tail in ("log", "party", "case", "city", "journal")],
        cast.spectator(gm.campaign): [f"{home}watch"],
    }
    return [Screen(seat, path) for seat in paths for path in paths[seat]]
