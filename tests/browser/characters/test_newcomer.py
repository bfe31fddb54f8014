"""Moment 26: someone who has never played opens the link, and learns by playing."""

import re

from playwright.sync_api import expect

from campaigns.models import Seat
from table.demo.script import start_demo
from tests.browser.evenings.screens import Screen
from tests.browser.idle import caught_up
from tests.characters.concepts.test_concept_pages import choose


def in_view(screen, name, role="button"):
    expect(screen.find(name, role=role).first).to_be_in_viewport(ratio=1)


def test_five_taps_from_the_link_to_a_first_roll(phone, desktop, dice):
    gm = start_demo("umf")
    table = desktop(gm, gm.campaign.url)
    page = phone(path=f"/join/{gm.campaign.join_code}", viewport={"width": 360, "height": 640})
    nia = Screen(page, "Newcomer", [])
    nia.sees("main", "Chicago After Dark", "the dead are getting restless", "Hero North")
    dice.load(4, 2)
    with nia.within(5, "a first roll"):
        in_view(nia, "Make a character")
        nia.go("Make a character", role="button")
        in_view(nia, "Vampire", "link")
        nia.go("Vampire", role="link")
        nia.sees("#primer", "Say what you do")
        primer, buttons = (nia(part).bounding_box() for part in ("#primer", ".ready-foot"))
        assert primer["y"] + primer["height"] <= buttons["y"]
        name = page.get_by_label("Your character’s name").input_value()
        in_view(nia, "Play now")
        nia.go("Play now", role="button")
        nia.touch(nia("#stat-dex"))
        nia.press("Roll")
    assert nia.ledger == [("Newcomer: a first roll", 5, 5)]
    nia.sees("#tray-result .sum", "8")
    expect(table.locator("#log")).to_contain_text(name)
    assert Seat.objects.filter(campaign=gm.campaign, name=name, named=False).exists()


def test_two_people_tap_one_ready_character_and_the_second_makes_their_own(phone):
    gm = start_demo("umf")
    first, second = (Screen(phone(path=f"/join/{gm.campaign.join_code}"), who, []) for who in ("Nia", "Vik"))
    for player in (first, second):
        player.go("Take a ready character")
    for player in (first, second):
        player.go("Play Roxie Marsh", role="button")
    first.sees("main", "Roxie Marsh")
    second.sees("main", "no longer free", "Kit Tanaka")
    second.lacks("main", "Roxie")

    second.go("Make a character", role="button")
    second.touch(second("#more-concepts summary"))
    second.go("Dragon", role="link")
    box = second.page.get_by_label("Your character’s name")
    offered = box.input_value()
    second.press("Another name")
    expect(box).not_to_have_value(offered)
    name = box.input_value()
    for button, title in (("Next card", "How a roll works"), ("Next card", "Your extra die"), ("Previous", "How a")):
        second.press(button)
        expect(second("#primer").get_by_role("heading")).to_contain_text(title)
    second.go("Change things", role="button")
    second.sees("#summary", name)
    second.page.goto(second.page.url.replace("playbook", "ties"))
    second.press("I am the last one")
    expect(second("#ties-dread textarea")).to_have_value("I am the last one")
    second.press("Georgia")
    second.sees("#ties-entanglement", "Georgia")

    first.write("Your own name", "Nia", "Enter")
    expect(first("#own-name")).to_have_count(0)
    assert Seat.objects.filter(campaign=gm.campaign, name="Nia", named=True).exists()


SPY = """
window.felt = [];
navigator.vibrate = () => felt.push("buzz");
const [animate, start] = [Element.prototype.animate, OscillatorNode.prototype.start];
Element.prototype.animate = function (...given) {
  const total = document.querySelector("#tray-result .total b")?.textContent;
  // A pressed control's dimming is an animation too, and turns nothing.
  if (given[0][0]?.rotate) felt.push(`tumble beside ${total}`);
  return animate.apply(this, given);
};
OscillatorNode.prototype.start = function (...given) {
  felt.push("knock");
  return start.apply(this, given);
};
"""


def felt(page):
    return set(page.evaluate("felt.splice(0)"))


def test_from_an_intent_to_a_word_to_dice_that_tumble_once(phone, gm, owner, owner_client, dice, elsewhere):
    home = choose(owner_client, gm.campaign)["HX-Redirect"]
    page = phone(owner, reduced_motion="no-preference")
    page.add_init_script(SPY)
    page.goto(home)
    roxie = Screen(page, "Roxie", [])
    roxie.go("What are you trying to do?")
    roxie.touch(roxie("summary").filter(has_text="Protect"))
    hold, card = roxie(".intent [open] .term").first, page.get_by_role("dialog", name="Hold")
    hold.press("Enter")
    expect(card).to_have_accessible_description(re.compile("^Points that a move gives you"))
    expect(card).to_be_in_viewport(ratio=1)
    # Somebody else's change redraws the list, and the card stays.
    elsewhere(gm, "choose_colour", character=home.split("/")[2], colour="rose")
    caught_up(page)
    expect(card).to_be_visible()
    page.keyboard.press("Escape")
    expect(hold).to_be_focused()

    dice.load(4, 3)
    roxie.press("Sneak or dodge: Roll DEX +1")
    roxie.press("DEX", role="link")
    page.get_by_role("dialog", name="DEX").get_by_role("button", name="Close").click()
    roxie.press("Roll")
    assert felt(page) == {"tumble beside 8"}
    roxie.choose("Strong die")
    roxie.press("Done")
    assert felt(page) == set()

    roxie.tab("Table")
    for option in ("Dice sound", "Dice vibration"):
        roxie.press(option)
        expect(roxie.find(option).first).to_have_attribute("aria-pressed", "true")
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{home}intents")
    roxie.press("Fight: Roll STR +2")
    roxie.press("Roll")
    assert felt(page) == {"knock", "buzz"}

    # Pause is one tap even from under a word's card.
    roxie.press("STR", role="link")
    pause = roxie("#drawer [data-presses-x-card]").bounding_box()
    page.touchscreen.tap(pause["x"] + pause["width"] / 2, pause["y"] + 4)
    expect(page.get_by_role("dialog").filter(has_text=re.compile("paused", re.I))).to_be_visible()
