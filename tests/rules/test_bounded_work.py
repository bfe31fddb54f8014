"""Markdown, dice and search do work in proportion to what they are given."""

import pytest

from campaigns.links.drawing import draw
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
    for html in (markup.markdown(text), draw(gm, text)):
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


def test_a_tap_indexes_nothing_again_and_an_edit_only_what_it_changed(gm, owner, monkeypatch):
    hero, indexed, put = cast.make(owner), [], matching.Matcher.put
    note = do(gm, "add_note", title="Zeppelin").data["note"]
    do(gm, "add_note", title="Quartz")
    find(gm, "zeppelin")
    monkeypatch.setattr(matching.Matcher, "put", lambda *given: (indexed.append(given[2]), put(*given)))
    for _ in range(3):
        act(gm, hero, "heal", amount=-1)
        assert find(gm, "zeppelin")[0].title == "Zeppelin"
    do(gm, "edit_note", note=note, title="Xylophone")
    assert (find(gm, "xylophone")[0].title, find(gm, "zeppelin")) == ("Xylophone", [])
    assert indexed == ["Xylophone"]


def test_an_index_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr(matching, "MAX_INDEX_BYTES", 100_000)
    with pytest.raises(Refusal, match="too many different words"):
        matching.Matcher((f"title{number}", "") for number in range(1000))
