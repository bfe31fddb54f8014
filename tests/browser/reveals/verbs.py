import re

from playwright.sync_api import expect


def reveal_to_all(page, label):
    page.get_by_role("button", name=f"Reveal: {label}", exact=True).click()
    page.locator("#drawer").get_by_role("button", name=re.compile("^All")).click()
    expect(page.locator("#drawer")).to_be_hidden()


def close_card(page, title):
    button = page.locator("#reveal").get_by_role("button", name=f"Close: {title}")
    button.click()
    expect(button).to_be_hidden()
