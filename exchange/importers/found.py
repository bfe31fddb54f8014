"""What a reader makes of a file, and the limits that every reader keeps."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from campaigns.people.creation import Person
from exchange.notebooks.notebook import Skipped
from rules.common.inputs import LINE_LENGTH, MAX_PROSE
from rules.common.refusal import Refusal, from_validation
from rules.common.sizes import MB
from rules.engine.building.conversion import ForeignCharacter

Wanted = Literal["npcs", "threads", "characters"]

MAX_BYTES = 10 * MB
MAX_UNPACKED = 50 * MB
MAX_ROWS = 2000
MAX_COLUMNS = 200
MAX_DEPTH = 40


class FoundPerson(NamedTuple):
    person: Person
    told: frozenset[int]  # the places of the secrets that players know


class FoundThread(NamedTuple):
    text: str
    secret: bool = True
    kind: str = "thread"
    owner: str = ""
    about: str = ""
    used_up: bool = False


@dataclass
class Found:
    format: str = ""
    encoding: str | None = None  # A workbook has none.
    people: list[FoundPerson] = field(default_factory=list)
    threads: list[FoundThread] = field(default_factory=list)
    characters: list[ForeignCharacter] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def count(self) -> int:
        return len(self.people) + len(self.threads) + len(self.characters)

    def skip(self, where: str, reason: str) -> None:
        self.skipped.append(Skipped(where, reason))

    def add_person(self, where: str, fields: dict[str, Any], told: frozenset[int] = frozenset()) -> None:
        """Adds a person. A field that can't be taken moves to the GM's notes; only a bad name loses the person."""
        fields = {name: value for name, value in fields.items() if value not in ("", None)}
        hp = fields.get("hp", {})
        if hp.get("max") is not None and (hp.get("value") or 0) > hp["max"]:
            reason = f"Nobody has more than their maximum, so that is {hp['value']}. The file's is in the GM's notes."
            self.skip(f"{where}, max HP", reason)
            fields |= {"hp": hp | {"max": hp["value"]}, "notes": _with(fields, f"Max HP: {hp['max']}")}
        while True:
            if len(notes := fields.get("notes", "")) > MAX_PROSE:
                fields["notes"] = shortened(notes, MAX_PROSE)
                self.skip(f"{where}, notes", f"They hold {MAX_PROSE:,} characters. The rest is left out.")
            try:
                self.people.append(FoundPerson(Person(**fields), told))
            except ValidationError as error:
                refusal = from_validation(error)
                name = refusal.field.partition(".")[0]
            else:
                return
            if name == "name":
                self.skip(where, refusal.message if name in fields else "It has no name.")
                return
            value = fields.pop(name)
            reason = refusal.message
            if name != "notes" and value:
                fields["notes"] = _with(fields, f"{'HP' if name == 'hp' else name.title()}: {_words(value)}")
                reason += " It is kept in the GM's notes."
            self.skip(f"{where}, {name}", reason)

    def add_thread(self, where: str, thread: FoundThread) -> None:
        if not thread.text:
            self.skip(where, "It has no text.")
        elif len(thread.text) > LINE_LENGTH:
            self.skip(where, f"Keep a thread to {LINE_LENGTH} characters.")
        else:
            self.threads.append(thread)


def _with(fields: dict[str, Any], note: str) -> str:
    return f"{fields.get('notes', '')}\n\n{note}".strip()


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {one}" for key, one in value.items() if one is not None)
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value)


def shortened(text: str, length: int) -> str:
    """The text, cut after a word if it is too long."""
    if len(text) <= length:
        return text
    return (text[:length].rpartition(" ")[0] or text[: length - 1]).rstrip() + "…"


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"Keep a file under {MAX_BYTES // MB} MB.", 413)


def too_many_rows() -> Refusal:
    return Refusal(f"One import takes {MAX_ROWS:,} rows of {MAX_COLUMNS} columns at most. Split the file.", 413)
