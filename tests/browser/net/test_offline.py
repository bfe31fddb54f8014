"""The home screen and reading with no signal, with the real service worker."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.idle import idle
from tests.support import sheets
from tests.support.factories import CredentialFactory

KEPT = r"""async (words) => {
  const read = async (copy) => (await copy.text()).replace(/\s+/g, " ");
  for (const name of await caches.keys()) {
    for (const copy of await (await caches.open(name)).matchAll()) if ((await read(copy)).includes(words)) return true;
  }
  return false;
}"""


def until_kept(page, words, kept=True):
    for _ in range(300):
        if page.evaluate(KEPT, words) == kept:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{words!r} is {'not' if kept else 'still'} kept")


@contextmanager
def out_of_reach(server):
    """Playwright's offline switch doesn't reach a service worker, so the server really goes."""
    server.stop()
    try:
        yield
    finally:
        server.start()


class BadGateway(BaseHTTPRequestHandler):
    """As Caddy answers when the app behind it has stopped."""

    def do_GET(self):
        self.send_response(502)
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_POST = do_GET


@contextmanager
def behind_a_proxy_with_no_app(server):
    with out_of_reach(server), ThreadingHTTPServer(("127.0.0.1", server.port), BadGateway) as proxy:
        Thread(target=proxy.serve_forever).start()
        try:
            yield
        finally:
            proxy.shutdown()


def test_behind_a_proxy_the_copy_shows_what_is_waiting_and_it_is_sent_when_the_app_returns(server, phone, owner):
    page = phone(owner, f"/ch/{sheets.hero_north(owner)}/", service_workers="allow")
    page.remove_listener("console", page.heard)
    until_kept(page, "The gold box")
    with behind_a_proxy_with_no_app(server):
        page.click("#hp-down")
        page.click("[data-show-tab=story]")
        page.locator("#shared-notes").fill("Typed offline")
        page.reload()
        expect(page.locator(".kept")).to_contain_text("2 changes of yours aren't saved yet")
        expect(page.locator("#hp .vital-value")).to_have_text("16 / 17")
        expect(page.locator("#shared-notes")).to_have_value("Typed offline")
    expect(page.locator(".kept")).to_have_count(0)
    expect(idle(page).locator("#hp [data-value='16']")).to_have_text("16")
    expect(page.locator("#shared-notes")).to_have_value("Typed offline")


def test_pages_are_not_preloaded_since_firefox_would_then_never_show_the_copy(phone, owner):
    page = phone(owner, f"/ch/{sheets.hero_north(owner)}/", service_workers="allow")
    until_kept(page, "The gold box")
    state = "navigator.serviceWorker.ready.then((worker) => worker.navigationPreload.getState())"
    assert not page.evaluate(state)["enabled"]


def test_the_last_seen_sheet_and_the_rules_are_readable_with_no_signal(server, phone, owner, elsewhere):
    hero = sheets.hero_north(owner)
    page = phone(owner, f"/ch/{hero}/", service_workers="allow")
    page.get_by_role("button", name="Lose 1 HP").click()
    until_kept(page, 'data-value="16"')
    until_kept(page, "Supernatural paths")

    with out_of_reach(server):
        page.reload()
        expect(page.get_by_text("Offline copy")).to_be_visible()
        expect(page.locator("#hp")).to_contain_text("16 / 17")
        expect(page.locator("#hp-down")).to_be_disabled()
        page.get_by_role("link", name="Poltergeist").click()
        expect(page.locator(":target")).to_contain_text("Hold 3")
        page.go_back()
        page.click("[data-show-tab=story]")
        expect(page.get_by_label("Notes", exact=True)).to_have_value("The gold box was cold to the touch.")
        page.click("[data-show-tab=table]")
        expect(page.locator("#party")).to_contain_text("Hero North")
        page.click("[data-show-tab=play]")
        expect(page.locator("#hp")).to_contain_text("16 / 17")
        page.get_by_role("link", name="Rules").click()
        page.get_by_role("link", name="Vampire", exact=True).click()
        expect(page.get_by_role("heading", name="Vampiric Advantages")).to_be_visible()
        expect(page.get_by_text("Offline copy")).to_be_visible()
        page.goto("/")
        expect(page.get_by_role("heading", name="No signal")).to_be_visible()
        page.get_by_role("link", name="Hero North").click()
        expect(page.locator("#hp")).to_contain_text("16 / 17")

    elsewhere(owner, "write_sheet_note", character=hero, private="true", text="Written meanwhile")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_label("Private notes")).to_have_value("Written meanwhile")
    expect(page.get_by_text("Offline copy")).to_have_count(0)


def test_signing_out_wipes_that_seats_sheets_and_no_others(phone, owner, stranger):
    hero, other = sheets.hero_north(owner), sheets.vampire(stranger)
    page = phone(owner, f"/ch/{hero}/", service_workers="allow")
    until_kept(page, "The gold box")
    CredentialFactory(campaign=stranger.campaign, seat=stranger, kind="device", digest=owner.credentials.get().digest)
    page.goto(f"/ch/{other}/")
    until_kept(page, "Dallas")
    page.goto(f"{owner.campaign.url}seats")
    page.get_by_role("button", name="Sign out", exact=True).click()
    page.get_by_role("button", name="Sign out on this device").click()
    page.wait_for_url("/")
    until_kept(page, "The gold box", kept=False)
    assert page.evaluate(KEPT, "Dallas")


def test_a_removed_seats_open_sheet_is_wiped_at_once(phone, gm, owner, elsewhere):
    page = phone(owner, f"/ch/{sheets.hero_north(owner)}/", service_workers="allow")
    until_kept(page, "The gold box")
    expect(page.locator("[data-live]").first).to_have_text("Live")
    elsewhere(gm, "remove_seat", seat=owner.id)
    until_kept(page, "The gold box", kept=False)


def test_the_manifest_has_what_installing_needs(phone, server):
    page = phone(None, "/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = page.request.get(found["url"]).json()
    assert not found["errors"] and (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    measure = "async (src) => { const i = new Image(); i.src = src; await i.decode(); return `${i.width}x${i.height}` }"
    sizes = {icon["sizes"]: page.evaluate(measure, icon["src"]) for icon in manifest["icons"]}
    assert sizes == {"192x192": "192x192", "512x512": "512x512"}
