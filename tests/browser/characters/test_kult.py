"""A KULT evening, from the player's link to an advancement."""

import pytest
from playwright.sync_api import expect

from campaigns.changes.perform import perform
from campaigns.people.actions import AddPerson
from tests.rules.kult.agent import AGENT
from tests.support import cast


@pytest.fixture
def gm(db):
    return cast.gm("kult", "The Ward")


def settled(page):
    expect(page.locator("body[data-busy]")).to_have_count(0)


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name).first.click()
    settled(page)


def onward(page, step):
    settled(page)
    page.get_by_role("link", name=f"Next: {step}").click()


def throw(page, *faces):
    if "My own dice" in page.locator("#own-dice").inner_text():
        press(page, "My own dice")
    for die, face in enumerate(faces):
        page.locator("fieldset.faces").nth(die).locator(".face").nth(face - 1).click()
        settled(page)
    expect(page.locator("#tray-result")).to_be_visible()
    return expect(page.locator("#tray-result .total b"))


def build(page):
    page.click("#playbook-detective")
    onward(page, "Attributes")
    press(page, "Fortitude", "#passive")
    press(page, "Willpower", "#passive")
    expect(page.locator("[data-swap=fortitude] b")).to_have_text("+1")
    onward(page, "Name and look")
    page.fill("#field-name", "Marta")
    page.click("#list-eyes summary")
    press(page, "Skeptical")
    expect(page.locator("#field-eyes")).to_have_value("Skeptical")
    onward(page, "Traits")
    press(page, "Add an advantage")
    page.fill("#trait-name", "Cold Files")
    page.select_option("#field-attribute", "reason")
    page.get_by_label("option 1").fill("Recall a name")
    press(page, "Add it")
    press(page, "Add a disadvantage")
    page.fill("#trait-name", "Night Calls")
    press(page, "Add it")
    onward(page, "Secret and relations")
    press(page, "Add a Dark Secret")
    page.locator("#drawer").get_by_label("Name").fill("Guilty of Crime")
    press(page, "Save", "#drawer")
    press(page, "Add a relation")
    page.get_by_label("Who").fill("Jonas")
    page.locator(".chip", has_text="Vital").click()
    press(page, "Save", "#drawer")
    onward(page, "Review")
    press(page, "Play now", ".step-actions")
    expect(page.locator("#who h1")).to_have_text("Marta")


def arm_an_npc(table):
    press(table, "Generator")
    press(table, "Keep as NPC")
    press(table, "Start a fight")
    table.click("#foes summary")
    press(table, "Stat block", "#foes")
    press(table, "2", "#area-1")
    table.get_by_label("Strike to stun").check()
    expect(table.locator("#area-1")).to_contain_text("Moves: 1 of 2")
    for field, value in (("#foe-hp-max", "5"), ("#foe-damage", "3")):
        table.fill(field, value)
        table.press(field, "Tab")
    table.fill("#foe-harm-moves", "Laughs\nFolds up")
    expect(table.locator("#foes")).to_contain_text("Folds up")
    press(table, "Close", "#drawer")


