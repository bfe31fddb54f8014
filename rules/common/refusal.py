"""The one way to say no."""

from typing import Literal

from pydantic import ValidationError

Status = Literal[401, 403, 404, 409, 413, 422, 429]


class Refusal(Exception):
    """A no, worded for a player. `field` names the input at fault; `status` is the HTTP status that it becomes."""

    def __init__(self, message: str, status: Status = 409, *, field: str = "") -> None:
        super().__init__(message)
        self.message, self.status, self.field = message, status, field


def invalid(message: str, field: str = "") -> Refusal:
    return Refusal(message, 422, field=field)


def missing() -> Refusal:
    """The same words for what is gone and what is hidden, so that asking gives nothing away."""
    return Refusal("That isn't here, or it isn't yours to see.", 404)


def not_the_author() -> Refusal:
    return Refusal("Only whoever wrote that, or the GM, can change it.", 403)


def not_the_gm() -> Refusal:
    return Refusal("Only the GM can do that.", 403)


def from_validation(error: ValidationError) -> Refusal:
    """The first of pydantic's complaints, reworded."""
    first = error.errors(include_url=False)[0]
    # A part in brackets names a branch of a union, not a field.
    field = ".".join(part for part in first["loc"] if isinstance(part, str) and "[" not in part)
    limits = first.get("ctx", {})
    wording = {
        "missing": "This needs filling in.",
        "string_too_short": "This needs filling in.",
        "string_too_long": f"Keep this to {limits.get('max_length')} characters.",
        "too_long": f"Keep this to {limits.get('max_length')} entries.",
        "int_parsing": "Use a whole number.",
        "int_from_float": "Use a whole number.",
        "int_type": "Use a whole number.",
        "greater_than_equal": f"Use {limits.get('ge')} or more.",
        "less_than_equal": f"Use {limits.get('le')} or less.",
        "extra_forbidden": "There is no such field.",
    }
    return invalid(wording.get(first["type"], first["msg"].removeprefix("Value error, ")), field)
