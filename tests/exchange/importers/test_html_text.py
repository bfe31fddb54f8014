import pytest

from exchange.importers.html_text import MAX_TAGS, to_markdown
from rules.common import passages
from rules.common.refusal import Refusal

SECRET = '<section class="secret" id="secret-a1"><p>Drowned.</p><ul><li>Twice</li></ul></section>'


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<h2>Weir</h2><p>It&rsquo;s <strong>deep</strong>.<br>Very.</p>", "## Weir\n\nIt’s **deep**.\nVery."),
        ("<p>Ask [[Old_Tom]] or [[_Ash_|a*b]].</p>", "Ask [[Old_Tom]] or [[_Ash_|a*b]]."),
        ("<p># 2*3 _is_ snake_case</p>", r"\# 2\*3 \_is\_ snake_case"),
        (
            '<a href="javascript:go()">Go</a> <a href="https://example.org/a b">on</a>',
            "Go [on](https://example.org/a%20b)",
        ),
        ("<p>One\n   line</p><script>alert(1)</script><style>p {}</style>", "One line"),
        ('<iframe width="9" src="https://example.org/film"></iframe>', "<https://example.org/film>"),
        ('<img src="art/weir.png" alt="The weir">', "The weir"),
        (
            "<table><tr><td>a|b</td><td><p>[[Tom|him]]</p><p>too</p></td></tr><tr><td>1</td><td>2</td></tr></table>",
            "| a\\|b | [[Tom\\|him]] too |\n| --- | --- |\n| 1 | 2 |",
        ),
        (f"<p>Open.</p>{SECRET}After.", "Open.\n\n> [!secret]\n> Drowned.\n>\n> - Twice\n\nAfter."),
    ],
)
def test_html_becomes_our_markdown(html, markdown):
    assert to_markdown(html) == markdown


@pytest.mark.parametrize(
    "html",
    [
        f"<table><tr><td>Open{SECRET}</td></tr></table>After",
        f"<h1>Open{SECRET}</h1>After",
        f"<ul><li>Open{SECRET}</li><li>After</li></ul>",
        f"<blockquote>Open{SECRET}After</blockquote>",
        f"<pre>Open{SECRET}After</pre>",
        "Open<DIV class='revealed secret'><div>Drowned.</div><div class=secret>x</div>Twice</div>After",
        "<div>" * 3000 + f"Open{SECRET}After",
    ],
    ids=range(7),
)
def test_a_secret_section_is_one_passage_wherever_it_stands(html):
    rest, (cut,) = passages.split(to_markdown(html))
    assert [word for word in ("Open", "Drowned", "Twice", "After") if word in rest] == ["Open", "After"]
    assert "Drowned" in cut.text
    assert "Twice" in cut.text


def test_the_caller_says_what_stands_for_a_picture():
    html = '<table><tr><td><img data-gallery-id="7"></td></tr></table>'
    assert "![[7]]" in to_markdown(html, lambda image: f"![[{image['data-gallery-id']}]]")


def test_too_many_tags_are_refused():
    with pytest.raises(Refusal, match="HTML tags"):
        to_markdown("<div>" * (MAX_TAGS + 1))
