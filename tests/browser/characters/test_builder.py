"""Making a character and levelling it on a phone, within a budget of taps."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from campaigns.models import Subject, Thread
from characters.queries import member, party
from tests.characters.builder.conftest import make
from tests.support.cast import act, sheet_of


@contextmanager
def within(page, taps):
    before = page.taps
    yield
    settled(page)
    assert page.taps - before <= taps


def settled(page):
    page.wait_for_load_state()
    expect(page.locator("body[data-busy]")).to_have_count(0)


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.tap()


def write(page, label, text):
    box = page.get_by_label(label, exact=True)
    box.tap()
    box.fill(text)
    return box


def go_on(page):
    here = page.url
    tap(page, "Next:", "link")
    page.wait_for_url(lambda url: url != here)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_playable_sheet_in_35_taps(phone, owner, campaign):
    page = phone(owner, f"{campaign.url}new", viewport={"width": 360, "height": 640})
    with within(page, 35):
        tap(page, "Build from scratch", "link")
        tap(page, "Dedicated")
        tap(page, "Law Enforcement")
        go_on(page)
        expect(page.locator("#vitals")).to_contain_text("HP 23")
        tap(page, "CON")
        tap(page, "CHA")
        expect(page.locator("#vitals")).to_contain_text("HP 16")
        go_on(page)
        tap(page, "Haunted")
        write(page, "Name", "Hero North")
        write(page, "Body: write your own", "Petite")
        go_on(page)
        for name in ("Field kit", "Shotgun", "Finder"):
            tap(page, name)
        go_on(page)
        tap(page, "Mortal")
        write(page, "A talent, for level 1", "Risky parkour")
        go_on(page)
        tap(page, "Take as pick 1: Expert Witness")
        # Scrolled to the same spot within half a second, the next button would get the second half of a double tap.
        page.wait_for_timeout(600)
        tap(page, "Take as pick 2: Fortune Cookie")
        page.locator("#drawer button.choice").first.tap()
        expect(page.locator("#drawer")).to_be_hidden()
        go_on(page)
        write(page, "Your dread", "I will be too late")
        go_on(page)
        tap(page, "Play now")
        page.wait_for_url("**/ch/*/")
    (hero,) = party(owner)
    assert (hero.name, hero.state.ready, hero.sheet.look) == ("Hero North", True, "Haunted eyes, petite")
    assert (hero.sheet.load, [line.text for _, line in hero.sheet.talents]) == (5, ["Risky parkour"])
    assert {gap.code for gap in hero.sheet.gaps()} == {"moves"}
    assert Thread.objects.get(kind="dread").text == "I will be too late"


def test_a_write_in_and_an_option_replace_each_other(phone, owner):
    hero = make(owner)
    page = phone(owner, f"/ch/{hero}/build/moves?q=second+sight")
    tap(page, "Take as pick 1: Second Sight")
    sense, specialty = page.locator("#ask-choices-sense"), page.locator("#ask-choices-specialty")
    sense.get_by_role("textbox").fill("A taste of copper")
    sense.get_by_role("radio").first.tap()
    specialty.get_by_role("radio").first.tap()
    settled(page)
    specialty.get_by_role("textbox").fill("Liars")
    specialty.get_by_role("textbox").press("Enter")
    expect(page.locator("#drawer")).to_be_hidden()
    sheet = sheet_of(owner, hero)
    move = sheet.rules.moves["umf/psychic/second-sight"]
    assert [sheet.chosen(move, one.id) for one in move.choices] == [[move.choices[0].options[0].id], ["Liars"]]


def test_level_6_with_its_extra_choice_takes_six_taps_and_can_all_be_undone(phone, owner):
    vampire = ("Vampiric Advantages", {"bloodline": "fast"})
    dallas = make(owner, "Expert Witness", vampire, ready=True, background="law-enforcement", edge="damage")
    act(owner, dallas, "numbers", level=5)
    act(owner, dallas, "xp", amount=14)
    stored = member(owner, dallas).row.state
    page = phone(owner, f"/ch/{dallas}/")
    with within(page, 6):
        tap(page, "Level up")
        tap(page, "Level up", "link")
        expect(page.locator("#shelves h2").first).to_have_text("Your next move must be your Bloodline move")
        tap(page, ": Celerity", "link")
        tap(page, "CON", "radio")
        expect(page.locator("#before-and-after")).to_contain_text("18 / 18")
        tap(page, "+1 damage", "radio")
        expect(page.locator("#before-and-after")).to_contain_text("+2")
        tap(page, "Reach level 6")
        page.wait_for_url("**/ch/*/")
    sheet = sheet_of(owner, dallas)
    assert (sheet.state.level, sheet.state.xp, sheet.hp, sheet.open_edges) == (6, 2, 18, [])
    assert not sheet.moves["umf/vampire/celerity"].pending
    page.locator("#undo-bar").get_by_role("button", name="Undo").tap()
    expect(page.locator("#unfold")).to_contain_text("Level up")
    assert member(owner, dallas).row.state == stored


def test_a_character_made_alone_joins_from_the_player_link(phone, campaign):
    page = phone(None, "/")
    tap(page, "Make a character on my own")
    tap(page, "Hacker", "link")
    tap(page, "Change things")
    page.wait_for_url("**/build/playbook")
    page.goto(f"/join/{campaign.join_code}")
    tap(page, "Bring them along")
    page.wait_for_url("**/ch/*/**")
    assert Subject.objects.get(kind="character").campaign == campaign


def test_on_a_desktop_the_toast_covers_none_of_the_side_column(desktop, owner):
    hero = make(owner, "Expert Witness")
    for path, name in (("build/moves", "Next:"), ("", "Add the thread")):
        page = desktop(owner, f"/ch/{hero}/{path}", viewport={"width": 1280, "height": 640})
        bar, last = page.locator("#undo-bar").bounding_box(), page.locator(".side-foot :is(a, button)").last
        expect(last).to_have_accessible_name(re.compile(name))
        assert bar["x"] + bar["width"] <= page.locator(".side").bounding_box()["x"]
