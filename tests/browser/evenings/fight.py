"""Moments 9 to 16: the second evening opens, and turns into a fight."""

import re

from playwright.sync_api import expect

from campaigns.models import Profile

NEWEST = "#log > li:first-child"
ELLIOT = "#foes .foe-row:has-text('Elliot')"


def card(name):
    return f"#moves .move:has(h3:text-is('{name}'), h3 > :text-is('{name}'))"


def start_of_session(group):
    gm, hero, wren = group.gm, group.psychic, group.oracle
    hero.lacks("#waiting", "mortal life")
    with gm.within(2, "start"):
        gm.go("Start session")
        gm.press("Start after downtime")
    with hero.within(3, "answer"):
        hero.unfold()
        hero.press("It blew up")
    hero.xp_is(2)
    gm.sees("#opening .card:has(h2:text-is('Hero North'))", "It blew up", "Make rent", "They will turn on me")
    group.dice.load(2, 2)
    with wren.within(3, "look at what waits"):
        wren.unfold()
    with wren.within(1, "the session's roll"):
        wren.press("Roll", "#waiting .move:has-text('Trouble Magnet')")
    wren.press("Done")
    wren.sees(".holds", "Trouble 1", "GM holds 3")
    gm.sees("#opening .card:has(h2:text-is('Wren Okafor')) .hold", "Trouble", "3")
    gm.go("To the table")
    group.vampire.unfold()
    group.tough.unfold()
    for player in (wren, group.vampire, group.tough):
        player.press("Put Start of Session aside")


def a_vampire_walks_in(group):
    gm, wren = group.gm, group.oracle
    table = gm.page.url
    with gm.within(3, "an NPC"):
        gm.press("Generator")
        gm.write("Name", "Elliot", within="#generator-quick")
        gm.press("Keep as NPC")
    expect(gm(f"{ELLIOT} .foe-name .lock")).to_be_visible()
    impulse = Profile.objects.get(subject__name="Elliot").impulse
    wren.press("Search")
    wren.page.keyboard.type("Elliot")
    wren.sees("#drawer", "Nothing")
    wren.close()
    assert "Elliot" not in wren.page.content()
    with gm.within(2, "reveal"):
        gm.press("Reveal: Elliot")
        gm.press("All")
    for player in group.players:
        player.press("Close: Elliot", "#reveal")
    expect(wren(NEWEST)).to_contain_text("Elliot")
    assert impulse not in wren("body").text_content()

    gm.press("Start a fight")
    gm.press("Add HP")
    for label, value in (("Max HP", "12"), ("Armor", "1"), ("Damage", "d4+30")):
        gm("#drawer").get_by_label(label, exact=True).fill(value)
    gm.press("Save the numbers")
    gm.sees(ELLIOT, "12/12")
    assert gm.page.url == table


def the_psychic_hurls_a_chair(group):
    hero = group.psychic
    hero.press("Hold and bonuses")
    hero.press("Forward: one more")
    hero.close()
    group.dice.load(4, 5)
    with hero.within(2, "gain hold"):
        hero.press("Roll WIS +2", card("Poltergeist"))
        hero.press("Roll")
    hero.sees("#tray-done", "Holds 3 Poltergeist")
    hero.press("Done")
    hero.sees(".holds", "Forward +1")
    with hero.within(2, "spend hold"):
        hero.press("Poltergeist 3", ".holds")
        hero.press("Hurl")
    expect(hero("#drawer-title")).to_have_text("Volley")
    group.gm.sees(group.row("Hero"), re.compile(r"Poltergeist\s+2"))
    group.dice.load(6, 6)
    hero.press("Roll")
    hero.close()


def a_shotgun_volley(group):
    hero, gm = group.psychic, group.gm
    group.dice.load(4, 1, 3)
    with hero.within(2 + 3, "roll, with three toggles"):
        hero.press("Volley")
        for toggle in ("Wise die", "Risky Parkour", "+1 forward"):
            hero.choose(toggle)
        hero.press("Roll")
    hero.sees("#tray-result", "Wise, kept", "Dropped", "4 die + 3 Wise die + 0 DEX", "= 9 total")
    hero.sees("#drawer", "Wise die kept")
    expect(hero("#drawer .choice")).to_have_count(3)
    with hero.within(2, "after the roll"):
        hero.choose("−1 ammo")
        hero.press("Deal 3 damage")
    hero.lacks(".holds", "Forward")
    expect(hero.page.get_by_role("button", name="Ammo of Shotgun: 1 of 2", include_hidden=True)).to_have_count(1)
    gm.sees(".owed", "Wise die kept")
    with gm.within(2, "apply the damage"):
        gm.press("Deal 3 to")
        gm.press("Elliot")
    gm.sees(ELLIOT, "10/12")
    gm.press("Done: Wise die kept")


