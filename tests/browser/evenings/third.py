"""Moments 22 to 25: an absent player, a lost phone, a rest and two levels."""

import re

from playwright.sync_api import expect

from tests.browser.evenings.fight import NEWEST, card


def the_tough_is_absent(group):
    gm, hero, joe = group.gm, group.psychic, group.tough
    sheet = joe.page.url
    joe.page.goto("about:blank")
    gm.go("Start session")
    with gm.within(1, "mark away"):
        gm.choose("Joe Kessler", "#start-session")
    gm.press("Start where we left off")
    gm.go("To the table")
    gm.sees(group.row("Joe"), "Away tonight")
    with gm.within(2, "lend"):
        gm.press("Joe Kessler", "#party")
        gm.press("Lend to Hero North")

    own = hero.page.url
    hero.tab("Table")
    hero.go(re.compile("Joe Kessler"), "#party")
    hero.sees("#whose", "You have borrowed Joe Kessler’s sheet")
    hero.press("Lose 1 HP")
    gm.sees(NEWEST, "Joe Kessler", "by Hero North")
    hero.page.goto(own)
    hero.tab("Play")
    gm.press("All", "#tonight-threads")
    gm.press("Use: A brass key")
    gm.close()
    group.toughs_sheet = sheet


def a_lost_phone(group):
    gm, lost = group.gm, group.oracle
    borrowed = group.oracle = group.phone("Oracle", 360, 640)
    borrowed.page.goto(group.link)
    before = gm("#party").bounding_box()
    with borrowed.within(3, "claim the sheet"):
        borrowed.go("That one is mine")
        borrowed.go("Wren Okafor", role="button")
        borrowed.sees("h1", "Waiting for the GM")
        gm.sees(".owed", "Wren Okafor is theirs")
        assert gm("#party").bounding_box() == before
        with gm.within(1, "approve"):
            gm.press("Let in, and sign out the old device")
        borrowed.page.wait_for_url("**/ch/*/")
    borrowed.sees("#bar-who", "Wren Okafor")
    lost.sees("main", "No seat at this table")
    lost.page.close()


def a_rest(group):
    hero, wren = group.psychic, group.oracle
    with hero.within(3, "rest"):
        hero.press("Eat and sleep")
        hero.choose("heal 9")
        hero.press("Do it")
    hero.hp_is("16 / 17")
    hero.press("Rest for a few days")
    hero.hp_is("17 / 17")
    group.gm.lacks(group.row("Hero"), "Dazed")
    hero.sees(".holds", "Poltergeist 2")

    wren.unfold()
    wren.press("Put Trouble Magnet aside")
    wren.press("Rest for a few days")
    expect(wren("#waiting").filter(has_text="Trouble Magnet")).to_be_in_viewport()
    wren.lacks("#waiting", "Last Breath")


def earn(player, xp):
    player.touch(player("#xp"))
    for _ in range(xp - int(player("#xp .vital-value").text_content().split()[0])):
        player.press("XP: one more")
    player.close()
    player.xp_is(xp)


def two_levels(group):
    gm, wren, dallas, joe = group.gm, group.oracle, group.vampire, group.tough
    # Yesterday's question is still there.
    wren.unfold()
    wren.press("Yes, mark XP")
    wren.xp_is(5)
    gm.menu("Session")
    gm.go("End session")
    for number in range(3):
        gm.touch(gm("#end-session .choice").nth(number))
    gm.press("End the session")
    wren.xp_is(8)
    wren.unfold()
    wren.press("Yes, mark XP")
    wren.touch(wren("#unfold[aria-expanded=true]"))
    with wren.within(6, "a level"):
        wren.unfold()
        wren.go("Level up")
        wren.touch(wren("#shelves a[aria-label^='Take as']").first)
        wren.choose("CON", "#level-choices")
        wren.sees("#before-and-after", "HP", "Load", re.compile(r"XP\s+9\s+1"))
        wren.go("Reach level 2", role="button")
    wren.sees("#bar-who", "Level 2")
    wren.xp_is(1)

    earn(dallas, 8)
    with dallas.within(6, "a level"):
        dallas.unfold()
        dallas.go("Level up")
        expect(dallas("#shelves h2").first).to_have_text("Your next move must be your Bloodline move")
        dallas.go(re.compile(": Dominate"))
        dallas.choose("CHA", "#level-choices")
        dallas.go("Reach level 2", role="button")
    dallas.sees(card("Dominate"), "Spend 1 Blood")
    dallas.press("Undo", "#undo-bar")
    expect(dallas(card("Dominate"))).to_have_count(0)
    dallas.sees("#bar-who", "Level 1")
    dallas.xp_is(8)

    joe.page.goto(group.toughs_sheet)
    joe.xp_is(3)
    joe.touch(joe("#away summary"))
    joe.sees("#away", "While you were away", "Session 2", "A brass key")


MOMENTS = (the_tough_is_absent, a_lost_phone, a_rest, two_levels)
