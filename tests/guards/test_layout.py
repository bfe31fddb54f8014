"""No folder of code or templates grows too long to take in. import-linter holds the layers and refuses circles."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCE = ("rules", "campaigns", "characters", "table", "exchange", "umfsite", "bench", "templates", "static")
MOST_FILES = 15


def test_no_folder_is_crowded():
    files = (file for top in SOURCE for file in (ROOT / top).rglob("*") if file.name != "__init__.py")
    counts = Counter(
        file.parent.relative_to(ROOT).as_posix()
        for file in files
        if file.suffix in (".py", ".html", ".js", ".css") and file.parent.name != "migrations"
    )
    assert set(SOURCE) <= {folder.partition("/")[0] for folder in counts}
    assert {folder: count for folder, count in counts.items() if count > MOST_FILES} == {}
