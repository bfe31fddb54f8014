"""Templates keep to the line length that ruff holds Python to."""

from pathlib import Path

TEMPLATES = Path(__file__).parents[2] / "templates"


def test_no_line_is_over_120_characters():
    files = [file for file in TEMPLATES.rglob("*") if file.suffix in (".html", ".typ")]
    long = [
        f"{file.relative_to(TEMPLATES)}:{number}"
        for file in files
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > 120
    ]
    assert files and not long
