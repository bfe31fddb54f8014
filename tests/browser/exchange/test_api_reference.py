import os
import subprocess

import pytest
from django.conf import settings
from playwright.sync_api import expect


def test_the_reference_runs_a_call_with_nothing_from_outside(phone, server):
    page, asked = phone(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs")
    assert page.evaluate("document.documentElement.clientWidth") == 390
    page.get_by_text("List Playbooks").click()
    page.get_by_role("button", name="Try it out").click()
    page.locator(".parameters select").select_option("umf")
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("law-enforcement")
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []


@pytest.mark.needs("curl", "jq")
@pytest.mark.parametrize("heading", ["A first roll", "A script that builds a mission"])
def test_the_manuals_example_prints_what_it_says(server, heading):
    section = (settings.ASSETS / "docs/reference/api.md").read_text().split(f"## {heading}\n")[1]
    script = section.split("```sh\n")[1].split("```")[0]
    ours = script.replace("http://127.0.0.1:8000", server.url)
    assert ours != script
    printed = subprocess.check_output(["sh", "-ec", ours], env={"PATH": os.environ["PATH"]}, text=True, timeout=60)
    assert printed.splitlines() == [line[2:] for line in script.splitlines() if line.startswith("# ")]
