"""Styles that work in the browsers we test, and that the oldest ones in docs/dev/browsers.md would drop."""

import re
from pathlib import Path

import pytest

CSS = "".join(path.read_text() for path in (Path(__file__).parents[3] / "static/css").rglob("*.css"))


@pytest.mark.parametrize(
    ("pattern", "example"),
    [
        (r"text-decoration: [\w-]+ [^;}\s][^;}]*", "text-decoration: underline dotted"),
        (r"\dvh\b", "0vh"),
        (r"light-dark\(", "light-dark("),
    ],
)
def test_it_is_not_used(pattern, example):
    assert re.findall(pattern, f"{CSS} {example};") == [example]
