"""The content policy, as Chromium enforces it. The `device` fixture fails a test on any violation that it logs."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from campaigns.seats import seating
from tests.guards.access.calls import CALLS
from tests.guards.access.test_markup import written_everywhere
from tests.guards.access.world import World

SMUGGLE = """async () => {
  const blocked = [];
  document.addEventListener("securitypolicyviolation", (event) => blocked.push(event.effectiveDirective));
  document.body.append(Object.assign(document.createElement("script"), {textContent: "window.ran = true"}));
  document.body.insertAdjacentHTML("beforeend", '<p id="p" style="display: none" onclick="window.ran = true">p</p>');
  document.getElementById("p").click();
  await fetch(location.origin.replace("127.0.0.1", "localhost") + "/healthz").catch(() => {});
  await new Promise((done) => setTimeout(done, 200));
  return [window.ran ?? false, [...new Set(blocked)].sort()];
}"""


@pytest.mark.slow
def test_every_live_page_runs_under_the_policy_with_markup_in_its_texts(desktop):
    world = World("umf").plant()
    urls = [call.filled(world).url for call in CALLS if call.method == "GET" and call.game != "kult"]
    pages = [url for url in urls if hasattr(resolve(urlsplit(url).path).func, "page")]
    written_everywhere(world)
    page = desktop(world.gm, service_workers="block")
    for url in pages:
        assert page.goto(url).status == 200, url
        assert page.locator("u9, [o9]").count() == 0, url
    assert len(pages) > 20


def test_the_policy_blocks_what_an_injection_would_need(chromium, server):
    page = chromium.new_page(base_url=server.url)
    page.goto("/")
    assert page.evaluate(SMUGGLE) == [False, ["connect-src", "script-src-attr", "script-src-elem", "style-src-attr"]]
    page.close()


def test_a_private_links_token_is_in_no_address_or_referrer(phone, owner):
    token, page, sent = seating.issue(owner, "link"), phone(), []
    page.on("request", lambda request: sent.append(f"{request.url.partition('#')[0]} {request.headers}"))
    page.goto(f"/key#{token}")
    page.locator("main").get_by_role("button").first.click()
    page.wait_for_url("**/c/**")
    assert token not in page.url and len(sent) > 2 and not any(token in request for request in sent)
