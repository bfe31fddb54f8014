"""A Dungeon World evening on two phones, from the players' link to a level."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import audit
from tests.browser.characters.test_kult import onward, press, settled, throw
from tests.support import cast


@pytest.fixture
def gm(db):
    return cast.gm("dw", "The Drowned Bell")


def accessible(page):
    size = page.viewport_size
    assert audit.faults(page) == []
    page.set_viewport_size(size)


def tick(page, *labels):
    for label in labels:
        page.locator("#drawer label", has_text=label).first.click()
        settled(page)


def deal(page, sum_):
    """Deals a roll's damage, and returns the number that `sum_` finds in its terms."""
    settled(page)
    found = re.search(sum_, " ".join(page.locator("#drawer .btn-main").text_content().split()))
    press(page, "Deal ", "#drawer")
    return int(found[1])


def begin(page, playbook, race):
    press(page, "Make a character")
    page.get_by_role("link", name="Build from scratch").click()
    page.click(f"#playbook-{playbook}")
    press(page, race)


def finish(page, name, gear, bond_with=""):
    onward(page, "Stats")
    onward(page, "Name and look")
    press(page, name)
    press(page, "Wild hair")
    onward(page, "Alignment")
    press(page, "Good")
    onward(page, "Gear")
    for option in gear:
        page.click(f"#gear-{option}")
        expect(page.locator(f"#gear-{option}")).to_have_attribute("aria-pressed", "true")
    onward(page, "Moves")
    onward(page, "Bonds")
    if bond_with:
        press(page, bond_with, "main .field")
        expect(page.get_by_role("region", name="Bonds")).to_contain_text(f"{bond_with} is at the heart of it")
        accessible(page)
    onward(page, "Review")
    press(page, "Play now", ".step-actions")
    expect(page.locator("#who h1")).to_have_text(name)


def build_a_fighter(page):
    begin(page, "fighter", "Dwarf")
    press(page, "for Signature Weapon")
    tick(page, "axe", "Close", "Serrated", "Sharp", "ancient")
    press(page, "Save", "#drawer")
    finish(page, "Greta", ["scale-armor", "shield", "coins"])


def build_a_wizard(page):
    begin(page, "wizard", "Elf")
    press(page, "for Spellbook")
    tick(page, "Magic Missile", "Alarm", "Telepathy")
    press(page, "Save", "#drawer")
    finish(page, "Halwyr", ["leather-armor", "staff", "antitoxins"], bond_with="Greta")


def test_an_evening(gm, campaign, phone, desktop, elsewhere):
    table = desktop(gm, campaign.url)
    fighter, wizard = (phone(path=f"/join/{campaign.join_code}") for _ in range(2))
    build_a_fighter(fighter)
    build_a_wizard(wizard)
    expect(fighter.locator("#hp .vital-value")).to_have_text("25 / 25")
    expect(fighter.locator("#armor .vital-value")).to_have_text("3")
    elsewhere(gm, "start_session")
    elsewhere(gm, "add_foes", threat="dw/threats/mire-pike")

    press(fighter, "Hack and Slash", "#stats")
    throw(fighter, 3, 3).to_have_text("8")
    blow = deal(fighter, "d10 (\\d+) \\+ Signature axe 1") + 1
    press(table, f"Deal {blow} to")
    press(table, "16 of 16", "#drawer")
    expect(table.locator("#foes .foe-hp b")).to_have_text(str(16 - blow))  # A sharp axe goes through its 2 armor.
    fighter.click("#hp")
    press(fighter, "Take 15 damage")
    expect(fighter.locator("#hp .vital-value")).to_have_text("13 / 25")

    press(wizard, "Prepare spells", "#move-dw--wizard--prepare-spells .move-controls")
    wizard.select_option("#prepare-0", label="Magic Missile (1)")
    wizard.select_option("#prepare-1", label="Alarm (1)")
    accessible(wizard)
    press(wizard, "Prepare these")
    ready = wizard.locator("#move-dw--wizard--prepare-spells .hint", has_text="Ready to cast")
    expect(ready).to_contain_text("Magic Missile, Alarm")
    wizard.click("#move-dw--wizard--cast-a-spell .btn-roll")
    wizard.get_by_label("Which spell?").select_option(label="Magic Missile (level 1)")
    settled(wizard)
    throw(wizard, 2, 3).to_have_text("7")
    wizard.get_by_label("slips from your mind").check()
    assert 2 <= deal(wizard, r"Magic Missile (\d)") <= 8
    expect(ready).not_to_contain_text("Magic Missile")

    press(fighter, "Eat and sleep")
    expect(fighter.locator("#drawer")).to_contain_text("Dungeon rations")
    fighter.locator("#drawer .btn-primary").click()
    expect(fighter.locator("#hp .vital-value")).to_have_text("25 / 25")
    fighter.click("[data-show-tab=story]")
    press(fighter, "Coin", "#gear")
    fighter.get_by_label("Gain, or spend").fill("100")
    press(fighter, "Count it")
    press(fighter, "Close", "#drawer")
    expect(fighter.locator("#coin")).to_contain_text("122")

    table.goto(f"{campaign.url}end-session")
    for question in ("about the world", "worth naming", "treasure"):
        table.get_by_label(question).check()
    press(table, "End the session")
    wizard.click("#unfold")
    press(wizard, "Yes", "#waiting")
    press(wizard, "Resolve a bond", "#waiting")
    wizard.locator("#drawer .btn-primary").click()
    expect(wizard.locator("#xp .vital-value")).to_have_text("5 / 8")

    wizard.click("#xp")
    wizard.get_by_label("Several at once").fill("3")
    press(wizard, "Add XP")
    wizard.locator("#drawer").get_by_role("link", name="Level up").click()
    wizard.get_by_role("link", name="Take for level 2: Arcane Ward").click()
    press(wizard, "Reach level 2")
    expect(wizard.locator(".stats + .field-error")).to_have_text("Choose a score to raise.")
    wizard.locator("#level-choices label", has_text="CON").click()
    settled(wizard)
    press(wizard, "Reach level 2")
    expect(wizard.locator("#armor .vital-value")).to_have_text("3")  # Leather, and Alarm is still prepared.
    expect(wizard.locator("#hp .vital-value")).to_have_text("20 / 20")
