"""The forms take what people type, and say in plain words which field they can't take."""

import re

import pytest

from rules.packs import table_text
from tests.support import cast
from tests.table.homebrew.verbs import error, fresh, move, own, send, upload, write

ROLLED = {"stats": "wis", "strong.text": "It works.", "weak.text": "It half works."}
JARGON = re.compile(r"homebrew[/-]|[a-z_]+\.[a-z_0-9]+|\^|\[0-9|Input should|constrained|pattern")


@pytest.mark.parametrize(("typed", "least", "most"), [("1d6 + WIS", 3, 8), ("1D6", 1, 6), ("D4 – 1 + Level", 1, 4)])
def test_a_sum_as_it_is_typed_heals(gm_client, campaign, owner, typed, least, most):
    hero = cast.make(owner)
    mend = write(gm_client, campaign, "moves/new", {"name": "Mend", **ROLLED, "strong.heal": typed, "character": hero})
    cast.act(fresh(owner), hero, "damage", amount=12)
    before = cast.sheet_of(fresh(owner), hero).hp
    cast.act(fresh(owner), hero, "roll", move=mend.id, faces=[6, 5])
    assert least <= cast.sheet_of(fresh(owner), hero).hp - before <= most


CROWS_AND_FOG = [(1, 2, "Crows"), (3, 6, "Fog")]


@pytest.mark.parametrize(
    ("rows", "die", "name", "expected"),
    [
        ("1-2 Crows\n3-6 Fog", "D6", "d6", CROWS_AND_FOG),
        ("1-2 Crows\n3-6 Fog", "6", "d6", CROWS_AND_FOG),
        ("1–2\tCrows\r\n3–6\tFog\r\n", "", "d6", CROWS_AND_FOG),
        ("1 to 2. Crows\n3 — 6) Fog", "", "d6", CROWS_AND_FOG),
        ("d6\tOmen\n1-2\tCrows\n3-6\tFog", "", "d6", CROWS_AND_FOG),
        ("| Roll | Omen |\n|---|---|\n| 1-2 | Crows |\n| 3-6 | Fog |", "", "d6", CROWS_AND_FOG),
        (
            "01–40: Crows\n41–98: Fog\n99–00: Clock",
            "d100",
            "d100",
            [(1, 40, "Crows"), (41, 98, "Fog"), (99, 100, "Clock")],
        ),
        ("01-99 Crows\n00 Fog", "d%", "d100", [(1, 99, "Crows"), (100, 100, "Fog")]),
        ("11-36: Crows\n41-66: Fog", "d66", "d66", [(11, 36, "Crows"), (41, 66, "Fog")]),
        ("2-6 Crows\n7-12 Fog", "", "2d6", [(2, 6, "Crows"), (7, 12, "Fog")]),
    ],
)
def test_a_table_as_it_is_typed_or_pasted(gm_client, campaign, rows, die, name, expected):
    table = write(gm_client, campaign, "tables/new", {"name": "Omens", "rows": rows, "die": die})
    assert table.die_name == name
    assert [(span[0], span[-1], row.text) for span, row in zip(table.spans, table.rows, strict=True)] == expected
    assert write(gm_client, campaign, f"tables/edit/{table.id}", {"name": "Omens"}) == table


@pytest.mark.parametrize(
    ("lines", "texts"),
    [
        (["1. Crows", "2. Fog"], ["Crows", "Fog"]),
        (["1 - Crows", "2 - Fog"], ["Crows", "Fog"]),
        (["• Crows", "- Fog"], ["Crows", "Fog"]),
        (["1-2 Crows", "Fog"], ["Crows", "Fog"]),
        (["1\tCrows\tat dusk", "2\tFog"], ["Crows · at dusk", "Fog"]),
        (["3 crows", "12 monks"], ["3 crows", "12 monks"]),
        (["Fog", "4-5 crows", "1:30 in the morning"], ["Fog", "4-5 crows", "1:30 in the morning"]),
        (["d6", "d8"], ["d6", "d8"]),
    ],
)
def test_a_number_that_is_part_of_a_row_stays_in_it(lines, texts):
    assert [row["text"] for row in table_text.read(lines).rows] == texts


@pytest.mark.parametrize(
    ("page", "changes", "field", "words"),
    [
        ("moves/new", {**ROLLED, "weak.damage": "1d6 + Strength"}, "weak.damage", "Did you mean str?"),
        ("moves/new", {**ROLLED, "strong.heal": "1d6 +"}, "strong.heal", "like 2d6 + 1"),
        ("moves/new", {"bonuses.1.amount": "a lot"}, "bonuses.1.amount", "“a lot”"),
        ("moves/new", {"hold_cap": "level / 2"}, "hold_cap", "half(level)"),
        ("moves/new", {"in_path": "homebrew/gone"}, "in_path", "There is no path"),
        ("moves/new", {"extra": "roll: {strong: {do: [{do: heal, amount: x}]}, weak: {}}"}, "extra", "On a 10+"),
        ("tables/new", {"rows": "Crows", "die": "six"}, "die", "such as d6"),
        ("tables/new", {"rows": "1-2 Crows\n4-6 Fog"}, "rows", "“Fog” should run upward from 3"),
        ("tables/new", {"rows": "1-2 Crows", "die": "d6", "extra": "text: Note"}, "rows", "goes up to 6"),
        ("gear/new", {"armor": "200"}, "armor", "Use 99 or less."),
        ("playbooks/new", {"gear": "Tank (200 armor)"}, "gear", "Gear 1, armor: use 99 or less."),
        ("paths/new", {"playbook": "gone"}, "playbook", "There is no playbook"),
    ],
)
def test_a_refusal_marks_its_field_in_plain_words(gm_client, campaign, page, changes, field, words):
    at, message = error(send(gm_client, campaign, page, {"name": "X", **changes}))
    assert (at, words in message) == (field, True), message
    shown = send(gm_client, campaign, page, {"name": "X", **changes}, to="preview").text
    assert "Not ready yet" in shown and not JARGON.search(re.sub("“.*?”", "", message + shown))
    assert own(campaign) == []


def test_an_uploads_faults_are_in_plain_words(gm_client, campaign):
    pack = {"tables": [{"id": "homebrew/t", "name": "T", "rows": [{"text": "a", "roll": "x"}]}]}
    assert "Row 1, roll: write a number or a range" in upload(gm_client, campaign, pack, to="check").text
    pack = {"moves": [move("Vanish", effects=[{"effect": "grant", "move": "a/b"}])]}
    assert "In Vanish. Effect 1, move: there is no move" in upload(gm_client, campaign, pack, to="check").text
