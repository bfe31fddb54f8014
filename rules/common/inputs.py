"""The types that bound what a person or a program may send."""

from typing import Annotated, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

MAX_PROSE = 50_000


def _storable(text: str) -> str:
    # PostgreSQL stores no NUL, and browsers send CRLF for a new line.
    return text.replace("\x00", "").replace("\r\n", "\n")


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("This needs filling in.")
    return text


Filled = AfterValidator(_filled)
Key = Annotated[str, StringConstraints(max_length=200), AfterValidator(_storable)]
NAME_LENGTH, LINE_LENGTH = 120, 500
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=NAME_LENGTH), AfterValidator(_storable)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LINE_LENGTH), AfterValidator(_storable)]
Prose = Annotated[str, StringConstraints(max_length=MAX_PROSE), AfterValidator(_storable)]
Pitch = Annotated[str, StringConstraints(max_length=1000), AfterValidator(_storable)]
# A text as a page was given it. Merging people joins their notes, so it can be longer than anything typed.
Earlier = Annotated[str, StringConstraints(max_length=40 * MAX_PROSE), AfterValidator(_storable)]
Amount = Annotated[int, Field(ge=-999, le=999)]
Count = Annotated[int, Field(ge=0, le=999)]


class Input(BaseModel):
    # Schemas are built on first use, which keeps start-up short.
    model_config = ConfigDict(extra="forbid", defer_build=True)

    # An action that the API offers, with every field but those in `page_only`. What is offered must work for ever.
    in_api: ClassVar[bool] = False
    page_only: ClassVar[tuple[str, ...]] = ()


ID_FIELD = "id_"


def field_name(name: str) -> str:
    """An input called `id` would hide its form's own id from scripts, and each redraw would then empty the form."""
    return ID_FIELD if name == "id" else name
