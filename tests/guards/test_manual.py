"""The manual names only links, files, commands, settings and buttons that exist."""

import re
from pathlib import Path

import pytest
from django.core.management import get_commands

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FOLDERS = "rules|campaigns|characters|table|exchange|umfsite|fixtures|templates|static|tests|scripts|bench|docs"
SOURCES = ("rules", "campaigns", "characters", "table", "exchange", "fixtures", "templates", "static/js")
SOURCE_ENDINGS = (".py", ".html", ".js", ".yaml")
# Buttons whose words a page puts together, one of the browser's own, and bold words that are no button.
NOT_SPELT_OUT = {
    *(
        "Deal 5 to…",
        "Deal 2 to…",
        "Show to",
        "New move",
        "New concept",
        "− HP",
        "+ Hold",
        "All cases",
        "Comfort",
        "Died",
    ),
    *("Dice sound", "Dice vibration", "2 waiting", "3 changes waiting", "Install", "Add to Home Screen"),
    *("Add to the city", "The city's board"),
    *("A link's words", "Dread, desires and entanglements", "The manifest"),
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def squeezed(text):
    return " ".join(text.replace("’", "'").split())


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


def test_named_buttons_exist():
    files = (file for folder in SOURCES for file in (ROOT / folder).rglob("*") if file.suffix in SOURCE_ENDINGS)
    source = squeezed(" ".join(file.read_text(encoding="utf-8") for file in files))
    text = re.sub(r"(?s)```.*?```", "", "".join(page.read_text() for page in ROOT.glob("docs/[gp]*/*.md")))
    # Bold words that are a sentence or lead into one name no button.
    names = {squeezed(name) for name in re.findall(r"(?s)\*\*(.+?)\*\*", text) if name[-1] not in ".,"}
    assert {name for name in names if name not in source} - NOT_SPELT_OUT == set()
