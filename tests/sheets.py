"""Characters for the tests of the sheet."""

from campaigns.writing import perform
from characters.actions.notes import WriteNote
from characters.actions.sheet import NewCharacter, OnSheet, Outline
from characters.actions.ties import Entangle
from characters.party import member
from rules.games import GAMES
from tests.playtest import HERO_SCORES, book, move_id

UMF = GAMES["umf"]


def make(seat, name, *moves, outline=None, **build):
    picks = [move if isinstance(move, dict) else move_id(move) for move in moves]
    build = UMF.build(**{"playbook": "dedicated", "scores": HERO_SCORES, "moves": picks, **build})
    return perform(
        seat, NewCharacter(outline=Outline(name=name, **(outline or {})), build=build, ready=True)
    ).subject_id


def act(seat, character, kind, **fields):
    return perform(seat, OnSheet(character=character, action=UMF.actions[kind](**fields)))


def sheet_of(seat, character):
    return member(seat, character).sheet


def hero_north(seat):
    hero = make(
        seat,
        "Hero North",
        "Tough-Minded",
        "Object Reading",
        "Poltergeist",
        background="law-enforcement",
        gear=["field-kit", "shotgun"],
        talents=["Risky Parkour"],
        drive="Mortal",
        income="Finder",
        outline={"dread": "They will turn on me once they know.", "desires": ["Make rent", "Learn why I have powers"]},
    )
    act(seat, hero, "describe", details={"eyes": "Haunted", "hair": "Professional", "body": "Petite"})
    perform(seat, Entangle(character=hero, name="Sam", text="My old partner has no idea what I can do."))
    perform(seat, WriteNote(character=hero, text="The gold box was cold to the touch."))
    return hero


def vampire(seat, name="Dallas"):
    package = {"id": move_id("Vampiric Advantages"), "choices": {"bloodline": "charismatic"}}
    return make(seat, name, package, playbook="charismatic")


def elder_vampire(seat, gm):
    """Level 10, with 25 moves."""
    elder = vampire(seat, "Dallas Valentine-Okonkwo")
    act(seat, elder, "numbers", level=10)
    for move in (*book().by_path["umf/vampire"], *book().by_path["umf/shapeshifter"], *book().by_path["umf/ghost"]):
        had = sheet_of(seat, elder).moves
        if len(had) < 25 and move.kind == "pick" and move.id not in had:
            act(gm, elder, "take_move", move=move.id, free=True)
    return elder


def draft(seat):
    return perform(seat, NewCharacter(build=UMF.actions["describe"](details={}))).subject_id
