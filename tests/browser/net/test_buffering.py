"""Pages behind a proxy that holds event streams back, as some tunnels do."""

import select
from contextlib import closing

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.models import Entry
from tests.browser.chaos.line import Line, Relay
from tests.browser.conftest import LAN_NAME
from tests.browser.evenings import fight, first
from tests.browser.evenings.screens import Group
from tests.browser.idle import caught_up


class Holding(Relay):
    def stream(self, request):
        if not self.server.holds:
            return super().stream(request)
        with closing(self.server.forward(request).getresponse()) as reply:
            if self.server.holds == "the body":
                self.send_head(reply, {})
            # The page's leaving makes its socket readable.
            select.select([self.connection], [], [], 60)
        return None

    def send_head(self, reply, more):
        device, showing = self.headers["UMF-Seat"], self.headers["HX-Current-URL"]
        # A tab that was kept catches up when it is shown again, and wasn't behind while it was out of sight.
        comes_back = self.server.showing.get(device) != showing
        if self.path.endswith("/refresh"):
            self.server.showing[device] = showing
            entries = [] if comes_back else reply.getheader("UMF-Entries", "").split()
            self.server.brought += [(entry, timezone.now()) for entry in entries]
        super().send_head(reply, more)


@pytest.fixture
def proxy(server):
    with closing(Line(server.port)) as line:
        line.RequestHandlerClass, line.holds, line.brought, line.showing = Holding, "everything", [], {}
        line.url = f"http://127.0.0.1:{line.server_port}"
        yield line


@pytest.mark.slow
def test_an_evening_is_never_more_than_three_seconds_behind(desktop, phone, dice, proxy):
    group = Group(desktop, phone, dice, f"http://{LAN_NAME}:{proxy.server_port}")
    for moment in (*first.MOMENTS, *fight.MOMENTS):
        moment(group)
    for screen in (group.gm, *group.players):
        expect(caught_up(screen.page).locator("#offline")).to_be_hidden()
    written = dict(Entry.objects.values_list("id", "created"))
    behind = [(at - written[entry]).total_seconds() for entry, at in proxy.brought]
    print(f"{len(behind)} changes were polled for, the slowest in {max(behind):.1f} s")
    assert len(behind) > 50 and max(behind) <= 3


def test_a_page_polls_only_while_its_stream_is_held_back(phone, elsewhere, gm, owner, proxy):
    proxy.holds = "the body"
    page = phone(owner)
    page.clock.install()
    page.goto(f"{proxy.url}{owner.campaign.url}log")
    elsewhere(gm, "whisper", text="Can you hear me?", to="all")
    expect(page.locator("#log")).to_contain_text("Can you hear me?")

    page.route("**/refresh", lambda route: route.fulfill(status=400, headers={"UMF-Reply": "1"}), times=1)
    expect(page.get_by_text("Reload the page and try again.").first).to_be_attached()
    page.clock.run_for(21_000)
    elsewhere(gm, "whisper", text="One refusal doesn't end it", to="all")
    expect(page.locator("#log")).to_contain_text("One refusal doesn't end it")

    proxy.holds = None
    with page.expect_response(lambda reply: "/stream?" in reply.url):
        page.clock.fast_forward(21_000)
    elsewhere(gm, "whisper", text="Loud and clear", to="all")
    expect(caught_up(page).locator("#log")).to_contain_text("Loud and clear")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(5000)
    assert not [url for url in asked if url.endswith("/refresh")]


@pytest.mark.parametrize(("holds", "finding"), [("the body", "#stream_held"), (None, "#stream_prompt")])
def test_the_check_says_whether_streams_get_through(phone, proxy, holds, finding):
    proxy.holds = holds
    page = phone(path=f"{proxy.url}/check")
    expect(page.locator(finding)).to_be_visible()
    expect(page.locator("#findings [data-verdict]:visible")).to_have_count(3)
    expect(page.locator("#plain_http")).to_be_visible()