def test_an_evening(gm, campaign, phone, desktop):
    table, page = desktop(gm, campaign.url), phone(path=f"/join/{campaign.join_code}")
    press(page, "Make a character")
    page.get_by_role("link", name="Build from scratch").click()
    build(page)
    table.locator("#party .member-name", has_text="Marta").click()
    expect(table.locator("#drawer")).to_contain_text("Guilty of Crime")
    press(table, "Close", "#drawer")
    table.get_by_role("link", name="Start session").click()
    press(table, "Start the session")
    table.goto(campaign.url)
    arm_an_npc(table)

    press(table, "Endure Injury", "#foes")
    press(table, "Marta", "#drawer")
    expect(page.locator("#waiting")).to_contain_text("3 Harm is coming")
    page.click("#unfold")
    press(page, "Endure Injury", "#waiting")
    page.get_by_text("How much Harm?").click()
    press(page, "A light firearm")
    throw(page, 5, 6).to_have_text("10")  # Fortitude +1, Harm 2
    page.get_by_label("Take a Serious Wound").check()
    press(page, "Done")
    expect(table.locator("#party")).to_contain_text("1 Serious")
    expect(page.locator("#waiting")).not_to_contain_text("Harm is coming")

    press(page, "Engage in Combat", "#stats")
    throw(page, 9, 8).to_have_text("16")
    press(page, "Deal 1 Harm")
    press(table, "Deal 1 to")
    press(table, "Wounds 5 of 5", "#drawer")
    expect(table.locator("#foes .foe-hp b")).to_have_text("4")

    page.click("#wounds")
    press(page, "Stabilize")
    press(page, "Close", "#drawer")
    press(page, "Keep it Together", "#stats")
    throw(page, 2, 2).to_have_text("6")
    page.get_by_label("Life-changing trauma").check()
    press(page, "Done")
    expect(table.locator("#party")).to_contain_text("Distressed")
    press(page, "Roll", "#disadvantages")
    throw(page, 5, 6).to_have_text("9")
    expect(page.locator("#tray-result")).to_contain_text("Serious stress")
    press(page, "Done")
    expect(table.locator("#party .tone-secret")).to_have_text("Spend one Night Calls: You hold 3")

    page.click("[data-show-tab=story]")
    press(page, "Comfort +2")
    expect(page.locator("#stability .vital-value")).to_have_text("8 / 10")
    for hook in ("Call home", "Read the ledger"):
        press(page, "Add a hook")
        page.get_by_label("What should you do").fill(hook)
        press(page, "Save", "#drawer")
        press(page, f"+1 XP: {hook}")
    table.goto(f"{campaign.url}end-session")
    for question in ("Truth", "characters better", "push ourselves"):
        table.get_by_label(question).check()
    press(table, "End the session")

    page.click("[data-show-tab=play]")
    page.click("#unfold")
    page.get_by_role("link", name="Advance").click()
    press(page, "Soul to −1", "#option-active")
    expect(page.locator("#stat-soul b")).to_have_text("−1")
    expect(page.locator("#xp .vital-value")).to_have_text("0 / 5")


def test_a_fight_with_several_hits_waiting(gm, owner, campaign, phone, desktop):
    marta = cast.make(owner, name="Marta", **AGENT)
    moves = dict.fromkeys(("kult/combat/counter", "kult/combat/stun", "kult/combat/cover", "kult/magic/ward"), True)
    block = {"ratings": {"Combat": 5, "Magic": 1}, "moves": moves}
    perform(gm, AddPerson(name="Orderly", hp={"value": 5, "max": 5}, damage="4", in_scene=True, block=block))
    table, page = desktop(gm, campaign.url), phone(owner, f"/ch/{marta}/")
    table.click("#foes summary")
    for move in ("Endure Injury", "Avoid Harm at −2", "+1 Armor"):
        press(table, move, "#foes")
        press(table, "Marta", "#drawer")
    press(table, "+2 Armor", "#foes")
    expect(table.locator("#foes")).to_contain_text("Cover: +2 Armor")
    expect(page.locator("#waiting")).to_contain_text("Aura: +1 Armor")
    expect(page.locator("#waiting article")).to_have_count(2)

    page.click("#unfold")
    press(page, "Avoid Harm at −2", "#waiting")
    throw(page, 6, 7).to_have_text("11")
    page.get_by_label("Part of the Harm").check()
    expect(page.locator("#tray-done")).to_contain_text("2 Harm still waits")
    press(page, "Go on to the next roll")
    throw(page, 8, 7).to_have_text("15")  # Fortitude +1, the aura +1, Harm 2
    press(page, "Done")
    expect(table.locator("#party")).to_contain_text("Faces 4 Harm")

    press(page, "Endure Injury", "#waiting")
    throw(page, 3, 3).to_have_text("4")
    expect(page.get_by_label("You die")).to_have_count(0)
    press(page, "Done")
    expect(table.locator("#party")).to_contain_text("Knocked out")
    press(page, "Come to")
    press(table, "End Cover", "#foes")
    expect(table.locator("#foes")).not_to_contain_text("Cover:")
    expect(table.locator("#party")).not_to_contain_text("Knocked out")


def test_the_second_to_save_a_dark_secret_loses_neither_text(gm, owner, desktop):
    marta = cast.make(owner, name="Marta", archetype="agent")
    cast.act(owner, marta, "dark_secret", name="Guilt", text="As it began")
    first, second = (desktop(seat, f"/ch/{marta}/") for seat in (gm, owner))
    for page, words in ((first, "The GM's"), (second, "The player's")):
        press(page, "Guilt", "main")
        page.get_by_label("What happened").fill(words)
    for page in (first, second):
        press(page, "Save", "#drawer")
    for side, words in (("Yours", "The player's"), ("Theirs", "The GM's")):
        expect(second.get_by_role("group", name=side)).to_contain_text(words)
    press(second, "Keep both", "#drawer")
    expect(second.locator("#drawer")).to_be_hidden()
    assert [one.text for one in cast.sheet_of(owner, marta).state.secrets.values()] == ["The GM's / The player's"]
