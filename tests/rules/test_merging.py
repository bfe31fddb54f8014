"""Two people's edits to one text."""

import time
from random import Random

import pytest

from rules.common import merging
from rules.common.inputs import MAX_PROSE, Name, Prose
from rules.common.merging import Overlap, merge
from rules.common.refusal import Refusal
from rules.common.revising import Conflict, Revising, version_of


def revised(base, mine, theirs, kind=Prose, keep=""):
    return Revising(was={"text": base}, keep={"text": keep}).revised("text", theirs, mine, kind)


MERGED = [
    ("The door is red.", "The old door is red.", "The door is blue.", "The old door is blue."),
    ("One.\nTwo.\nThree.", "One.\nThree.", "One.\nTwo.\nThree.\nFour.", "One.\nThree.\nFour."),
    ("Clues", "Clues\nA key", "Clues\nA map", "Clues\nA map\nA key"),
    ("", "Mine", "Theirs", "Theirs\nMine"),
    ("Seen.", "Seen. Anna lied.", "Seen. Bob ran.", "Seen. Bob ran.\nAnna lied."),
    ("- b\n", "- mine\n- b\n", "- theirs\n- b\n", "- theirs\n- mine\n- b\n"),
    ("One.", "Note: One.", "Top.\nOne.", "Top.\nNote: One."),
    ("teh cat sat", "the cat sat down", "the cat sat", "the cat sat down"),
    ("门是红色的。窗开着。", "门是蓝色的。窗开着。", "门是红色的。窗关着。", "门是蓝色的。窗关着。"),
    ("A 🎲 roll", "A 🎲🎲 roll", "A 🎲 roll!", "A 🎲🎲 roll!"),
]


@pytest.mark.parametrize(("base", "mine", "theirs", "both"), MERGED)
def test_edits_that_do_not_overlap_are_both_kept_once_however_often_they_come(base, mine, theirs, both):
    merged = revised(base, mine, theirs)
    assert merged == both
    assert revised(base, mine, merged) == merged


def test_two_people_typing_at_the_end_each_keep_their_own_line():
    stored, sent = "", {"a": "", "b": ""}
    lines = {"a": "The door was open all night", "b": "Anna has the other key"}
    for length in range(3, 30, 2):
        for who, line in lines.items():
            stored, sent[who] = revised(sent[who], line[:length], stored), line[:length]
    assert stored == "The door was open all night\nAnna has the other key"


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "overlap"),
    [
        ("The door is red.", "The door is blue.", "The door is green.", ("blue", "green")),
        ("The door.", "The red door.", "The blue door.", ("red ", "blue ")),
        ("Keep. Anna lied. End.", "Keep. End.", "Keep. Anna never lied. End.", ("", "Anna never lied. ")),
        (
            "So we ran home.",
            "So they walked away.",
            "So we quickly ran home.",
            ("they walked away", "we quickly ran home"),
        ),
    ],
)
def test_edits_to_the_same_words_are_an_overlap(base, mine, theirs, overlap):
    assert [piece for piece in merge(base, mine, theirs) if isinstance(piece, Overlap)] == [overlap]


@pytest.mark.parametrize(("side", "door"), [("mine", "blue"), ("theirs", "green"), ("both", "green / blue")])
def test_settling_an_overlap_keeps_every_other_edit(side, door):
    theirs = "First. The door is green. Last, and theirs."
    edit = ("First. The door is red. Last.", "Mine first. The door is blue. Last.", theirs)
    assert revised(*edit, keep=f"{side}:{version_of(theirs)}") == f"Mine first. The door is {door}. Last, and theirs."


def test_a_choice_made_before_their_next_edit_is_asked_again():
    with pytest.raises(Conflict):
        revised("red", "blue", "grey", keep=f"mine:{version_of('green')}")


def test_the_space_that_a_short_text_lost_on_its_way_in_is_no_edit():
    assert revised("Anna ", "Anna Forth", "Anna", Name) == "Anna Forth"


def test_a_merge_too_long_for_its_box_is_a_conflict():
    edit = ("Anna", "x" * 100 + " Anna", "Anna " + "y" * 100, Name)
    with pytest.raises(Conflict):
        revised(*edit)
    with pytest.raises(Refusal, match="don't fit"):
        revised(*edit, keep=f"both:{version_of(edit[2])}")


@pytest.mark.parametrize("seed", range(3))
def test_no_typed_word_is_lost_or_doubled(seed):
    rng, clean = Random(seed), 0

    def edited(words, mark):
        words = list(words)
        for number in range(rng.randint(1, 3)):
            at = rng.randint(0, len(words))
            words[at : at + rng.choice((0, 0, 1, 3))] = [f"{mark}{number}"]
        return words

    for _ in range(300):
        base = rng.choices(["the", "a", "door", "key.", "\n", "Anna"], k=rng.randint(0, 40))
        mine, theirs = edited(base, "mine"), edited(base, "theirs")
        pieces = merge(*map(" ".join, (base, mine, theirs)))
        text = "".join(piece if isinstance(piece, str) else piece.settled("both") for piece in pieces)
        assert all(text.count(word) == 1 for word in mine + theirs if word[-1].isdigit()), (base, mine, theirs)
        clean += not any(isinstance(piece, Overlap) for piece in pieces)
    assert 100 < clean < 300


def test_edits_at_both_ends_of_the_longest_note_are_merged():
    middle = " ".join(f"word{number}" for number in range(5500))
    assert len(middle) > 0.9 * MAX_PROSE
    theirs = middle.replace("word2000 ", "theirs ")
    assert revised(middle, f"Top {middle} end", theirs) == f"Top {theirs} end"


@pytest.mark.parametrize("length", [merging.MAX_TOKENS, MAX_PROSE, 1_000_000])
def test_the_work_is_bounded(length):
    rng = Random(1)
    texts = ["".join(rng.choices("!?.,;:-+", k=length)) for _ in range(3)]
    started = time.process_time()
    assert any(isinstance(piece, Overlap) for piece in merge(*texts))
    assert time.process_time() - started < 1
