"""Names every script that a page starts with, so that a browser needn't find each by reading another."""

import posixpath
import re
from functools import cache

from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join

APP = "js/app.js"
# A call of import() isn't matched, since that script is wanted only on demand.
_IMPORT = re.compile(r'^import\s(?:[^";]*\sfrom\s)?"(.+)";', re.MULTILINE)


@cache
def module_preloads() -> str:
    names = [APP]
    for name in names:
        for address in _IMPORT.findall((settings.ASSETS / "static" / name).read_text(encoding="utf-8")):
            if (imported := posixpath.normpath(posixpath.join(posixpath.dirname(name), address))) not in names:
                names.append(imported)
    return format_html_join("", '<link rel="modulepreload" href="{}">', ([static(name)] for name in names[1:]))
