"""The World's city: first what the whole table knows, then what it must not."""

from campaigns.models import Alias, Clock, Goal, Membership, Pin, Remark, Turf, Whereabouts
from tests.campaigns.city.verbs import add_map, fact
from tests.campaigns.people.verbs import add
from tests.support.cast import do


def build(world):
    gm, ids = world.gm, world.ids
    npc, place = ids["npc"], ids["place"]
    faction = ids["faction"] = add(gm, "The Ferrymen", kind="faction", revealed=True).id
    ids["stray"] = add(gm, "Nico Reyes", revealed=True).id
    ids["district"] = add(gm, "The Loop", kind="place", revealed=True).id
    ids["alias"] = fact(gm, Alias, "add_alias", to="all", subject=npc, name="Annie")
    ids["membership"] = fact(gm, Membership, "add_member", to="all", faction=faction, subject=npc, role="Cook")
    fact(gm, Whereabouts, "set_whereabouts", to="all", subject=npc, place=place)
    fact(gm, Turf, "add_turf", to="all", faction=faction, place=ids["district"])
    ids["remark"] = fact(world.owner, Remark, "add_remark", subject=place, text="It smells of tar.", shared=True)
    ids["map"] = add_map(gm, "Downtown", ids["picture"]).id
    do(gm, "show_map", map=ids["map"])
    ids["pin"] = fact(gm, Pin, "add_pin", to="all", map=ids["map"], x=0.5, y=0.5, opens=place)


def plant(world):
    """Most of these hold no words of their own, so the walk finds them by what they would add to a list or a count."""
    gm, ids, hero = world.gm, world.ids, [world.ids["hero"]]
    npc, place, faction, hidden = ids["npc"], ids["place"], ids["faction"], ids["hidden"]
    do(gm, "add_alias", subject=npc, name="ZQALIAS")
    fact(gm, Alias, "add_alias", to=hero, subject=npc, name="ZQTOLDALIAS")
    do(gm, "set_whereabouts", subject=ids["stray"], place=place)
    fact(gm, Whereabouts, "set_whereabouts", to=hero, subject=place, place=ids["district"])
    fact(gm, Whereabouts, "set_whereabouts", to="all", subject=hidden, place=place)
    fact(gm, Membership, "add_member", to=hero, faction=faction, subject=ids["stray"], role="ZQTOLDPART")
    fact(gm, Membership, "add_member", to="all", faction=faction, subject=hidden, role="ZQPART")
    do(gm, "add_turf", faction=faction, place=place)
    do(gm, "set_goal", faction=faction, text="ZQGOAL")
    do(gm, "set_clock", faction=faction, text="ZQNEXT")
    do(gm, "advance_clock", faction=faction)
    cabal = ids["cabal"] = add(gm, "ZQCABAL", kind="faction").id
    fact(gm, Turf, "add_turf", to="all", faction=cabal, place=place)
    fact(gm, Membership, "add_member", to="all", faction=cabal, subject=npc)
    fact(gm, Goal, "set_goal", to="all", faction=cabal, text="ZQGOAL")
    fact(gm, Clock, "set_clock", to="all", faction=cabal, text="ZQNEXT")
    do(gm, "edit_person", subject=ids["stray"], status="ZQTOLDSTATUS")
    do(gm, "share_detail", subject=ids["stray"], field="status", to=hero)
    do(gm, "edit_person", subject=ids["stray"], status="ZQSTATUS")
    do(gm, "add_remark", subject=npc, text="ZQGMREMARK")
    do(world.owner, "add_remark", subject=npc, text="ZQREMARK")
    ids["gm_map"], ids["told_map"] = (add_map(gm, name, ids["picture"]).id for name in ("ZQMAP", "ZQTOLDMAP"))
    do(gm, "reveal", id=ids["told_map"], to=hero)
    do(gm, "add_pin", map=ids["map"], x=0.5, y=0.5, opens=npc)
    for on, opens in ((ids["map"], hidden), (ids["map"], ids["gm_map"]), (ids["gm_map"], place)):
        fact(gm, Pin, "add_pin", to="all", map=on, x=0.1, y=0.1, opens=opens)
