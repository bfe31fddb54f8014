"""The manual names only links, files, commands and settings that exist."""

import re
from pathlib import Path

import pytest
from django.core.management import get_commands

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
FOLDERS = "rules|campaigns|characters|table|exchange|umfsite|fixtures|templates|static|tests|scripts|bench|docs"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_links_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text())
    links += re.findall(r'<img src="([^"]+)"', page.read_text())
    assert [link for link in links if not resolves(page, link)] == []


@each_page
def test_named_files_exist(page):
    paths = re.findall(rf"[`\s]((?:{FOLDERS})/[\w/.-]*\w)(?![\w/.-]*\{{)", page.read_text())
    assert [path for path in paths if not (ROOT / path.replace("GAME", "umf")).exists()] == []


@each_page
def test_named_commands_and_settings_exist(page):
    text = page.read_text()
    commands = re.findall(r"(?:^|`)umf ([a-z-]+)", text, re.MULTILINE)
    assert [name for name in commands if name.replace("-", "_") not in get_commands()] == []
    read = "".join(path.read_text() for path in (*(ROOT / "umfsite").glob("*.py"), ROOT / "docker-compose.yml"))
    assert [name for name in re.findall(r"\bUMF_[A-Z_]+", text) if name not in read] == []


def test_the_index_lists_every_page():
    index = (ROOT / "docs/README.md").read_text()
    pages = [page.relative_to(ROOT / "docs").as_posix() for page in (ROOT / "docs").glob("*/*.md")]
    assert pages and [page for page in pages if f"({page})" not in index] == []