def my_talent_applies(group):
    hero, total = group.psychic, group.psychic("#tray-result .total b")
    group.dice.load(4, 2)
    hero.touch(hero("#stat-dex"))
    hero.press("Roll")
    expect(total).to_have_text("6")
    hero.xp_is(3)
    with hero.within(1, "a late talent"):
        hero.choose("Risky Parkour")
    expect(total).to_have_text("7")
    hero.xp_is(2)
    group.dice.load(6)
    with hero.within(2, "an Assist"):
        hero.press("Assist")
        hero.choose("Wren")
    hero.sees("#tray-result", "Wren", "= 11 total")
    group.gm.sees(NEWEST, "Defy Danger", "11", "10+")
    hero.press("Done")


def real_dice(group):
    dallas = group.vampire
    dallas.touch(dallas("#stat-cha"))
    dallas.press("My own dice")
    dallas.faces(3, 3)
    dallas.sees("#tray-result", "= 8 total")
    dallas.press("Done")
    with dallas.within(1 + 2, "two real dice, the mode remembered"):
        dallas.touch(dallas("#stat-cha"))
        dallas.faces(6, 4)
    dallas.sees("#tray-result", "= 12 total")
    group.gm.sees(NEWEST, "Dallas Voss", "own dice", "12")
    dallas.press("Done")


def claws_fire_and_feeding(group):
    dallas, gm = group.vampire, group.gm
    most = int(dallas("#hp small").inner_text().strip("/ "))
    dallas.press("Lose 1 HP")
    dallas.hp_is(f"{most - 1} / {most}")
    with dallas.within(3, "sun damage"):
        dallas.touch(dallas("#hp"))
        dallas.choose("Sun or fire")
        dallas.press("Take 7 damage")
    gm.sees(group.row("Dallas"), "7 sun damage", f"{most - 8}/{most}")
    dallas.press("Rest for a few days")
    dallas.hp_is(f"{most - 7} / {most}")

    dallas.press("Roll", card("Vampiric Thirst"))
    dallas.faces(4, 3)
    dallas.sees("#tray-result", "3 Blood = 10 total")
    dallas.press("Done")
    dallas.sees(".holds", "Blood 8")
    dallas.sees("#waiting", "Blood")
    with dallas.within(2, "spend Blood"):
        dallas.press("Blood 8", ".holds")
        dallas.press("Heal all damage from sun")
    dallas.hp_is(f"{most} / {most}")
    gm.menu("Time passes")
    gm.press("Sunset")
    dallas.sees(".holds", "Blood 6")


def dazed_and_down(group):
    hero, wren, gm = group.psychic, group.oracle, group.gm
    with hero.within(1, "a debility"):
        hero.choose("Dazed", "#debility-dazed")
    for place, text in (("#stat-int b", "0"), ("#stat-wis b", "+1")):
        expect(hero(place)).to_have_text(text)
    hero.sees(card("Poltergeist"), "Roll WIS +1")
    gm.sees(group.row("Hero"), "Dazed")

    standing = gm(group.row("Wren")).evaluate("row => getComputedStyle(row).backgroundColor")
    gm.press("Attack d4+30")
    gm.press("Wren Okafor")
    expect(gm(group.row("Wren"))).not_to_have_css("background-color", standing)
    expect(wren.find("Roll", "#waiting")).to_be_in_viewport()
    with wren.within(1, "open Last Breath"):
        wren.press("Roll", "#waiting")
    expect(wren("#drawer-title")).to_have_text("Last Breath")
    group.dice.load(5, 5)
    wren.press("Roll")
    wren.press("Done")


MOMENTS = (
    start_of_session,
    a_vampire_walks_in,
    the_psychic_hurls_a_chair,
    a_shotgun_volley,
    my_talent_applies,
    real_dice,
    claws_fire_and_feeding,
    dazed_and_down,
)
