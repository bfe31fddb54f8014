"""What every template can call."""

from functools import cache
from typing import Any

from django.templatetags.static import static
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined

from campaigns.changes.log import entry_template
from campaigns.changes.texts import version_of
from campaigns.notes import wiki
from campaigns.web.address import is_local, url
from characters.builder.solo_views import made_alone
from rules.common.markup import inline, markdown
from rules.common.words import signed
from rules.engine.wording.moves import Wording
from rules.games import GAMES
from rules.reference.fragments import kept_html
from rules.reference.links import anchor, rule_url
from table.gm_screen.foes import foe_of
from table.journal.absence import missed
from umfsite.rendering import QuickEnvironment


def qr_image(text: str) -> str:
    import segno  # On first use: most requests never draw one.

    return segno.make(text, micro=False).svg_data_uri(border=2, omitsize=True, light="#fff")


def environment(**options: Any) -> Environment:
    env = QuickEnvironment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(url=url, static=cache(static), htmx_script=htmx_script)
    env.globals.update(kept_html=kept_html, wording=Wording, rule_url=rule_url, anchor=anchor)
    env.filters.update(signed=signed, markdown=markdown, inline=inline, qr=qr_image)
    env.globals.update(entry_template=entry_template, games=GAMES, version_of=version_of, is_local=is_local)
    env.globals.update(made_alone=made_alone, foe_of=foe_of)
    env.globals.update(linked=wiki.render, backlinks=wiki.backlinks, missed=missed)
    return env
