"""Templates keep to the line length that ruff holds Python to, and leave nothing unused."""

import re
from collections import Counter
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


def test_every_macro_is_used_and_every_import():
    texts = {file: file.read_text(encoding="utf-8") for file in TEMPLATES.rglob("*.html")}
    imports = {file: " ".join(re.findall(r'from "[^"]+" import ([^%]+)', text)) for file, text in texts.items()}
    imported = set(re.findall(r"\w+", " ".join(imports.values())))
    unused = []
    for file, text in texts.items():
        own = set(re.findall(r"macro (\w+)\(", text)) - imported
        # The last word of `a as b` is the name that is used.
        borrowed = set(re.findall(r"(\w+)\b(?! as )", imports[file])) - {"as", "with", "context"}
        words = Counter(re.findall(r"\w+", text))
        unused += [f"{file.relative_to(TEMPLATES)}: {name}" for name in own | borrowed if words[name] < 2]
    assert imported and not unused


def test_no_field_is_called_id():
    """It would hide its form's own id from scripts. `field_name` gives the name to use."""
    named_id = re.compile(r'name="id"|field\("id",')
    files = list(TEMPLATES.rglob("*.html"))
    assert files and not [file.name for file in files if named_id.search(file.read_text(encoding="utf-8"))]
