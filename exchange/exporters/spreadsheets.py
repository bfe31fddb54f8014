"""NPCs and threads as CSV, with the headings that exchange.importers reads back."""

import csv
import io
import json
from collections.abc import Iterable, Sequence

from campaigns.models import Seat, Thread
from campaigns.people.fields import FIELDS
from campaigns.people.queries import PersonCard, cards_for, cast
from exchange.importers.grids import FORMULA

_PUBLIC = ("Name", "Kind", "Revealed", "Look")
_PROFILE = {field.label: field.name for field in FIELDS}


def npcs_csv(seat: Seat) -> bytes:
    cards = cards_for(seat, list(cast(seat).order_by("created", "id")))
    profile = _PROFILE if seat.is_gm else {}
    most = max((len(card.secrets) for card in cards), default=0)
    header = [*_PUBLIC, *profile, "Secrets revealed", *(f"Secret {number + 1}" for number in range(most))]
    return _csv([header, *(_npc(card, profile.values()) for card in cards)])


def _npc(card: PersonCard, fields: Iterable[str]) -> list[object]:
    subject = card.subject
    told = " ".join(str(number) for number, secret in enumerate(card.secrets, 1) if secret.revealed)
    public = (subject.name, subject.kind, subject.revealed, subject.tagline)
    return [*public, *(getattr(card.profile, name) for name in fields), told, *(one.text for one in card.secrets)]


def threads_csv(seat: Seat) -> bytes:
    threads = Thread.objects.visible_to(seat).select_related("owner", "about").order_by("created", "id")
    rows = (
        (t.text, t.secret, t.kind, t.owner and t.owner.name, t.about_name(seat), t.used_up is not None) for t in threads
    )
    return _csv([("Thread", "Secret", "Kind", "Character", "About", "Used up"), *rows])


def _csv(rows: Sequence[Sequence[object]]) -> bytes:
    out, width = io.StringIO(), len(rows[0])
    # Every cell is quoted, or a spreadsheet that splits at semicolons could find a formula inside one.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerows([*map(_cell, row), *[""] * (width - len(row))] for row in rows)
    # Excel needs the mark to know UTF-8.
    return out.getvalue().encode("utf-8-sig")


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False, sort_keys=True) if value else ""
    text = "" if value is None else str(value)
    return f"'{text}" if FORMULA.match(text) else text
