"""From a form's strings to a typed input."""

from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from django.http import HttpRequest, QueryDict
from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from campaigns.quota import check_disk
from rules.common.inputs import ID_FIELD, Earlier, Line, Name, Prose
from rules.common.refusal import from_validation, invalid
from rules.engine.dice import DamageDice

Form = TypeVar("Form", bound=BaseModel)
TEXTS = (Name, Line, Prose, Earlier, DamageDice)


def parse(form: type[Form], data: QueryDict, **fixed: Any) -> Form:
    """Lists come from repeated names, dicts and nested inputs from dotted ones; unknown names are ignored.

    Where a name repeats and isn't a list the last one counts, so a hidden "false" can stand before a checkbox.
    """
    if ID_FIELD in data:
        data = data.copy()
        data.setlist("id", data.getlist(ID_FIELD))
    try:
        return form.model_validate({**_fields(form, data, ""), **fixed})
    except ValidationError as error:
        refusal = from_validation(error)
        if error.errors()[0]["type"] == "literal_error":
            # A page offers only what is allowed, so it is older than a change to the rules.
            refusal = invalid("That isn't one of the choices now.", refusal.field)
        raise refusal from None


def uploaded(request: HttpRequest, field: str, most: int, noun: str = "file") -> bytes:
    """An upload's bytes, up to one past `most`, which is enough for the file's reader to refuse it."""
    if not (files := request.FILES.getlist(field)):
        raise invalid(f"Choose a {noun} first.", field)
    check_disk(0)
    return bytes(files[0].read(most + 1))


def _fields(form: type[BaseModel], data: QueryDict, prefix: str) -> dict[str, Any]:
    values = {}
    sent = {key.removeprefix(prefix).partition(".")[0] for key in data}
    for name, field in form.model_fields.items():
        value = _value(field.annotation, data, prefix + name) if name in sent else None
        if value is None and field.annotation is bool and field.is_required():
            value = False
        if value is not None and (value != "" or _takes_blank(field)):
            values[name] = value
    return values


def _takes_blank(field: FieldInfo) -> bool:
    """A blank means "not given", except in a required text, and in one that may be left out, which it clears."""
    clears = any(kind in TEXTS for kind in get_args(field.annotation))
    return clears or (field.is_required() and field.annotation is str)


def _value(annotation: Any, data: QueryDict, name: str) -> Any:
    given = data.getlist(name)
    keys = list(dict.fromkeys(key[len(name) + 1 :].split(".")[0] for key in data if key.startswith(f"{name}.")))
    if not (given or keys):
        return None
    kinds = _kinds(annotation)
    for kind in kinds:
        origin, inner = get_origin(kind), get_args(kind)
        if keys and origin is dict:
            pairs = ((key, _value(inner[1], data, f"{name}.{key}")) for key in keys)
            blanks = (None,) if inner[1] in TEXTS else (None, "")
            return {key: value for key, value in pairs if value not in blanks}
        if keys and origin is None and isinstance(kind, type) and issubclass(kind, BaseModel):
            return _fields(kind, data, f"{name}.")
        if origin in (list, tuple, set) and keys:
            items = (_value(inner[0], data, f"{name}.{key}") for key in keys)
            return [item for item in items if item not in (None, "")]
        if origin in (list, tuple, set) and given and (len(kinds) == 1 or len(given) > 1):
            return [_scalar(_kinds(inner[0]), item) for item in given if item != ""]
    return _scalar(kinds, given[-1]) if given else None


def _scalar(kinds: list[Any], text: str) -> Any:
    # pydantic turns "1" into an int, but not into Literal[1].
    choices = (choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind))
    return next((choice for choice in choices if str(choice) == text), text)


def _kinds(annotation: Any) -> list[Any]:
    """The plain types that an annotation allows, without None."""
    if get_origin(annotation) is Annotated:
        return _kinds(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [kind for part in get_args(annotation) if part is not NoneType for kind in _kinds(part)]
    return [annotation]
