"""A device that has lost its seat shows nothing of it."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Thread
from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE
from tests.browser.idle import caught_up, idle
from tests.browser.net import lines
from tests.support.factories import CredentialFactory


def is_blank(page):
    expect(page.get_by_role("heading", name="No seat at this table")).to_be_visible()
    assert "gold box" not in page.content() and "Hero North" not in page.content()


def add_thread(page, text):
    page.click("[data-show-tab=table]")
    page.get_by_label("Add a thread").first.fill(text)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("has_another_seat", [False, True])
def test_a_device_signed_out_from_elsewhere_blanks_its_screen(sheet, gm, owner, teammate, elsewhere, has_another_seat):
    credential = owner.credentials.get()
    if has_another_seat:
        CredentialFactory(campaign=gm.campaign, seat=teammate, kind="device", digest=credential.digest)
    elsewhere(gm, "revoke_credential", credential=credential.id)
    is_blank(sheet)


def test_a_removed_seats_screen_blanks(sheet, gm, owner, elsewhere):
    elsewhere(gm, "remove_seat", seat=owner.id)
    is_blank(sheet)


def test_what_a_signed_out_device_had_waiting_is_hidden_and_sent_once_it_is_let_back_in(sheet, gm, owner, elsewhere):
    lines.cut(sheet)
    add_thread(sheet, "A brass key")
    elsewhere(gm, "revoke_credential", credential=owner.credentials.get().id)
    is_blank(sheet)
    expect(sheet.locator("main")).to_contain_text("1 change hadn't been saved")
    assert "brass" not in sheet.content()
    lines.mend(sheet)
    address = "/".join(sheet.url.split("/")[:3])
    sheet.context.add_cookies([{"name": DEVICE_COOKIE, "value": seating.issue(owner, "device"), "url": address}])
    sheet.reload()
    idle(sheet)
    assert Thread.objects.filter(text="A brass key").count() == 1


def test_signing_out_warns_of_what_is_unsent_and_then_clears_the_device(sheet, campaign):
    other = sheet.context.new_page()
    other.goto(sheet.url)
    caught_up(other)
    sheet.context.route("**/do", lambda route: route.abort())
    add_thread(sheet, "A brass key")
    sheet.get_by_label("Add a thread").first.fill("Half a brass")
    sheet.goto(f"{campaign.url}seats")
    sheet.get_by_role("button", name="Sign out", exact=True).click()
    expect(sheet.locator("#unsent-warning")).to_contain_text("2 changes")
    sheet.get_by_role("button", name="Sign out on this device").click()
    sheet.wait_for_url("/")
    assert "brass" not in sheet.evaluate("JSON.stringify([localStorage, sessionStorage])")
    is_blank(other)
    sheet.context.route("**/refresh", lambda route: route.abort())
    sheet.go_back()
    sheet.go_back()
    is_blank(sheet)
