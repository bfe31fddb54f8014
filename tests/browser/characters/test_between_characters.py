"""On two phones: changing a friend's result, shielding them, and paying what is owed."""

from playwright.sync_api import expect

from tests.support.cast import act, make, sheet_of


def test_a_friend_mends_a_miss_from_the_log_and_takes_it_back(phone, owner, teammate):
    hero, lucky = make(owner), make(teammate, "Lucky", "Thief of Fate", "Share the Luck", name="Wren")
    act(teammate, lucky, "hold", id="fate", amount=2)
    act(owner, hero, "roll", move="Spout Lore", faces=[1, 1])
    roller, friend = phone(owner, f"/ch/{hero}/"), phone(teammate, f"{teammate.campaign.url}log")
    expect(roller.locator("#xp")).to_contain_text("1 /")
    friend.get_by_role("button", name="Spout Lore").click()
    expect(friend.get_by_role("button", name="Turn their miss")).to_be_visible()
    friend.get_by_role("button", name="Turn their miss").click()
    friend.get_by_label("Which debility?").select_option("dazed")
    friend.get_by_role("button", name="Do it").click()
    expect(roller.locator("#xp")).to_contain_text("0 /")
    expect(friend.get_by_text("Wren's Share the Luck changed the result").first).to_be_visible()
    friend.get_by_role("button", name="Spout Lore").click()
    friend.get_by_role("button", name="Take back").click()
    expect(roller.locator("#xp")).to_contain_text("1 /")
    assert sheet_of(teammate, lucky).state.debilities == {}


def test_a_defenders_halving_and_cover_meet_the_hit(phone, owner, teammate):
    hero, guard = make(owner), make(teammate, name="Wren")
    act(teammate, guard, "hold", id="defend", amount=1)
    charge, defender = phone(owner, f"/ch/{hero}/"), phone(teammate, f"/ch/{guard}/")
    defender.locator(".hold", has_text="Defend").click()
    defender.get_by_role("button", name="effect in half").click()
    defender.get_by_label("Who?").select_option(hero)
    defender.get_by_role("button", name="Do it").click()
    expect(charge.locator(".hold", has_text="Next hit halved")).to_be_visible()
    charge.locator("#hp").click()
    expect(charge.get_by_role("group", name="Cover")).to_be_visible()
    expect(charge.get_by_role("group", name="Piercing")).to_be_hidden()
    charge.locator(".chip", has_text="Major").click()
    expect(charge.get_by_role("group", name="Piercing")).to_be_visible()
    charge.get_by_role("button", name="Take 8 damage").click()
    expect(charge.locator("#hp")).to_contain_text("14 /")


def test_an_unanswered_debility_waits_on_the_sheet(phone, dice, owner):
    hero = make(owner, "Lucky")
    page = phone(owner, f"/ch/{hero}/")
    dice.load(1, 1)
    page.get_by_role("button", name="Defy Danger").first.click()
    page.locator("#go").click()
    page.locator(".toggle", has_text="Luck saves you").click()
    expect(page.locator("#tray-done")).to_contain_text("Still to settle")
    page.get_by_role("button", name="Done").click()
    page.click("#unfold")
    page.get_by_role("button", name="Settle it").click()
    page.get_by_label("Which debility?").select_option("dazed")
    page.get_by_role("button", name="Do it").click()
    expect(page.get_by_role("button", name="Settle it")).to_be_hidden()
    assert sheet_of(owner, hero).state.debilities == {"dazed": True}
