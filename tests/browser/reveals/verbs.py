import re

from playwright.sync_api import expect

from tests.browser.idle import caught_up

# Longer than a card needs to rise once nothing holds it back.
SEVERAL_LOOKS = "() => new Promise((done) => setTimeout(done, 900))"


def stays_down(page):
    caught_up(page).evaluate(SEVERAL_LOOKS)
    expect(page.locator("#reveals > *").first).to_be_attached()
    expect(page.locator("#reveal")).to_be_hidden()


def reveal_to_all(page, label):
    page.get_by_role("button", name=f"Reveal: {label}", exact=True).click()
    page.locator("#drawer").get_by_role("button", name=re.compile("^All")).click()
    expect(page.locator("#drawer")).to_be_hidden()


def close_card(page, title):
    button = page.locator("#reveal").get_by_role("button", name=f"Close: {title}")
    button.click()
    expect(button).to_be_hidden()
