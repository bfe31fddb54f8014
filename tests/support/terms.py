"""Pages as they read, for tests that look for a sentence with a term in it."""

import re


def unmarked(html):
    return re.sub(r'<a class="term"[^>]*>(.*?)</a>', r"\1", html)
