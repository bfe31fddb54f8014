"""Two people, and a drawer that one of them has left open."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry, Profile
from tests.browser.idle import caught_up, idle
from tests.browser.net import lines
from tests.campaigns.people.verbs import add
from tests.support import cast
from tests.support.cast import act, do, hero_north, make, sheet_of


def go_deaf(page):
    """From now on the page hears of no change, until it next sends one of its own."""
    lines.only_notices(page).route("**/refresh", lambda route: route.abort())


def open_roll(page, name):
    caught_up(page).get_by_role("button", name=name, exact=True).click()
    return page.locator("#drawer")


@pytest.fixture
def log(campaign):
    return f"{campaign.url}log"


@pytest.mark.parametrize("hears", [True, False])
def test_a_friends_assist_shows_in_the_tray_and_outlasts_a_pick(phone, dice, owner, teammate, log, hears):
    hero = make(owner, scores={**cast.HERO_SCORES, "dex": 10})
    make(teammate, name="Wren", playbook="fast")
    rolled = act(owner, hero, "roll", move="Volley", faces=[5, 2])
    roller, friend = phone(owner, log), phone(teammate, log)
    tray = open_roll(roller, "Volley")
    expect(tray.locator(".total b")).to_have_text("7")
    tray.get_by_text("Modifiers").click()
    if not hears:
        go_deaf(roller)
    dice.load(6)
    open_roll(friend, "Volley").get_by_role("button", name="Assist with").click()
    idle(friend)
    if hears:
        expect(tray.locator(".total b")).to_have_text("11")
        tray.locator(".toggle", has_text="Wren").wait_for()
        tray.get_by_label("Plus or minus").fill("1")
        tray.get_by_label("Plus or minus").blur()
    else:
        tray.locator(".choice").first.click()
    expect(tray.locator(".total b")).to_have_text("12" if hears else "11")
    assert Entry.objects.get(pk=rolled.id).data["tray"]["dice"][2]["label"] == "Wren's Fast die"


@pytest.fixture
def kult(kult_gm):
    player = cast.owner(kult_gm.campaign)
    return player, make(player, archetype="detective", attributes={"fortitude": 0})


def test_the_gms_pick_outlasts_the_players_modifier(phone, desktop, kult_gm, kult):
    player, hero = kult
    act(player, hero, "roll", move="Endure Injury", faces=[6, 6])
    mine, gms = phone(player, f"{kult_gm.campaign.url}log"), desktop(kult_gm, f"{kult_gm.campaign.url}log")
    tray = open_roll(mine, "Endure Injury")
    go_deaf(mine)
    open_roll(gms, "Endure Injury").locator(".choice", has_text="Serious Wound").click()
    idle(gms)
    tray.get_by_text("Modifiers").click()
    tray.get_by_label("Plus or minus").fill("1")
    tray.get_by_label("Plus or minus").blur()
    expect(tray.get_by_role("radio", name="Serious Wound")).to_be_checked()
    expect(gms.locator("#drawer .total b")).to_have_text("13")
    assert len(sheet_of(player, hero).state.wounds) == 1


@pytest.mark.parametrize("hears", [True, False])
def test_tapping_5_on_the_stability_track_gives_5(phone, kult_gm, kult, hears):
    player, hero = kult
    act(player, hero, "set_stability", value=3)
    mine, gms = (caught_up(phone(seat, f"/ch/{hero}/")) for seat in (player, kult_gm))
    for page in (mine, gms):
        page.locator("#stability").click()
    expect(mine.locator("#drawer [aria-pressed=true]")).to_contain_text("3")
    if not hears:
        go_deaf(mine)
    gms.locator("#drawer").get_by_role("button", name="6").click()
    idle(gms)
    expect(mine.locator("#drawer [aria-pressed=true]")).to_contain_text("6" if hears else "3")
    mine.locator("#drawer").get_by_role("button", name="5").click()
    expect(gms.locator("#drawer [aria-pressed=true]")).to_contain_text("5")


def test_an_unrolled_tray_keeps_its_switches_and_gains_new_ones(phone, gm, owner):
    hero = hero_north(owner)
    mine, gms = (caught_up(phone(seat, f"/ch/{hero}/")) for seat in (owner, gm))
    mine.get_by_role("button", name="Defy Danger").first.click()
    mine.locator(".toggle", has_text="Wise die").click()
    expect(mine.locator("#drawer .sum")).to_contain_text("3d6")
    gms.locator("[hx-get$='open/bonuses']:visible").first.click()
    gms.get_by_role("button", name="Forward: one more").click()
    expect(mine.locator(".toggle", has_text="+1 forward")).to_be_visible()
    expect(mine.locator("#drawer .sum")).to_contain_text("3d6")


def test_a_redraw_leaves_typing_cursor_and_scroll_alone_and_save_sends_only_that(desktop, gm, owner):
    hero = make(owner)
    act(owner, hero, "write_gear", name="Lantern", max_uses=3, weight=1)
    short = {"viewport": {"width": 1440, "height": 500}}
    mine, gms = (caught_up(desktop(seat, f"/ch/{hero}/", **short)) for seat in (owner, gm))
    for page in (mine, gms):
        page.locator("button.item-text", has_text="Lantern").click()
    box = mine.get_by_label("Description")
    box.fill("It smells of oil")
    box.evaluate("box => box.setSelectionRange(3, 9)")
    top = box.bounding_box()["y"]
    assert mine.locator("#drawer").evaluate("drawer => drawer.scrollTop") > 0
    gms.get_by_label("Weight").fill("4")
    gms.get_by_label("Name").fill("Brass lantern")
    gms.get_by_role("button", name="Save").click()
    expect(mine.get_by_label("Weight")).to_have_value("4")
    expect(mine.locator("#drawer-title")).to_have_text("Brass lantern")
    expect(box).to_be_focused()
    assert box.evaluate("box => [box.value, box.selectionStart, box.selectionEnd]") == ["It smells of oil", 3, 9]
    assert box.bounding_box()["y"] == pytest.approx(top, abs=1)
    with mine.expect_request(lambda request: request.method == "POST") as sent:
        mine.get_by_role("button", name="Save").click()
    assert {"weight", "tags", "max_uses"}.isdisjoint(parse_qs(sent.value.post_data, keep_blank_values=True))
    idle(mine)
    gear = next(gear for gear in sheet_of(owner, hero).state.gear.values() if gear.max_uses == 3)
    assert (gear.name, gear.weight, gear.text) == ("Brass lantern", 4, "It smells of oil")


def test_numbers_saved_late_leave_the_harm_that_came_between(desktop, elsewhere, gm):
    anna = add(gm, "Anna", hp={"max": 12})
    page = caught_up(desktop(gm, f"/people/{anna.id}?edit=all"))
    lines.cut(page)
    page.get_by_label("Armor").fill("2")
    page.get_by_role("button", name="Save the numbers").click()
    elsewhere(gm, "harm_person", subject=anna.id, amount=5)
    lines.mend(page)
    idle(page)
    assert Profile.objects.values_list("hp", "hp_max", "armor").get() == (7, 12, 2)


def test_a_search_finds_what_is_added_while_it_is_open(desktop, elsewhere, gm, log):
    page = caught_up(desktop(gm, log))
    page.keyboard.press("/")
    page.get_by_role("searchbox").fill("Zebulon")
    idle(page)
    elsewhere(gm, "add_person", name="Zebulon Pike")
    expect(page.locator("#search-hits")).to_contain_text("Zebulon Pike")
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_a_rolled_table_and_a_new_key_stay_as_they_are(desktop, elsewhere, gm):
    page = caught_up(desktop(gm, f"{gm.campaign.url}generators"))
    page.locator("[hx-get*='open=1']").first.evaluate("button => button.click()")
    rolled = page.locator("#drawer .generated").inner_text()
    for number in range(3):
        elsewhere(gm, "add_thread", text=f"Thread {number}")
        assert caught_up(page).locator("#drawer .generated").inner_text() == rolled
    page.goto(f"{gm.campaign.url}seats")
    caught_up(page).locator("button[hx-post$='/keys']").first.evaluate("button => button.click()")
    link = page.locator("#drawer #private-link").input_value()
    elsewhere(gm, "add_thread", text="One more")
    expect(caught_up(page).locator("#drawer #private-link")).to_have_value(link)


def test_a_page_with_no_drawer_open_asks_for_nothing_more(desktop, elsewhere, gm, log):
    page = caught_up(desktop(gm, log))
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    asked = []
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    elsewhere(gm, "add_thread", text="The gold box")
    caught_up(page)
    assert asked == ["refresh"]


def test_a_drawer_whose_subject_is_deleted_says_so_and_keeps_the_typing(desktop, elsewhere, gm):
    thread = do(gm, "add_thread", text="The gold box").data["thread"]
    page = caught_up(desktop(gm, f"{gm.campaign.url}threads"))
    page.locator("[hx-get$='/edit']").first.evaluate("button => button.click()")
    page.locator("#thread-text").fill("The gold box is empty")
    elsewhere(gm, "delete_thread", thread=thread)
    expect(page.locator("#drawer")).to_contain_text("Someone has deleted or hidden this.")
    page.keyboard.type(" now")
    expect(page.locator("#drawer textarea")).to_have_value("The gold box is empty now")


def test_an_untouched_drawer_comes_back_with_its_subject(desktop, elsewhere, gm):
    thread = do(gm, "add_thread", text="The gold box").data["thread"]
    page = caught_up(desktop(gm, f"{gm.campaign.url}threads"))
    page.locator("[hx-get$='/edit']").first.evaluate("button => button.click()")
    expect(page.locator("#thread-text")).to_be_visible()
    elsewhere(gm, "delete_thread", thread=thread)
    expect(page.locator("#drawer-title")).to_have_text("No longer here")
    elsewhere(gm, "undo", entry=Entry.objects.latest("seq").id)
    expect(page.locator("#thread-text")).to_have_value("The gold box")
