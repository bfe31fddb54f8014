"""Every palette meets WCAG AA: 4.5 for text, 3 for the edge of a control."""

import re
from itertools import product
from pathlib import Path

import pytest

from rules.games import GAMES

TOKENS = (Path(__file__).parents[3] / "static/css/base/tokens.css").read_text()
DARK, LIGHT = ":root", ':root[data-theme="light"]'
OTHERS = {
    name: f':root[data-palette="{name}"]' for name in {game.manifest.palette for game in GAMES.values()} - {"night"}
}
CASCADES = {
    "dark": [DARK],
    "light": [DARK, LIGHT],
    **{f"{name} dark": [DARK, root] for name, root in sorted(OTHERS.items())},
    **{f"{name} light": [DARK, LIGHT, root, f'{root}[data-theme="light"]'] for name, root in sorted(OTHERS.items())},
}
GROUNDS = ["bg", "surface", "raised", "lamp-wash", "neon-wash", "blood-wash", "secret-wash"]
NEEDS = [
    *product(["ink", "ink-2", "ink-3", "lamp", "neon", "blood", "secret"], GROUNDS, [4.5]),
    *product(["on"], ["lamp", "neon", "blood"], [4.5]),
    *product(["edge"], GROUNDS, [3]),
]


def palette(selectors):
    blocks = [re.search(rf"^{re.escape(selector)}[, ][^}}]*", TOKENS, re.M)[0] for selector in selectors]
    return dict(re.findall(r"--([\w-]+): #(\w{6});", "".join(blocks)))


def luminance(colour):
    channels = [byte / 255 for byte in bytes.fromhex(colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def test_the_formula_gives_the_known_ratios():
    assert contrast("000000", "ffffff") == pytest.approx(21)
    assert contrast("767676", "ffffff") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("name", CASCADES)
def test_every_colour_can_be_read_on_every_ground(name):
    colours = palette(CASCADES[name])
    faint = [(ink, ground) for ink, ground, least in NEEDS if contrast(colours[ink], colours[ground]) < least]
    assert faint == []
