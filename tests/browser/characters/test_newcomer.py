"""Moment 26: someone who has never played opens the link."""

from playwright.sync_api import expect

from campaigns.models import Seat
from table.demo.script import start_demo
from tests.browser.evenings.screens import Screen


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
        in_view(nia, "Say what you do", "heading")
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
