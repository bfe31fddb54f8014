"""The typesetter's limits, and whatever Markdown can throw at it."""

import threading

import pytest
from django.http import HttpResponse

from exchange.exporters.paper import documents, press
from rules import library
from rules.common.markup import markdown
from rules.common.refusal import Refusal
from rules.games import GAMES
from tests.exchange.exporters.paper.pdf_text import Printed

# Typesetting is the same on either database.
pytestmark = pytest.mark.sqlite


def page(body):
    return f'<main data-title="T" data-head="H" data-credit="C">{body}</main>'


def printed(html):
    return Printed(HttpResponse(press.press(html, "a4"), content_type="application/pdf"))


def test_any_markdown_is_set_even_inside_a_card():
    words = [f"word{letter}" for letter in "abcdefghijkl"]
    text = (
        "# {}\n\n> {}\n\n7. {}\n8. ~~{}~~ `{}` [{}](/x)\n\n| {} | x |\n|-|-|\n| {} | y |\n\n    {}\n\n---\n\n-\n\n"
        f"{'> ' * 19}{{}}\n\n{'- ' * 9}{{}}\n\n{'*' * 60}{{}}{'*' * 60}"
    ).format(*words)
    card = f'<div class="columns"><article class="card"><div class="prose">{markdown(text)}</div></article></div>'
    assert not printed(page(card)).lacks(*words)


def test_a_card_taller_than_a_page_goes_on_over_it():
    lines = [f"Line {n} here" for n in range(200)]
    cards = f'<article class="card">{"".join(f"<p>{line}</p>" for line in lines)}</article><p>After</p>'
    found = printed(page(f'<div class="columns">{cards}</div>'))
    assert not found.lacks(*lines, "After") and not found.strays


def test_a_slow_layout_is_stopped_and_frees_its_place(monkeypatch):
    monkeypatch.setattr(press, "_presses", threading.BoundedSemaphore(1))
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="seconds to lay out"):
        patch.setattr(press, "SECONDS", 0.001)
        press.press(page("<p>Slow</p>"), "a4")
    assert not printed(page("<p>Next</p>")).lacks("Next")


def test_a_busy_press_says_so(monkeypatch):
    monkeypatch.setattr(press, "_presses", threading.Semaphore(0))
    monkeypatch.setattr(press, "_PATIENCE", 0.01)
    with pytest.raises(Refusal) as refused:
        press.press(page(""), "a4")
    assert refused.value.status == 429


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_playbook_is_set(db, game):
    rules = library.catalogue(game)
    for playbook in rules.playbooks.values():
        found = printed(documents.blank_playbook(rules, playbook).html)
        assert not found.lacks(playbook.name) and not found.strays and not found.shows("has no font")
