"""A move's whole rule as Markdown. It is made from the pages' macro, so the vault can't leave a part out."""

from typing import Any

from django.template.loader import render_to_string
from markdownify import MarkdownConverter

from rules.games import GAMES
from rules.packs.catalogue import Catalogue
from rules.packs.schema.moves import Move


class _Converter(MarkdownConverter):
    """A converter that writes outcomes as paragraphs, since Obsidian has no definition lists."""

    def convert_dt(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f"\n\n**{text.strip()}:** "

    def convert_dd(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f"{text.strip()}\n\n"


def rule_text(move: Move, rules: Catalogue) -> str:
    html = render_to_string("vault/move.html", {"move": move, "rules": rules, "game": GAMES[rules.game]})
    converter = _Converter(bullets="-", heading_style="atx", escape_underscores=False, wrap=True, wrap_width=None)
    return str(converter.convert(html)).strip()
