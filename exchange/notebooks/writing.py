"""Small pieces of Markdown that readers put an item's text together from."""

import re
from collections.abc import Iterable

# No database takes the first two kinds, and the last are our own marks, which a file mustn't be able to forge.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufdd0-\ufdef]")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", re.sub(r"\r{1,2}\n|\r", "\n", text))


def callout(kind: str, text: str, title: str = "") -> str:
    """A text as a callout, or nothing if there is no text."""
    if not text.strip():
        return ""
    lines = (f"[!{kind}] {title}", *text.strip("\n").split("\n"))
    return "\n".join(f"> {line}".rstrip() for line in lines)


def secret(text: str, title: str = "") -> str:
    return callout("secret", text, title)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join("- " + line.strip().replace("\n", "\n  ") for line in lines if line.strip())


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(block.strip("\n") for block in blocks if block.strip())
