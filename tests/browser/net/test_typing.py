"""Typing that was never sent with a button is not dropped."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Beat, Thread
from tests.browser.idle import caught_up, idle
from tests.browser.net import lines
from tests.support import cast, sheets
from tests.support.factories import BeatFactory


def test_a_second_desire_typed_at_once_does_not_run_on_from_the_first(on_lan, owner):
    page = on_lan(owner, f"/ch/{sheets.draft(owner)}/build/ties")
    held = lines.hang(page)
    page.get_by_label("A new desire").click()
    page.keyboard.type("Make rent\nWhy me?\n")
    lines.until(page, lambda: held)
    page.context.unroute_all(behavior="ignoreErrors")
    page.reload()
    expect(idle(page).locator("#unsent")).to_be_hidden()
    assert sorted(Thread.objects.values_list("text", flat=True)) == ["Make rent", "Why me?"]


def test_next_adds_a_write_in_that_was_typed(on_lan, owner):
    hero = cast.hero_north(owner)
    page = on_lan(owner, f"/ch/{hero}/build/gear")
    page.get_by_label("Something of your own").fill("A brass key")
    with page.expect_navigation():
        page.get_by_role("link", name="Next:").click()
    idle(page).goto(f"/ch/{hero}/")
    expect(page.locator("#gear").get_by_text("A brass key")).to_have_count(1)


def test_a_reworded_line_is_saved_when_it_is_ticked_off(on_lan, gm, campaign):
    beat = BeatFactory(campaign=campaign, text="Someone dies")
    page = on_lan(gm, f"{campaign.url}missions/{beat.mission_id}")
    page.locator("button.item-text", has_text="Someone dies").click()
    page.get_by_label("Wording").fill("Sam dies")
    page.locator("#drawer").get_by_role("button", name="Tick off").click()
    expect(idle(page).locator("#drawer")).to_be_hidden()
    beat = Beat.objects.get()
    assert beat.text == "Sam dies" and beat.done is not None


@pytest.mark.parametrize("gm", ["kult"], indirect=True)
def test_closing_a_dark_secret_keeps_it_as_a_draft_until_it_is_whole_and_then_saves_it(on_lan, owner):
    hero = cast.make(owner, archetype="agent")
    page = on_lan(owner, f"/ch/{hero}/")
    page.click("[data-show-tab=story]")
    opener, story = page.locator("[hx-get$='open/secret']"), page.get_by_label("What happened")
    opener.click()
    story.fill("I left her in the river")
    page.keyboard.press("Escape")
    opener.click()
    expect(story).to_have_value("I left her in the river")
    page.locator("#drawer").get_by_label("Name").fill("Guilty of Crime")
    page.locator("#drawer").get_by_role("button", name="Close").click()
    expect(page.locator("main")).to_contain_text("I left her in the river")
    opener.click()
    expect(story).to_have_value("")


@pytest.fixture
def gm(db, request):
    return cast.gm(getattr(request, "param", "umf"))


def test_the_homebrew_editor_keeps_a_draft_where_the_browser_never_asks_and_its_preview_is_no_change(
    on_lan, gm, campaign
):
    page = on_lan(gm, f"{campaign.url}homebrew/moves/new")
    context, address, held = page.context, page.url, lines.hang(page)
    page.get_by_label("Name", exact=True).fill("Vamp Out")
    lines.until(page, lambda: held)
    page.close(run_before_unload=False)
    context.unroute_all(behavior="ignoreErrors")
    page = context.new_page()
    page.goto(address)
    expect(page.get_by_label("Name", exact=True)).to_have_value("Vamp Out")
    expect(idle(page).locator("#status")).to_have_text("", use_inner_text=True)
    page.locator(".draft-note").get_by_role("button", name="Discard").click()
    page.reload()
    expect(idle(page).get_by_label("Name", exact=True)).to_have_value("")


def test_back_after_a_move_search_gives_the_whole_page(on_lan, owner):
    page = on_lan(owner, f"/ch/{cast.hero_north(owner)}/build/moves")
    page.locator("main [type=search]").fill("ghost")
    page.wait_for_url("**q=ghost*")
    page.goto("/")
    page.go_back()
    expect(caught_up(page).locator("main [type=search]")).to_have_value("ghost")
