"""No icon or class outlives its last use."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[3]
FOLDERS = ("templates", "static/js", "rules", "campaigns", "characters", "table", "exchange")
FILES = [path for name in FOLDERS for path in (ROOT / name).rglob("*") if path.suffix in (".html", ".js", ".py")]


def unused(names):
    """A name may also be put together, as in `die-{{ kind }}`."""
    source = "\n".join(path.read_text() for path in FILES)
    words, stems = set(re.findall(r"[\w-]+", source)), set(re.findall(r"(\w+)-(?:\{\{|['\"] ~)", source))
    parts = {name: name.rpartition("-") for name in set(names) - words}
    return {name for name, (stem, _, end) in parts.items() if stem not in stems or end not in words}


def test_every_class_is_used():
    css = "".join(path.read_text() for path in (ROOT / "static/css").rglob("*.css"))
    classes = re.findall(r"\.([a-z][\w-]*)", re.sub(r"/\*.*?\*/|url\(.*?\)", "", css, flags=re.S))
    assert unused([*classes, "never-used"]) == {"never-used"}


def test_every_icon_is_used():
    icons = re.findall(r'id="([\w-]+)"', (ROOT / "static/img/icons.svg").read_text())
    assert unused([*icons, "never-used"]) == {"never-used"}
