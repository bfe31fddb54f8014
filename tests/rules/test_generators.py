import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from rules.common.refusal import Refusal
from rules.engine.gm import generators
from rules.packs import loading
from rules.packs.catalogue import Catalogue

FOLDER = Path(__file__).parents[2] / "fixtures" / "umf"
RULES = Catalogue(
    *(p for name in ("tables", "missions", "frames", "articles") for p in loading.read_files(FOLDER / name).values())
)


class Faces:
    """Dice that show what they are told to."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, a, b):
        face = self.faces.pop(0)
        assert a <= face <= b
        return face


def rolled(table, *faces):
    dice = Faces(*faces)
    result = generators.generate(generators.for_table(RULES.tables[f"umf/{table}"]), RULES.tables, dice, ["A"])
    assert dice.faces == []
    return result


def homebrew(**table):
    return loading.validate({"game": "umf", "tables": [{"id": "t", "name": "T", **table}]}).tables[0]


@pytest.mark.parametrize(
    ("table", "count", "sides", "rows"),
    [
        *[(name, 2, 10, 19) for name in ("hair", "eyes")],
        ("age", 2, 4, 7),
        *[(name, 1, 100, 100) for name in ("description", "impulses", "given-names", "family-names")],
        ("connections", 1, 100, 50),
        ("events", 1, 100, 51),  # fifty printed rows, one of which fuses two
        *[(name, 1, 10, 10) for name in ("purpose", "power")],
        ("impulse-target", 1, 10, 8),
        *[(name, 1, 30, 30) for name in ("emotion", "outlook-target-a", "outlook-target-b")],
        ("intensity", 1, 30, 16),
        ("motifs", 1, 50, 50),
    ],
)
def test_each_table_covers_the_faces_of_its_own_die_exactly(table, count, sides, rows):
    table = RULES.tables[f"umf/{table}"]
    assert (table.dice, len(table.rows)) == ((count, sides), rows)
    assert [total for span in table.spans for total in span] == list(range(count, count * sides + 1))


def test_the_books_example_npc():
    dice = Faces(1, 1, 3, 2, 6, 9, 3, 4, 69, 72, 68, 2, 41, 3, 21, 2, 9)
    her = generators.generate(RULES.generators["umf/person"], RULES.tables, dice, ["Hero", "Wren"])
    assert her.look == "Adult, tactless, outspoken. Copper hair, aquamarine eyes."
    assert her.impulse == "Take from by force or guile (kin); make things right (kind)"
    assert her.text == "Was saved from dire peril by Wren.\n\nCan provide: supplies."


@pytest.mark.parametrize(
    ("faces", "outlook"),
    [
        ((2, 7, 1, 23), "Anger (lingering) toward adventure"),
        ((14, 29, 1, 6), "Curiosity (quite a bit) toward secrets"),
        ((14, 27, 2, 6), "Curiosity (past) toward duty"),
    ],
)
def test_the_books_example_outlooks_and_the_second_column(faces, outlook):
    assert generators.generate(RULES.generators["umf/outlook"], RULES.tables, Faces(*faces)).title == outlook


@pytest.mark.parametrize(
    ("table", "face", "words"),
    [
        ("events", 3, "a betrayal"),
        ("events", 9, "a confession"),
        ("events", 10, "a funeral"),
        ("events", 100, "someone scolding someone else"),
        ("description", 58, "stolid"),
        ("description", 81, "stolid"),
        ("connections", 69, "was saved from social ruin by"),
        ("connections", 100, "was humiliated by"),
        *[("impulse-target", face, "hero") for face in (5, 6, 7)],
        ("impulses", 77, "learn how to socialize"),
        ("intensity", 25, "flirting"),
        ("intensity", 30, "a little"),
    ],
)
def test_rows_that_the_book_misprints(table, face, words):
    assert rolled(table, face).words("result") == words


def test_a_ten_rolls_twice_and_further_tens_are_rolled_again():
    assert rolled("purpose", 10, 10, 1, 10, 6).title == "Healing and magic"
    assert rolled("power", 10, 4, 4).title == "Rend"


def test_rolling_twice_ends_even_if_the_dice_never_leave_that_row():
    table = homebrew(rows=["rare", {"text": "twice", "twice": True}])
    assert generators.draw(table, Faces(*[2] * 201)).further == [0, 0]


def test_a_step_moves_one_row_however_many_faces_it_has_and_wraps_round():
    hero = rolled("impulse-target", 6)
    assert [hero.stepped("result", by, Faces()).title for by in (-1, 1)] == ["Enemy", "Myself"]
    assert rolled("age", 4, 4).stepped("result", 1, Faces()).title == "Child"
    assert rolled("purpose", 9).stepped("result", 1, Faces(2, 3)).title == "Damage and info"


def test_rerolling_one_part_leaves_the_rest():
    before = generators.generate(RULES.generators["umf/person"], RULES.tables, Random(1))
    after = before.rerolled("hair", Faces(1, 1))
    assert (after.words("hair"), after.words("someone")) == ("white", "someone")
    assert [part for part in before.draws if before.draws[part] != after.draws[part]] == ["hair"]


@pytest.mark.parametrize(
    "draws",
    [{}, {"event": {"table": "umf/events", "row": 51}}, {"event": {"table": "umf/hair", "row": 0}}],
)
def test_draws_that_no_longer_fit_the_tables_are_refused(draws):
    draws = {part: generators.Draw(**drawn) for part, drawn in draws.items()}
    with pytest.raises(Refusal, match="Roll it again"):
        generators.resume(RULES.generators["umf/event"], RULES.tables, draws)


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ({"die": "d4", "rows": ["a", "b"]}, "end at 2"),
        ({"die": "d4", "rows": ["a", {"roll": "3-4", "text": "gap"}]}, "from 2"),
        ({"die": "d4", "rows": [{"roll": "1-3", "text": "a"}, {"roll": "3-4", "text": "overlap"}]}, "from 4"),
        ({"rows": [{"roll": "3-1", "text": "backward"}]}, "from 1"),
        ({"rows": [{"text": "a", "twice": True}]}, "At least one row"),
    ],
)
def test_a_homebrew_table_that_misses_a_face_is_refused(table, fault):
    with pytest.raises(loading.BadPack, match=fault):
        homebrew(**table)


def test_a_table_with_no_die_gets_one_to_fit():
    assert homebrew(rows=["a", {"roll": "2-6", "text": "b"}, "c"]).dice == (1, 7)


def test_a_generator_must_name_real_parts_and_tables():
    generator = {"id": "g", "name": "G", "kind": "event", "parts": [{"id": "a", "label": "A", "tables": ["gone"]}]}
    with pytest.raises(loading.BadPack, match="no part “b”"):
        loading.validate({"game": "umf", "generators": [{**generator, "title": "{b}"}]})
    pack = loading.validate({"game": "umf", "generators": [generator]})
    assert list(loading.faults_in(pack, Catalogue(pack))) == ["g.parts.0.tables: there is no table “gone”"]


def test_missions_frames_and_gm_lists_are_as_long_as_in_the_books():
    lists = ("dangers", "actors", "hooks", "location_moves", "scenes", "questions", "motifs")
    assert {m.name: [len(getattr(m, name)) for name in lists] for m in RULES.missions.values()} == {
        "The Revelation": [5, 6, 3, 4, 4, 4, 4],
        "The Court of Roses": [6, 6, 3, 3, 6, 4, 4],
        "The Bloody Wing": [6, 7, 2, 4, 4, 5, 5],
    }
    assert [(len(f.questions), len(f.openers)) for f in RULES.frames.values()] == [(4, 11), *[(4, 3)] * 5]
    assert [len(group.entries) for group in RULES.gm_lists.values()] == [4, 14, 15, 7]


@pytest.mark.parametrize("generator", ["umf/person", "umf/uncanny-person"])
def test_a_child_or_teen_gets_no_romantic_or_sexual_row_however_the_parts_are_changed(generator):
    adult = re.compile(r"seduce|procreate|\blove\b|lover|married|an ex of|sensual|libertine|attracti|\bsex|desire")
    dice, seen = Random(7), Counter()
    result = generators.generate(RULES.generators[generator], RULES.tables, dice)
    for _ in range(1000):
        part = dice.choice(["age", dice.choice(list(result.draws))])
        fresh = generators.generate(result.generator, RULES.tables, dice)
        changed = [fresh, result.rerolled(part, dice), result.stepped(part, dice.choice([-1, 1]), dice)]
        for each in changed:
            seen[each.words("age") in ("child", "teen"), bool(adult.search(each.line.lower()))] += 1
        result = dice.choice(changed)
    assert seen[True, True] == 0 < min(seen[True, False], seen[False, True])
