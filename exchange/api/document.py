"""The OpenAPI document: django-ninja's, with the bodies, headers and errors that it can't see."""

from typing import Any, get_type_hints

from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema
from ninja.operation import Operation
from ninja.schema import NinjaGenerateJsonSchema
from pydantic import TypeAdapter

from exchange.api.calls import Json
from exchange.api.replies import Error
from rules.engine.game import Game
from rules.games import GAMES

_ERRORS = {
    401: "No key, or a revoked one.",
    403: "Not this seat's to do.",
    404: "Missing, or hidden from this seat.",
    409: "The state doesn't allow it.",
    413: "Too large, or too many.",
    422: "Invalid.",
    429: "Too many requests.",
    503: "The database is full or out of reach. Nothing was saved; try again.",
}
_IDEMPOTENCY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "schema": {"type": "string"},
    "description": "For a day, a repeat gets the first reply and changes nothing. With a different request it is 409.",
}


class Document(OpenAPISchema):
    def operation_details(self, operation: Operation) -> Json:
        details, marks = super().operation_details(operation), vars(operation.view_func)
        details["operationId"] = operation.view_func.__name__
        for parameter in details["parameters"]:
            # Not a Literal on the view, where an unknown game would be 422 and not 404.
            if parameter["name"] == "game":
                parameter["schema"]["enum"] = list(GAMES)
        if "shapes" in marks:
            content = self._content(marks["shapes"](), "{model}Input") | details.get("requestBody", {}).get(
                "content", {}
            )
            details["requestBody"] = {"required": True, "content": content}
        if "file" in marks:
            details["responses"][200]["content"] = {"application/json": {"schema": self._file(marks["file"])}}
        if "idempotent" in marks:
            details["parameters"].append(_IDEMPOTENCY_KEY)
        for status, description in _ERRORS.items():
            if (status != 401 or operation.auth_callbacks) and (status != 413 or operation.methods != ["GET"]):
                details["responses"].setdefault(status, {"description": description, "content": self._content([Error])})
        return details

    def get_components(self) -> Json:
        self.schemas["Character"]["anyOf"] = [self._summary(game) for game in GAMES.values()]
        return super().get_components()

    def _summary(self, game: Game) -> Json:
        """A game's own fields are whatever its sheet's `summary` is annotated to return."""
        sheet = get_type_hints(game.sheet)["return"]
        return self._schema(get_type_hints(sheet.summary)["return"], game.id.title() + "Sheet{model}")

    def _file(self, shape: Any) -> Json:
        """A file's schema, as django-ninja would write that of a `response`."""
        options: Json = {"by_alias": False, "mode": "serialization", "schema_generator": NinjaGenerateJsonSchema}
        schema = TypeAdapter(list[shape]).json_schema(ref_template=REF_TEMPLATE, **options)
        self.add_schema_definitions(schema["$defs"])
        item: Json = schema["items"]
        return item

    def _content(self, shapes: list[Any], naming: str = "{model}") -> Json:
        schemas = [self._schema(shape, naming) for shape in shapes]
        return {"application/json": {"schema": schemas[0] if len(schemas) == 1 else {"anyOf": schemas}}}

    def _schema(self, shape: Any, naming: str) -> Json:
        """A shape's schema. `naming` keeps a game's shapes, inputs and replies from taking one another's names."""
        # As a list's item, a named shape comes out as a reference.
        schema = TypeAdapter(list[shape]).json_schema(ref_template=REF_TEMPLATE.format(model=naming))
        for name, definition in schema.get("$defs", {}).items():
            if self.schemas.setdefault(naming.format(model=name), definition) != definition:
                raise TypeError(f"Two of the API's shapes are called {name}.")
        item: Json = schema["items"]
        return item
