"""Real pages, on a server of their own whose database goes away."""

import pytest
from playwright.sync_api import expect

from tests.hosting.conftest import cluster, make_server  # noqa: F401
from tests.hosting.tables import Table


@pytest.mark.postgresql
def test_every_browser_catches_up_after_postgresql_restarts(chromium, make_server, cluster):  # noqa: F811
    table = Table(make_server("postgresql", used=True).start().url)
    table.write("Before the outage")
    with chromium.new_context() as context:
        context.add_cookies([{"name": "umf_device", "value": table.cookies["umf_device"], "url": table.url}])
        pages = [context.new_page() for _ in range(3)]
        for page in pages:
            page.goto(f"{table.url}{table.path}log")
            expect(page.locator("[data-live]")).to_have_text("Live")
        tapper, absent = pages[0], pages[1]
        tapper.get_by_role("button", name="Undo").first.wait_for()

        cluster.stop()
        try:
            expect(absent.locator("[data-live]")).to_have_text("Offline")
            tapper.get_by_role("button", name="Undo").first.click()
            expect(tapper.locator("#unsent")).to_contain_text("1 change waiting")
            context.set_offline(True)
        finally:
            cluster.start()
        missed = [f"Missed {number}" for number in range(3)]
        assert all(table.write(text).ok for text in missed)
        context.set_offline(False)

        for page in pages:
            for text in missed:
                expect(page.locator("#log").get_by_text(text)).to_have_count(1)
            expect(page.locator("#log .is-undone")).to_have_count(1)
            expect(page.locator("[data-live]")).to_have_text("Live")
