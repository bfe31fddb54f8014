"""The sheet on paper."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from characters.queries import member
from exchange.api.calls import caller
from exchange.exporters.paper.documents import character_sheet
from exchange.exporters.paper.press import Size
from exchange.exporters.paper.views import pdf_response

router = Router(tags=["Characters"])

_PDF = {"description": "The sheet", "content": {"application/pdf": {"schema": {"type": "string", "format": "binary"}}}}


@router.get("/characters/{character_id}/sheet.pdf", openapi_extra={"responses": {200: _PDF}})
def print_character(request: HttpRequest, character_id: str, size: Size = "a4") -> HttpResponse:
    """What this seat may see of the character, with each move's full rule."""
    return pdf_response(character_sheet(member(caller(request), character_id)), size)
