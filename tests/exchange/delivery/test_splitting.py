import pytest

from campaigns.notes.writing import MAX_PASSAGES
from exchange.delivery.splitting import hidden, parts_of
from rules.common.inputs import MAX_PROSE
from rules.common.passages import split


def lines(pattern, count=9000):
    return "\n".join(map(pattern.format, range(count)))


@pytest.mark.parametrize(
    "text",
    [
        lines("## Day {0}\n\nIt rained on day {0}.\n", 4000),
        lines("- An entry, number {}"),
        "| Day | Weather |\n|---|---|\n" + lines("| {} | Rain again |"),
        "```\n" + lines("a line of code {}\n") + "\n```",
        lines("> [!secret]\n> Secret {0}\n\nOpen {0}\n", 250),
    ],
    ids=["paragraphs", "a list", "a table", "code", "many passages"],
)
def test_every_line_of_a_long_text_is_kept_in_order_in_parts_that_fit(text):
    parts = parts_of(text)
    assert parts[1:] and all(len(part) <= MAX_PROSE and len(split(part)[1]) <= MAX_PASSAGES for part in parts)
    kept = iter("\n".join(parts).split("\n"))
    assert all(line in kept for line in text.split("\n") if line)
    assert all(part.count("```") % 2 == 0 and not part.split("\n")[-1].startswith("#") for part in parts)
    assert all(part.startswith("| Day") for part in parts) == text.startswith("| Day")


@pytest.mark.parametrize(
    "body", [lines("> hush {}", 20_000), "> " + "hush [[Old Tom]] " * 9000], ids=["lines", "a line"]
)
def test_a_passage_that_is_cut_stays_hidden_in_every_part(body):
    parts = parts_of(f"Before.\n\n> [!secret]\n{body}\n\nAfter.")
    assert "".join(split(part)[0] for part in parts).split() == ["Before.After."]
    for words in ("hush", "[[Old Tom]]"):
        assert "".join(parts).count(words) == body.count(words)
    assert max(map(len, parts)) <= MAX_PROSE


def test_hiding_a_text_leaves_nothing_open_and_keeps_its_passages_apart():
    rest, cuts = split(hidden("# Title\n\n- one\n\n```\ncode\n```\n\n> [!secret]\n> Deeper.\n\nThe end."))
    assert not rest.strip() and ["Deeper" in cut.text for cut in cuts] == [False, True, False]
