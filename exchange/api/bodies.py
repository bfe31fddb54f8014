"""Reading a request's JSON strictly. Views do it themselves, since what a body may hold depends on the game."""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from io import BufferedRandom
from tempfile import TemporaryFile
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from pydantic import BaseModel, ValidationError, create_model
from pydantic_core import from_json, to_json

from exchange.intake.files import check_body
from rules.common.inputs import Input
from rules.common.refusal import Refusal, from_validation, invalid
from rules.common.sizes import MB

Body = TypeVar("Body", bound=Input)
View = TypeVar("View", bound=Callable[..., Any])
Shapes = Callable[[], list[type[BaseModel]]]

MAX_BODY = MB
_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
# For the `openapi_extra` of a call whose body is a file.
FILE_BODY = {"requestBody": {"required": True, "content": _BYTES}}


def takes(shapes: type[Input] | Shapes) -> Callable[[View], View]:
    """Names a call's body in the OpenAPI document: an input, or a function that lists the alternatives."""

    def mark(view: View) -> View:
        vars(view)["shapes"] = (lambda: [shapes]) if isinstance(shapes, type) else shapes
        return view

    return mark


def gives(shape: type[BaseModel]) -> Callable[[View], View]:
    """Names the file that a call sends, in the OpenAPI document. As its `response`, it would be built at start-up."""

    def mark(view: View) -> View:
        vars(view)["file"] = shape
        return view

    return mark


def fields_of(request: HttpRequest) -> dict[str, Any]:
    if len(request.body) > MAX_BODY:
        raise Refusal("Keep a request's body under 1 MB.", 413)
    try:
        fields = from_json(request.body, allow_inf_nan=False)
    except ValueError as error:
        raise invalid(f"The body isn't JSON in UTF-8: {error}.") from None
    if not isinstance(fields, dict):
        raise invalid("The body must be a JSON object.")
    return fields


@contextmanager
def body_on_disk(request: HttpRequest, *, is_archive: bool = False) -> Iterator[BufferedRandom]:
    """An import's body as a file, since it may be too large for memory."""
    size = int(request.META.get("CONTENT_LENGTH") or 0)
    check_body(size, size, is_archive=is_archive)
    with TemporaryFile(dir=settings.DATA_DIR) as file:
        shutil.copyfileobj(request, file, MB)
        file.seek(0)
        yield file


def checked(shape: type[Body], fields: Mapping[str, Any]) -> Body:
    """The fields as this input. Nothing is converted: true is no amount, and neither is "3"."""
    for name in shape.page_only:
        if name in fields:
            raise invalid("There is no such field.", name)
    try:
        return shape.model_validate_json(to_json(fields), strict=True)
    except ValidationError as error:
        raise from_validation(error) from None


def read(request: HttpRequest, shape: type[Body]) -> Body:
    return checked(shape, fields_of(request))


def read_action(request: HttpRequest, actions: Mapping[str, type[Body]]) -> Body:
    fields = fields_of(request)
    action = actions.get(kind) if isinstance(kind := fields.get("type"), str) else None
    if action is None or not action.in_api:
        offered = sorted(name for name, one in actions.items() if one.in_api)
        raise invalid(f"Choose one of these types: {', '.join(offered)}.", "type")
    return checked(action, fields)


def described(name: str, *parts: type[Input], without: tuple[str, ...] = ()) -> type[BaseModel]:
    """The offered fields of these inputs as one body, for the OpenAPI document alone."""
    fields: dict[str, Any] = {
        key: (field.annotation, ... if key == "type" else field)
        for part in parts
        for key, field in part.model_fields.items()
        if key not in (*part.page_only, *without)
    }
    return create_model(name, __base__=Input, __doc__=parts[-1].__doc__, **fields)


def offered_shapes(actions: Mapping[str, type[Input]], prefix: str = "") -> list[type[BaseModel]]:
    return [
        described(prefix + kind.title().replace("_", ""), action) for kind, action in actions.items() if action.in_api
    ]
