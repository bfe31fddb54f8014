"""What every template can call. Nothing here may run a query: a page's data comes from its own properties."""

from functools import cache
from typing import Any

from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.templatetags.static import static
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined

from campaigns.web.address import is_local, url
from campaigns.web.browsers import in_app, on_ios
from rules.common.inputs import field_name
from rules.common.link_syntax import unlinked
from rules.common.markup import inline, markdown
from rules.common.sizes import size_text
from rules.common.words import initials, signed, without_the
from rules.engine.wording.moves import Wording
from rules.games import GAMES
from rules.reference.fragments import kept_html
from rules.reference.glossary import term_links, with_terms
from rules.reference.links import anchor, rule_url
from umfsite.assets.scripts import module_preloads
from umfsite.web.fragment_cache import cached
from umfsite.web.rendering import quick_environment


@cache
def entry_template(kind: str) -> str:
    name = f"log/kinds/{kind}.html"
    try:
        get_template(name)
    except TemplateDoesNotExist:
        return "log/kinds/plain.html"
    return name


def qr_image(text: str) -> str:
    import segno  # On first use: most requests never draw one.

    return segno.make(text, micro=False).svg_data_uri(border=2, omitsize=True, light="#fff")


def environment(**options: Any) -> Environment:
    env = quick_environment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(url=url, static=cache(static), htmx_script=cache(htmx_script))
    env.globals.update(module_preloads=module_preloads)
    env.globals.update(kept_html=kept_html, wording=Wording, rule_url=rule_url, anchor=anchor, term_links=term_links)
    env.filters.update(signed=signed, without_the=without_the, markdown=markdown, inline=inline, qr=qr_image)
    env.filters.update(initials=initials, unlinked=unlinked, terms=with_terms, size=size_text, cached=cached)
    env.filters.update(field_name=field_name)
    env.globals.update(entry_template=entry_template, games=GAMES, is_local=is_local, in_app=in_app, on_ios=on_ios)
    return env
