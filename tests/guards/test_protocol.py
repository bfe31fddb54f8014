"""Templates, scripts and views use only the attributes and headers that docs/dev/protocol.md lists."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ROWS = [line for line in (ROOT / "docs/dev/protocol.md").read_text().splitlines() if line.startswith("|")]
LISTED = {name for row in ROWS for name in re.findall(r"`([\w-]+)`", row.split("|")[1])}
PACKAGES = ("rules", "campaigns", "characters", "table", "exchange", "umfsite")

TEMPLATES = [path for path in (ROOT / "templates").rglob("*.html") if "paper" not in path.parts]
SCRIPTS = list((ROOT / "static").rglob("*.js"))
VIEWS = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]


def attributes(text):
    named = re.findall(r"(?<![\w-])(?:hx|data)-[a-z][a-z-]*", text)
    in_scripts = re.findall(r"dataset\.(\w+)", text)
    return {*named, *("data-" + re.sub("[A-Z]", r"-\g<0>", name).lower() for name in in_scripts)}


def headers(text):
    in_meta = re.findall(r"HTTP_UMF_(\w+)", text)
    return {*re.findall(r"\b(?:UMF|HX)-[A-Z][\w-]*", text), *(f"UMF-{name.title()}" for name in in_meta)}


def used(find, paths):
    return {name: path.relative_to(ROOT).as_posix() for path in paths for name in find(path.read_text())}


@pytest.mark.parametrize(("find", "paths"), [(attributes, TEMPLATES + SCRIPTS), (headers, VIEWS + SCRIPTS)])
def test_everything_in_use_is_in_the_protocol(find, paths):
    assert {name: path for name, path in used(find, paths).items() if name not in LISTED} == {}


def test_everything_in_the_protocol_is_in_use():
    in_use = used(attributes, TEMPLATES + SCRIPTS) | used(headers, VIEWS + SCRIPTS)
    assert [name for name in LISTED if re.match("hx-|data-|UMF-|HX-", name) and name not in in_use] == []


@pytest.mark.parametrize("name", ["hx-confirm", "hx-sync", "hx-indicator", "hx-disable", "hx-push-url", "hx-boost"])
def test_an_attribute_that_the_bridge_ignores_is_refused(name):
    assert attributes(f'<button hx-post="/do" {name}="this">') - LISTED == {name}
