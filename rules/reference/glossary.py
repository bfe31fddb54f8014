"""A game's terms: finding them in a text, and making each a link that carries its one sentence."""

import re
import threading
from collections.abc import Iterator

from cachetools import LRUCache, cached
from django.urls import reverse
from django.utils.text import slugify
from markupsafe import Markup, escape

from rules.engine.game import Game
from rules.packs.schema.learning import GameTerm

# An attribute may hold a ">", so a tag ends only outside quotes.
_TAG = re.compile(r"""(<(?:"[^"]*"|'[^']*'|[^"'>])*>)""")
# A control can't hold another, and a heading or a piece of code is no place for one.
_CLOSED_TO_LINKS = re.compile(r"<(/?)(?:a|button|label|summary|select|textarea|code|h[1-6])[\s>]")
# Characters of marked text, over all games.
_REMEMBERED = 2_000_000


class Glossary:
    def __init__(self, game: Game) -> None:
        terms = game.manifest.terms
        self.page = reverse("rules-terms", args=[game.id])
        self._named = {term.name.lower(): term for term in terms}
        # A phrase that stands for no term is matched like any other, and so hides the word inside it.
        forms: dict[str, GameTerm | None] = {str(escape(one)): None for term in terms for one in term.unless}
        forms |= {str(escape(form)): term for term in terms for form in term.forms}
        self._forms = forms
        longest_first = sorted(forms, key=len, reverse=True)
        any_form = "|".join(f"(?ai:{re.escape(one)})" if one.islower() else re.escape(one) for one in longest_first)
        self._pattern = re.compile(rf"(?<![\w&#-])(?:{any_form or '(?!)'})(?![\w-])")

    def url(self, term: GameTerm) -> str:
        return f"{self.page}#{term_id(term)}"

    def link(self, term: GameTerm, words: str) -> str:
        """`words` is HTML. The sentence travels with the link, so a tap needs no signal."""
        return f'<a class="term" href="{self.url(term)}" title="{escape(term.name)}: {escape(term.text)}">{words}</a>'

    def _term(self, form: str) -> GameTerm | None:
        return self._forms[form if form in self._forms else form.lower()]

    def found_in(self, text: str) -> Iterator[GameTerm]:
        """A text that is a term's name and no more is that term, however common the word."""
        if text.lower() in self._named:
            yield self._named[text.lower()]
        else:
            yield from filter(None, map(self._term, self._pattern.findall(escape(text))))

    def marked(self, html: str) -> Markup:
        """The HTML with a link at the first use of each term."""
        pieces, depth, met = _TAG.split(html), 0, set[str]()

        def linked(found: re.Match[str]) -> str:
            term = self._term(found[0])
            if term is None or term.name in met:
                return found[0]
            met.add(term.name)
            return self.link(term, found[0])

        for place, piece in enumerate(pieces):
            if place % 2 == 0:
                pieces[place] = piece if depth else self._pattern.sub(linked, piece)
            elif edge := _CLOSED_TO_LINKS.match(piece):
                depth += -1 if edge[1] else 1
        return Markup("".join(pieces))


def _by_text_and_id(text: str, game: Game) -> tuple[str, str]:
    """A key that doesn't keep a GM's own game in memory."""
    return text, game.id


@cached(LRUCache(64), key=lambda game: game.id, lock=threading.Lock())
def glossary_of(game: Game) -> Glossary:
    return Glossary(game)


def term_id(term: GameTerm) -> str:
    return slugify(term.name, allow_unicode=True)


def with_terms(text: str, game: Game) -> Markup:
    """Plain text or HTML, with its terms made tappable. A text is marked once, and then remembered."""
    return _remembered(str(escape(text)), game) if text else Markup()


@cached(LRUCache(_REMEMBERED, lambda html: len(html) + 200), key=_by_text_and_id, lock=threading.Lock())
def _remembered(html: str, game: Game) -> Markup:
    return glossary_of(game).marked(html)


def term_links(game: Game, *texts: str) -> list[Markup]:
    """A link for each term in these short texts, which stand on controls and so can't hold one."""
    return list(dict.fromkeys(link for text in texts if text for link in _links_in(text, game)))


@cached(LRUCache(4096), key=_by_text_and_id, lock=threading.Lock())
def _links_in(text: str, game: Game) -> tuple[Markup, ...]:
    glossary = glossary_of(game)
    return tuple(Markup(glossary.link(term, escape(term.name))) for term in glossary.found_in(text))
