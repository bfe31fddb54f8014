"""The API put together, with one shape for every failure."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from ninja import NinjaAPI, Swagger
from ninja.errors import ValidationError
from ninja.openapi.schema import OpenAPISchema

from campaigns.web.errors import refused
from exchange.api.calls import SeatKey
from exchange.api.document import Document
from rules.common.refusal import Refusal, invalid

PREFIX = "api/v1/"
# Modules under routes/, each with a `router`. Calls need a key unless they say `auth=None`.
TOPICS = (
    "games",
    "campaigns",
    "dates",
    "files.archives",
    "files.imports",
    "seat",
    "characters",
    "choices",
    "log",
    "threads",
    "prep.notes",
    "prep.npcs",
    "prep.city",
    "prep.maps",
    "prep.pictures",
    "prep.missions",
    "prep.clues",
    "prep.cases",
    "prep.handouts",
    "prep.foes",
    "prep.scenes",
    "homebrew",
    "files.lists",
    "search",
    "files.paper",
)


class Reference(Swagger):
    template = "api/reference.html"


class Api(NinjaAPI):
    def get_openapi_schema(self, **_: Any) -> OpenAPISchema:
        return _document()


api = Api(
    title="UMF",
    version="1",
    description="Character sheets and a campaign table. Starting or joining a campaign gives you a seat's key.",
    auth=SeatKey(),
    urls_namespace="api",
    docs=Reference(settings={"validatorUrl": None, "defaultModelsExpandDepth": 0}),
)
for topic in TOPICS:
    api.add_router("", f"exchange.api.routes.{topic}.router")


@cache
def _document() -> Document:
    return Document(api, f"/{PREFIX}")


api.add_exception_handler(Refusal, refused)  # type: ignore[arg-type]


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    return refused(request, invalid(f"{first['msg']}.", str(first["loc"][-1])))


def _with_json_405(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @csrf_exempt
    @wraps(view)
    def respond(request: HttpRequest, **ids: str) -> HttpResponse:
        response = view(request, **ids)
        if response.status_code != 405:
            return response
        error = {"code": "method_not_allowed", "message": f"This address takes {response['Allow']}."}
        return JsonResponse({"error": error}, status=405, headers={"Allow": response["Allow"]})

    return respond


def routes() -> tuple[list[Any], str, str]:
    patterns, app, namespace = api.urls
    for pattern in patterns:
        if isinstance(pattern, URLPattern):
            # django-ninja's own two pages would answer any method.
            own = str(pattern.name).startswith("openapi-")
            pattern.callback = _with_json_405(require_safe(pattern.callback) if own else pattern.callback)
    return patterns, app, namespace
