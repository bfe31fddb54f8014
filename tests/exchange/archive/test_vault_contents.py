"""The vault keeps the numbers and outcomes that the site shows, in forms that Obsidian reads."""

import re

import yaml
from markdown_it import MarkdownIt

from tests.exchange.archive.tables import LUCK, brew_luck
from tests.exchange.archive.test_vault import opened
from tests.support.cast import act, do, make


def note_at(browser_of, seat, name):
    return next(text.decode() for path, text in opened(browser_of, seat).items() if path.endswith(f"/{name}.md"))


def test_gear_keeps_its_damage_and_piercing(gm, browser_of):
    act(gm, make(gm), "write_gear", name="Nail gun", damage=2, piercing=1, tags="close", weight=1)
    assert "- Nail gun (close, +2 damage, 1 piercing, 1 weight)" in note_at(browser_of, gm, "Hero North")


def test_a_homebrew_move_keeps_its_outcomes(gm, browser_of):
    brew_luck(gm)
    make(gm, {"id": LUCK})
    hero = note_at(browser_of, gm, "Hero North")
    assert "**10+:** Hold 3 luck." in hero and "**7–9:** You break even." in hero


def test_a_stat_block_is_in_words(kult_gm, browser_of):
    block = {"ratings": {"Combat": 3}, "moves": {"kult/combat/stun": True}, "harm_moves": "He stops smiling\nHe runs"}
    do(kult_gm, "add_person", name="Janitor", block=block)
    janitor = note_at(browser_of, kult_gm, "Janitor")
    assert re.search(r"## Combat 3\n\n- \w", janitor) and "## When hurt\n\n- He stops smiling\n- He runs" in janitor
    assert not re.search(r"[{}]|True|kult/", janitor)


def test_a_links_bar_does_not_split_a_table_cell(gm, browser_of):
    do(gm, "add_person", name="Anna Forth")
    text = "[[Anna Forth|She]] owes:\n\n| Who | Owes |\n|---|---|\n| [[anna forth]] | 5 |\n| [[Anna Forth\\|her]] | 6 |"
    do(gm, "add_note", title="Debts", text=text)
    note = note_at(browser_of, gm, "Debts")
    cells = re.findall("<td>(.*?)</td>", MarkdownIt().enable("table").render(note))
    assert cells == ["[[Anna Forth|anna forth]]", "5", "[[Anna Forth|her]]", "6"]
    assert "[[Anna Forth|She]] owes" in note


def test_tags_are_valid_in_obsidian_and_kept_as_typed(gm, browser_of):
    do(gm, "add_person", name="Ghoul", tags="+1 damage, very old, 13, ?!, öde")
    ghoul = note_at(browser_of, gm, "Ghoul")
    assert yaml.safe_load(ghoul.split("\n---\n")[0])["tags"] == ["1-damage", "very-old", "n13", "öde"]
    assert "+1 damage, very old, 13, ?!, öde" in ghoul
