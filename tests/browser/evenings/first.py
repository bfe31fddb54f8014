"""Moments 1 to 8: the GM preps, the group makes characters, and somebody rolls."""

import re

from playwright.sync_api import expect

# The book's example character.
HERO_SCORES = {"str": 8, "dex": 12, "int": 13, "wis": 16, "con": 9, "cha": 15}


def step(player, name):
    player.go(re.compile(name), "nav.steps")
    player.fits()


def go_on(player):
    player.go("Next:")
    player.fits()


def search(player, words):
    player.write("Search moves", words)
    player.settle()


def the_gm_preps(group):
    gm = group.gm
    gm.page.goto("/")
    assert not gm.page.evaluate("isSecureContext")
    with gm.within(6, "something runnable"):
        with gm.within(2, "a campaign"):
            gm.write("Campaign name", "Chicago After Dark")
            gm.press("Start a campaign")
            gm.sees("#drawer", "Chicago After Dark", "is ready")
        group.recovery = gm("#private-link").input_value()
        gm.go("Go to the table")
        gm.press("Pick one")
        gm.press("Add The Revelation")
    gm.sees("#tonight-danger", "Someone dies too soon", "Advance")
    gm.sees("#party", "Bring in your players")


def sharing_the_link(group):
    gm = group.gm
    with gm.within(1, "copy the link"):
        gm.press("Copy player link")
    group.link = gm.copied()
    assert "/join/" in group.link and group.link != group.recovery
    group.tough.page.goto(gm.page.url)
    assert "Revelation" not in group.tough.page.content()
    for player in group.players:
        player.page.goto(group.link)
        with player.within(2, "join"):
            player.go("Make a character", role="button")
        player.page.taps = 0


def four_people_start_building(group):
    hero, gm = group.psychic, group.gm
    for player in (group.vampire, group.oracle, group.tough):
        player.go("Build from scratch")
    with hero.within(35, "as far as the moves"):
        hero.go("Build from scratch")
        hero.go(re.compile("Dedicated"), role="button")
        group.tough.sees("#playbook-dedicated", "Taken by")
        hero.press("Law Enforcement")
        go_on(hero)
        hero.sees("[data-swap=wis]", "16")
        for stat, score in HERO_SCORES.items():
            holder = hero("[data-swap]").filter(has=hero(f"b:text-is('{score}')"))
            if holder.get_attribute("data-swap") != stat:
                hero.touch(hero(f"[data-swap={stat}]"))
                hero.touch(holder)
                expect(hero(f"[data-swap={stat}] b")).to_have_text(str(score))
        hero.sees("#vitals", re.compile(r"HP\s+17"))
        go_on(hero)
        hero.write("Name", "Hero North")
        go_on(hero)
        hero.press("Field kit")
        hero.press("Shotgun")
        go_on(hero)
        hero.press("Mortal")
        hero.write("A talent, for level 1", "Risky Parkour")
        go_on(hero)
    for player, playbook, name in (
        (group.vampire, "Charismatic", "Dallas Voss"),
        (group.oracle, "Fast", "Wren Okafor"),
        (group.tough, "Tough", "Joe Kessler"),
    ):
        player.go(re.compile(playbook), role="button")
        step(player, "Name and look")
        player.write("Name", name)
        step(player, "Gear" if player is group.tough else "Moves")
    group.oracle.page.go_back()
    expect(group.oracle.page.get_by_label("Name", exact=True)).to_have_value("Wren Okafor")
    group.oracle.page.go_forward()
    gm.sees("#party", "Hero North", "Dallas Voss", "Wren Okafor", "Joe Kessler", "Draft")


def the_psychic_chooses_moves(group):
    hero, wren = group.psychic, group.oracle
    hero.sees("#picker h1", "Choose 2 moves")
    with hero.within(2, "a move"):
        search(hero, "object rea")
        hero.press("Take as pick 1: Object Reading")
    with hero.within(2, "the free move"):
        hero.go("One more Psychic move", "#free-offers")
        hero.press("Take free: Poltergeist")
    hero.sees("#picker h1", "Choose a move")

    search(wren, "prophecy")
    wren.press("Take as pick 1: Prophecy")
    wren.go("One more Oracle", "#free-offers")
    wren.press("Take free: Trouble Magnet")
    group.gm.sees(group.row("Wren"), re.compile(r"Armor\s+1"))


