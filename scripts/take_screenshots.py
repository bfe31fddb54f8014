"""Plays the demo on a scratch server, and keeps a few of its screens."""

import io
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.support.servers import ROOT, Server

FOLDER = ROOT / "docs/images"
MOST_BYTES = 150_000
DESKTOP, PHONE, TV = (1440, 900), (390, 844), (1920, 1080)


def device(browser: Browser, url: str, size: tuple[int, int]) -> Page:
    """Its clock says nine in the evening. These zones count their hours westwards."""
    zone = f"Etc/GMT{(datetime.now(UTC).hour - 21 + 12) % 24 - 12:+}"
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]},
        device_scale_factor=2 if size == PHONE else 1,
        timezone_id=zone,
        locale="en-GB",
        reduced_motion="reduce",
    )
    page.goto(url)
    return page


def press(page: Page, name: str) -> None:
    page.wait_for_load_state()
    page.get_by_role("button", name=name).first.click()
    expect(page.locator("body[data-busy]")).to_have_count(0)


def keep(page: Page, name: str) -> None:
    expect(page.locator("[data-live]").first).to_have_text("Live")
    # The pictures stand for a real campaign, with nothing just done.
    page.evaluate("for (const one of document.querySelectorAll('.demo-bar, #undo-bar > *')) one.remove()")
    page.mouse.move(0, page.evaluate("innerHeight") - 1)
    page.evaluate("document.fonts.ready")
    page.wait_for_timeout(1000)
    file = FOLDER / f"{name}.webp"
    Image.open(io.BytesIO(page.screenshot())).convert("RGB").save(file, quality=85, method=6)
    print(f"{file.relative_to(ROOT)}: {file.stat().st_size:,} bytes")
    if file.stat().st_size > MOST_BYTES:
        sys.exit(f"That is over {MOST_BYTES:,}.")


def close_cards(player: Page) -> None:
    expect(player.locator("body[data-busy]")).to_have_count(0)
    player.wait_for_timeout(1000)
    while player.locator("#reveal[open]").count():
        player.locator("#reveal [data-closes-card]").first.click()
        player.wait_for_timeout(1000)


def heros_link(gm: Page) -> str:
    gm.goto(f"{gm.url}seats")
    gm.get_by_role("region", name="Hero's player").get_by_role("button", name="New private link").click()
    return gm.locator("#private-link").input_value()


def build(player: Page) -> None:
    press(player, "Make a character")
    player.get_by_role("link", name="Build from scratch").click()
    press(player, "Dedicated")
    press(player, "Law Enforcement")
    steps = player.url.removesuffix("playbook")
    player.goto(f"{steps}look")
    player.get_by_label("Name", exact=True).fill("Mercy Lane")
    player.keyboard.press("Tab")
    expect(player.locator("#summary")).to_contain_text("Mercy Lane")
    player.goto(f"{steps}moves?path=umf/psychic")
    press(player, "Take as pick 1: Object Reading")
    player.evaluate("scrollTo(0, 0)")


def tour(browser: Browser, url: str) -> None:
    gm = device(browser, url, DESKTOP)
    press(gm, "Open the demo")
    gm.wait_for_url("**/c/*/")
    gm.locator(".session-menu > summary").click()
    press(gm, "Invite")
    link = gm.get_by_label("Player link", exact=True).input_value()
    gm.reload()
    keep(gm, "table-desktop")
    table = gm.url
    gm.goto(f"{table}city")
    gm.get_by_role("link", name="Pier Nine").first.click()
    keep(gm, "city-desktop")
    gm.goto(table)

    private = heros_link(gm)
    laptop, phone = device(browser, private, DESKTOP), device(browser, private, PHONE)
    for player in (laptop, phone):
        with player.expect_navigation():
            player.get_by_role("button", name="Take my seat").click()
    for player in (phone, laptop):
        close_cards(player)
    keep(phone, "sheet-phone")
    laptop.click("[data-show-tab=case]")
    expect(laptop.locator("[data-board]")).to_be_visible()
    keep(laptop, "board-desktop")
    phone.click("[data-show-tab=table]")
    phone.locator("#log").get_by_role("button", name="Volley", exact=True).click()
    expect(phone.locator("#tray-result")).to_be_visible()
    keep(phone, "roll-phone")

    gm.set_viewport_size({"width": TV[0], "height": TV[1]})
    gm.goto(table)
    gm.get_by_role("navigation", name="Demo").get_by_role("button", name="TV").click()
    expect(gm.locator(".tv")).to_be_visible()
    keep(gm, "tv")

    newcomer = device(browser, link, DESKTOP)
    build(newcomer)
    newcomer.evaluate("document.querySelector('[data-switch-theme]').click(); document.activeElement.blur()")
    keep(newcomer, "builder-desktop")


def main() -> None:
    program = next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "google-chrome"))), None)
    if not program:
        sys.exit("Chromium is missing (on Debian: apt install chromium).")
    FOLDER.mkdir(exist_ok=True)
    expect.set_options(timeout=30_000)
    with TemporaryDirectory() as scratch, Server(Path(scratch)).start() as server, sync_playwright() as playwright:
        tour(playwright.chromium.launch(executable_path=program), server.url)


if __name__ == "__main__":
    main()
