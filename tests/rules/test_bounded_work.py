"""Markdown, dice and search do work in proportion to what they are given."""

import weakref

import pytest

from campaigns.notes import wiki
from rules.common import markup, matching
from rules.common.refusal import Refusal
from table.search.queries import find
from tests.support import cast
from tests.support.cast import act, do


def table(columns, rows, before="", row="x"):
    lines = ["|" * columns + "|", "|-" * columns + "|", *[row] * rows]
    return "".join(f"{before}{line}\n" for line in lines)


BOMBS = {
    "short rows": "\n".join([table(250, 250)] * 33),
    "in a quotation": table(250, 250, "> "),
    "old line ends": table(250, 250).replace("\n", "\r"),
    "one short text": table(80, 120),
    "a long reference": f"[a]: /{'x' * 20_000}\n\n" + "[a] " * 7400,
    "a long title": f'[a]: / "{"x" * 20_000}"\n\n' + "[a] " * 7400,
    "sheer length": "*a* " * 60_000,
}


@pytest.mark.parametrize("what", BOMBS)
def test_markdown_that_would_swell_is_shown_as_typed(gm, what):
    text = f"{BOMBS[what]}\n\n<b>the end</b>"
    for html in (markup.markdown(text), wiki.render(gm, text)):
        assert "shown as it was typed" in html and "&lt;b&gt;the end" in html
        assert len(html) < 6 * len(text)


def test_a_large_table_and_many_links_are_still_formatted():
    assert markup.markdown(table(8, 1000, row="|1|2|3|4|5|6|7|8|")).count("<td>") == 8000
    assert markup.markdown("[map]: https://example.org/the/city\n\n" + "See the [map]. " * 500).count("<a ") == 500


def test_a_move_that_throws_dice_by_the_thousand_loads_and_is_refused(gm, owner, homebrew):
    def move(name, times):
        heal = {"do": "heal", "amount": "+".join(["100d6"] * 10)}
        roll = {"stats": ["wis"], "strong": {"text": "Dice.", "do": [heal] * times}, "weak": {"text": "None."}}
        return {"id": f"homebrew/dice/{name}", "name": name, "roll": roll}

    homebrew(paths=[{"id": "homebrew/dice", "name": "Dice"}], moves=[move("some", 1), move("hail", 100)])
    hero = cast.make(owner)
    for name in ("some", "hail"):
        act(gm, hero, "take_move", move=f"homebrew/dice/{name}", free=True)
    assert act(owner, hero, "roll", move="homebrew/dice/some", faces=[6, 6]).kind == "roll"
    with pytest.raises(Refusal, match="over 2,000 dice"):
        act(owner, hero, "roll", move="homebrew/dice/hail", faces=[6, 6])


def test_a_tap_rebuilds_no_index_and_an_edit_leaves_only_the_new_one(gm, owner, monkeypatch):
    hero, built = cast.make(owner), []

    class Noted(matching.Matcher):
        def __init__(self, pairs):
            super().__init__(pairs)
            built.append(weakref.ref(self))

    monkeypatch.setattr(matching, "Matcher", Noted)
    do(gm, "add_note", title="Zeppelin")
    for _ in range(3):
        act(gm, hero, "heal", amount=-1)
        assert find(gm, "zeppelin")[0].title == "Zeppelin"
    assert len(built) == 1
    do(gm, "add_note", title="Xylophone")
    assert find(gm, "xylophone")[0].title == "Xylophone"
    assert [index() is not None for index in built] == [False, True]


def test_an_index_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr(matching, "MAX_INDEX_BYTES", 100_000)
    with pytest.raises(Refusal, match="too many different words"):
        matching.Matcher((f"title{number}", "") for number in range(1000))