def a_locked_move(group):
    hero, gm = group.psychic, group.gm
    hero.sees("#pick-investigator-tough-minded", "Needs level 6", "You are level 1")
    with hero.within(1, "ask"):
        hero.press("Ask GM: Tough-Minded")
    hero.sees("#pick-investigator-tough-minded", "Asked")
    gm.sees(".owed", "Hero North asks for Tough-Minded")
    with gm.within(1, "confirm"):
        gm.press("Confirm Tough-Minded")
    hero.sees("#pick-investigator-tough-minded", "Chosen")


def the_vampire_takes_a_package(group):
    dallas = group.vampire
    dallas.touch(dallas("#shelves [aria-label^='Take as pick 1'][hx-post]").first)
    search(dallas, "vampiric adv")
    with dallas.within(3, "the package"):
        dallas.press("Take as pick 2: Vampiric Advantages")
        dallas.choose("Charismatic (Dominate)")
        dallas.sees("#package", "Vampiric Weaknesses", "Vampiric Thirst", "two signature dice", "your Bloodline move")
        expect(dallas.page.get_by_label("Blood to start with")).to_have_value("3")
        group.gm.lacks(group.row("Dallas"), "Blood")
        dallas.press("Take as pick 2")
    group.gm.sees(group.row("Dallas"), re.compile(r"Blood\s+3"))


def ties_while_the_tough_dithers(group):
    hero, gm = group.psychic, group.gm
    go_on(hero)
    hero.write("Your dread", "They will turn on me once they know")
    with hero.within(2, "a tie"):
        hero.choose("Joe Kessler", "#add-entanglement")
        hero.page.keyboard.type("He knew my father")
        hero.press("Add the entanglement")
    hero.sees("#ties-entanglement", "Joe Kessler")
    before_play = hero.page.taps
    hero.write("A new desire", "Make rent", "Enter")
    with hero.within(2, "a tie to someone new, left without pressing Add"):
        hero.write("Someone new", "Sam")
        hero.write("What lies between you", "Sam must never know")
    extras = hero.page.taps - before_play
    go_on(hero)
    hero.go("Play now", role="button")
    hero.count("from the playbooks to a playable sheet (moment 3)", hero.page.taps - extras, 35)
    hero.hp_is("17 / 17")
    expect(hero("#load")).to_have_text("Load 5 / 9")
    gm.press("All", "#tonight-threads")
    gm.sees("#threads", "They will turn on me", "Make rent", "He knew my father", "entanglement with Sam")
    gm.close()

    for player in (group.vampire, group.oracle):
        step(player, "Review")
        player.go("Play now", role="button")
        player.sees("#loose-ends", "A background")
    gm.lacks(group.row("Wren"), "Draft")
    gm.sees(group.row("Joe"), "Draft")


def the_first_roll(group):
    hero = group.psychic
    group.dice.load(1, 3)
    with hero.within(2, "roll a stat"):
        hero.touch(hero("#stat-wis"))
        hero.sees("#drawer", "Defy Danger", "Wise die", "Risky Parkour")
        hero.press("Roll")
    hero.sees("#tray-result .sum", "1 die + 3 die + 2 WIS = 6 total")
    hero.sees("#tray-done", "Marked XP")
    expect(hero("#drawer .outcome")).to_have_count(1)
    group.gm.sees("#log > li:first-child", "Hero North", "Defy Danger", "6−", "Marked XP")
    hero.press("Done")
    hero.xp_is(1)

    step(group.tough, "Review")
    group.tough.go("Play now", role="button")


MOMENTS = (
    the_gm_preps,
    sharing_the_link,
    four_people_start_building,
    the_psychic_chooses_moves,
    a_locked_move,
    the_vampire_takes_a_package,
    ties_while_the_tough_dithers,
    the_first_roll,
)
