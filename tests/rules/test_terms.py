"""A game's terms: which words are marked, and that marking changes nothing else."""

import re

import pytest
from markupsafe import Markup

from rules.common.markup import inline, markdown
from rules.games import GAMES
from rules.reference.glossary import Glossary, term_id, term_links, with_terms

UMF, KULT = GAMES["umf"], GAMES["kult"]
LINK = re.compile(r'<a class="term" href="[^"]*" title="([^:]*): [^"]*">(.*?)</a>')


def marked(text, game=UMF):
    return LINK.findall(with_terms(text, game))


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Hold 3. Spend 1 hold for +1 forward.", [("Hold", "Hold"), ("Forward", "forward")]),
        ("Add your Strong die.", [("Signature die", "Strong die")]),
        ("Clear two debilities", [("Debility", "debilities")]),
        ("It ignores armor, and has 1 piercing", [("Ignores armor", "ignores armor"), ("Piercing", "piercing")]),
        ("Roll+CON to run a con", [("CON", "CON")]),
        ("Hold up your mask on the threshold, close to hand", []),
        ("Holdé and straightforward", []),
    ],
)
def test_the_first_use_of_each_term_is_marked(text, terms):
    assert marked(text) == terms


def test_each_game_has_its_own_words():
    assert marked("Avoid Harm, or take 2 Harm and no harm to your Stability", KULT) == [
        ("Harm", "Harm"),
        ("Stability", "Stability"),
    ]
    assert marked("2 Harm to your Stability") == []
    assert "gives the GM" in with_terms("hold 1", KULT) and "gives you" in with_terms("hold 1", UMF)


def test_plain_text_stays_text():
    html = with_terms("<b onclick='x'>1 XP</b> & more", UMF)
    assert LINK.sub(r"\2", html) == "&lt;b onclick=&#39;x&#39;&gt;1 XP&lt;/b&gt; &amp; more" and "title=" in html


@pytest.mark.parametrize(
    "html",
    [
        inline('[more XP](https://example.org "</a> XP > armor")'),
        markdown("# Armor\n\n`HP`"),
        Markup("<label><input name='a > XP'><b>Armor</b></label><button>XP</button><summary>HP</summary>"),
    ],
)
def test_nothing_is_marked_inside_a_control_a_heading_or_a_tag(html):
    assert with_terms(html, UMF) == html
    assert marked(html + " then XP") == [("XP", "XP")]


def test_a_text_is_marked_once(monkeypatch):
    first = with_terms("Take 977 damage.", UMF)
    monkeypatch.delattr(Glossary, "marked")
    assert with_terms("Take 977 damage.", UMF) is first


def test_an_everyday_word_counts_when_it_stands_alone_as_a_tag():
    links = term_links(UMF, "close", "Stay close", "", "Dazed", "−1 while dazed")
    assert [LINK.match(link)[1] for link in links] == ["Close", "Dazed"]


@pytest.mark.parametrize("game", GAMES)
def test_every_stat_debility_result_and_range_is_a_term_of_one_sentence(game):
    manifest = GAMES[game].manifest
    gear = manifest.gear
    words = [*manifest.stat_labels.values(), *manifest.debilities, *manifest.band_names.values()]
    words += [*gear.melee, *gear.ranged, *gear.penalties, *gear.swaps, manifest.words.playbook, manifest.words.damage]
    assert [word for word in words if not term_links(GAMES[game], word)] == []
    assert len({term_id(term) for term in manifest.terms}) == len(manifest.terms)
    assert [term.name for term in manifest.terms if not re.fullmatch(r"[^.]+\.", term.text)] == []
