"""Only a note can hide a passage. Other texts that players read refuse one, since they would show it to them."""

from collections.abc import Mapping
from typing import Any

from django.apps import apps

from rules.common.refusal import invalid

_MARK = "[!secret"


def check_open(before: str, after: str, field: str) -> None:
    """Refuse an edit that adds a secret callout. One that came in a file doesn't stop other edits."""
    if after.lower().count(_MARK) > before.lower().count(_MARK):
        raise invalid("Players would read this [!secret] passage. Move it to a journal page, which hides it.", field)


def check_row(label: str, before: Mapping[str, Any] | None, after: Mapping[str, Any] | None) -> None:
    for column in getattr(apps.get_model(label), "open_texts", ()):
        check_open((before or {}).get(column, ""), (after or {}).get(column, ""), column)
