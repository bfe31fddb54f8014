"""Printing from the pages: the PDFs' drawer, and the browser's own Print."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader

from campaigns.changes.perform import perform
from characters.sheet.note_actions import WriteNote
from tests.exchange.exporters.paper.pdf_text import squeezed
from tests.support import sheets


def printed(page):
    page.evaluate("document.fonts.ready")
    return squeezed("".join(one.extract_text() for one in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages))


def test_the_me_tab_leads_to_the_sheets_pdf(phone, owner):
    page = phone(owner, f"/ch/{sheets.hero_north(owner)}/")
    page.click("[data-show-tab=story]")
    page.get_by_role("button", name="Print").click()
    link = page.get_by_role("link", name="Hero North, Letter PDF")
    expect(link).to_be_visible()
    assert page.request.get(link.get_attribute("href")).body().startswith(b"%PDF")


def test_pages_print_all_their_tabs_and_none_of_their_controls(phone, owner):
    hero = sheets.hero_north(owner)
    perform(owner, WriteNote(character=hero, private=True, text="A long night.\n" * 90 + "Dawn at last"))
    page = phone(owner, f"/ch/{hero}/")
    text = printed(page)
    assert all(squeezed(words) in text for words in ("Poltergeist", "Shotgun", "Make rent", "Dawn at last"))
    assert not any(squeezed(words) in text for words in ("Add gear", "Edit sheet", "Free dice", "At the table"))
    page.goto("/rules/umf/paths/basic/")
    text = printed(page)
    assert "defydanger" in text and "searchtherules" not in text and "allgames" not in text
