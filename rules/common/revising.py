"""Actions that take what a person changed in a form, and apply it to what is stored now."""

import hashlib
from functools import cache
from typing import Annotated, Any, NoReturn, TypeVar

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from rules.common.inputs import Earlier, Input, Key, Line, Prose
from rules.common.merging import Overlap, Piece, Side, merge
from rules.common.refusal import Refusal, from_validation, invalid

Form = TypeVar("Form", bound=BaseModel)

_SIDES: tuple[Side, ...] = ("mine", "theirs", "both")


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Conflict(Refusal):
    """A refusal that carries the merged text in pieces, so that whoever came second sees both sides."""

    def __init__(self, field: str, theirs: str, pieces: list[Piece]) -> None:
        super().__init__("Someone else changed the same words while you were writing.", field=field)
        self.theirs, self.pieces = theirs, pieces


def _from_an_old_page(_: str) -> NoReturn:
    raise ValueError("The server has been upgraded since this was typed. Copy it, and reload the page.")


class Revising(Input):
    """An action that edits what somebody else may be editing. Without these fields it simply overwrites.

    `was` and `keep` go by an input's name, with a colon for each dot.
    """

    page_only = ("changed", "was", "keep", "version")

    # The names of the inputs that were changed.
    changed: Annotated[list[Line], Field(max_length=500)] | None = None
    # Each text as it stood before the typing began.
    was: Annotated[dict[Key, Earlier], Field(max_length=500)] = {}
    # How to settle a conflict: a side, and the version of their text that was shown, as in "both:1f3a…".
    keep: Annotated[dict[Key, Key], Field(max_length=500)] = {}
    # Pages once sent this in place of `was`. To ignore it would overwrite the other person's text.
    version: Annotated[Key, AfterValidator(_from_an_old_page)] | None = None

    def revised(self, name: str, stored: str, typed: str | None, kind: Any = Line) -> str:
        """The stored text with this person's edit made to it. `kind` is the type that the result must fit."""
        key = name.replace(".", ":")
        if typed is None or key not in self.was:
            return stored if typed is None else typed
        # What was typed has been tidied on its way in, and that must not count as an edit.
        base = _fitted(self.was[key], kind) or self.was[key].strip()
        pieces = merge(base, typed, stored, has_lines=kind in (Prose, Earlier))
        if pieces in ([stored], [typed]):
            return str(pieces[0])
        if not any(isinstance(piece, Overlap) for piece in pieces):
            merged = _fitted("".join(map(str, pieces)), kind)
            if merged and merged.strip():
                return merged
            pieces = [Overlap(typed, stored)]
        side = next((side for side in _SIDES if self.keep.get(key) == f"{side}:{version_of(stored)}"), None)
        if side is None:
            raise Conflict(name, stored, pieces)
        settled = "".join(piece if isinstance(piece, str) else piece.settled(side) for piece in pieces)
        fitted = stored if settled == stored else _fitted(settled, kind)
        if fitted is None:
            raise invalid("The two don't fit here together. Keep one, or shorten yours.", name)
        return fitted

    def applied_to(self, stored: Form, typed: Form) -> Form:
        """A whole form as it is stored now, with the inputs that were changed taken from `typed`."""
        if self.changed is None:
            return typed
        values, given = stored.model_dump(), typed.model_dump()
        for name in self.changed:
            self._apply(name, name.split("."), values, given)
        try:
            return type(stored).model_validate(values)
        except ValidationError as error:
            raise from_validation(error) from None

    def _apply(self, name: str, path: list[str], values: Any, given: Any) -> None:
        key: Any = int(path[0]) if isinstance(given, list) and path[0].isdecimal() else path[0]
        if not _has(given, key) or (isinstance(values, dict) and key not in values):
            return
        if isinstance(values, list) and key >= len(values):
            values.extend(given[len(values) : key + 1])
        elif path[1:]:
            self._apply(name, path[1:], values[key], given[key])
        elif isinstance(given[key], str) and isinstance(values[key], str):
            kind = Earlier if "\n" in values[key] + given[key] else Line
            values[key] = self.revised(name, values[key], given[key], kind)
        elif isinstance(given[key], list) and name.replace(".", ":") in self.was:
            lines = self.revised(name, "\n".join(map(str, values[key])), "\n".join(map(str, given[key])), Earlier)
            values[key] = [line for line in lines.split("\n") if line.strip()]
        else:
            values[key] = given[key]


def _has(values: Any, key: int | str) -> bool:
    return key in range(len(values)) if isinstance(values, list) else isinstance(values, dict) and key in values


@cache
def _adapter(kind: Any) -> TypeAdapter[str]:
    return TypeAdapter(kind)


def _fitted(text: str, kind: Any) -> str | None:
    try:
        return _adapter(kind).validate_python(text)
    except ValidationError:
        return None
