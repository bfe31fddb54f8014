"""Sheets with something in every corner, or nothing in any."""

from campaigns.changes.perform import perform
from characters.sheet.actions import NewCharacter
from characters.sheet.note_actions import WriteNote
from characters.sheet.tie_actions import AddWish, Entangle
from rules.engine.actions.details import Describe
from tests.support import cast
from tests.support.playtest import book, move_id


def hero_north(seat):
    hero = cast.hero_north(seat)
    details = {"eyes": "Haunted", "hair": "Professional", "body": "Petite", "drive": "Mortal", "income": "Finder"}
    cast.act(seat, hero, "describe", details=details)
    perform(seat, AddWish(character=hero, kind="dread", text="They will turn on me once they know."))
    perform(seat, AddWish(character=hero, kind="desire", text="Make rent"))
    perform(seat, Entangle(character=hero, name="Sam", text="My old partner has no idea what I can do."))
    perform(seat, WriteNote(character=hero, text="The gold box was cold to the touch."))
    return hero


def vampire(seat, name="Dallas"):
    package = {"id": move_id("Vampiric Advantages"), "choices": {"bloodline": "charismatic"}}
    return cast.make(seat, package, name=name, playbook="charismatic")


def elder_vampire(seat, gm):
    """Level 10, with 25 moves."""
    elder = vampire(seat, "Dallas Valentine-Okonkwo")
    cast.act(seat, elder, "numbers", level=10)
    for move in (*book().by_path["umf/vampire"], *book().by_path["umf/shapeshifter"]):
        had = cast.sheet_of(seat, elder).moves
        if len(had) < 25 and move.kind == "pick" and move.id not in had:
            cast.act(gm, elder, "take_move", move=move.id, free=True)
    return elder


def draft(seat):
    return perform(seat, NewCharacter(build=Describe(details={}))).subject_id
