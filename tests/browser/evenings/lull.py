"""Moments 17 to 21: slips and a lost signal, the GM's next move, and the end of the second evening."""

import re

from playwright.sync_api import expect

from tests.browser.evenings.fight import NEWEST

SLEEP = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def hit(gm, name, amount):
    gm.press("Attack")
    gm.page.get_by_label("Rolled it yourself?").fill(str(amount))
    gm.press(name)


def a_wrong_tap(group):
    hero, gm = group.psychic, group.gm
    hero.press("Lose 1 HP")
    hero.hp_is("16 / 17")
    with hero.within(1, "undo"):
        hero.press("Undo", "#undo-bar")
    hero.hp_is("17 / 17")

    group.dice.load(1, 1)
    hero.touch(hero("#stat-str"))
    hero("#go").dblclick()
    hero.sees("#tray-done", "Marked XP, now 3")
    hero.press("Done")
    hit(gm, "Hero North", 5)
    hero.hp_is("12 / 17")
    hero.press("Lose 1 HP")
    with hero.within(3, "undo an older change"):
        hero.tab("Table")
        hero.press("Undo: Hero North rolled Defy Danger: 1", "#log")
        hero.tab("Play")
    hero.xp_is(2)
    hero.hp_is("11 / 17")
    expect(gm("#log > .is-undone").filter(has_text="Defy Danger")).to_have_count(1)


def the_signal_drops(group):
    hero, gm = group.psychic, group.gm
    hero.tab("Me")
    hero.page.evaluate("scrollTo(0, 120)")
    with hero.within(0, "wake"):
        hero.page.evaluate(SLEEP, True)
        hit(gm, "Hero North", 1)
        gm.sees(group.row("Hero"), "10/17")
        hero.hp_is("11 / 17")
        hero.page.evaluate(SLEEP, False)
        hero.hp_is("10 / 17")
    assert hero.page.evaluate("[document.body.dataset.tab, scrollY]") == ["story", 120]

    hero.page.context.set_offline(True)
    hero.sees("#offline", "Offline")
    hero.find("Lose 1 HP").click()
    hero.sees("#unsent", "1 change waiting")
    hero.hp_is("9 / 17")
    hit(gm, "Hero North", 2)
    with hero.within(0, "the signal returns"):
        hero.page.context.set_offline(False)
        hero.hp_is("7 / 17")
    expect(hero("#offline")).to_be_hidden()
    hero.page.reload()
    expect(hero(".holds")).to_contain_text("Poltergeist 2")
    expect(hero("#wishes")).to_be_visible()


def the_gm_needs_a_move(group):
    gm, hero = group.gm, group.psychic
    hero.tab("Table")
    hero.write("Add a thread", "A brass key", "Enter")
    hero.tab("Play")
    gm.sees("#tonight-threads", "A brass key")
    with gm.within(0, "look"):
        for name in ("Spend one Trouble", "Advance", "Use: ", "GM moves"):
            expect(gm.find(name).first).to_be_in_viewport(ratio=1)
        assert gm.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    for task in ("Use: A brass key", "Use up: ", "Use: ", "Advance", "Spend one Trouble"):
        with gm.within(1, task):
            gm.press(task)
    expect(gm.find("Danger: 1 of", role="img")).to_be_visible()
    group.oracle.sees(".holds", "GM holds 2")
    gm.press("All", "#tonight-threads")
    gm.sees("#threads", "Last used in this session")
    gm.press("Restore: ")
    gm.close()

    gm.sees("#todos", "Dallas Voss", "talent")
    gm.write("The talent, in a few words", "Talks past any doorman", "Enter")
    expect(group.vampire("#details")).to_contain_text("Talks past any doorman")


def end_of_session(group):
    gm, hero = group.gm, group.psychic
    with gm.within(5, "end"):
        gm.menu("Session 1")
        gm.go("End session")
        gm.press("Yes to every one")
    hero.xp_is(5)
    with group.vampire.within(2, "the personal question"):
        group.vampire.unfold()
        group.vampire.press("Yes, mark XP")
    hero.unfold()
    hero.go("Desires and entanglements")
    expect(hero.page.get_by_label("Desire", exact=True)).to_be_editable()
    hero.find("Yes, mark XP").dblclick()
    gm.sees("#closing", "Session 1 has ended", "Hero North, 6 XP", "2 Poltergeist", "Question still open")
    hero.go("Back to the sheet")
    group.tough.unfold()
    group.tough.press("Not this time")
    gm.sees("#closing", "Dallas Voss, 4 XP", "Joe Kessler, 3 XP")
    gm.go("To the table")


def the_gm_preps_on_the_train(group):
    gm = group.phone("GM's phone", 390, 844)
    gm.page.goto(group.recovery)
    gm.go("Take my seat", role="button")
    with gm.within(1, "the recap"):
        gm.go("Journal")
    gm.sees("main", "Revealed: Elliot", "A brass key", "The Revelation")
    gm.lacks("#session", "Defy Danger")
    with gm.within(2, "edit"):
        gm.press("Write it up")
        gm.page.keyboard.type("Ask [[Elliot]] about the box.")
        gm.press("Done")
    expect(gm("#session .prose a")).to_have_text("Elliot")
    gm.press("Copy recap")
    recap = gm.copied()
    assert "Elliot" in recap and not re.search("the box|Revelation|dies", recap)
    gm.page.close()
    expect(group.oracle(NEWEST)).not_to_contain_text("the box")


MOMENTS = (a_wrong_tap, the_signal_drops, the_gm_needs_a_move, end_of_session, the_gm_preps_on_the_train)
