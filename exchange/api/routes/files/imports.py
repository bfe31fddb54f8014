"""Notes from other tools."""

import hashlib
import json
from contextlib import suppress
from functools import partial
from typing import IO, Annotated, Literal

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Schema
from pydantic import Field

from campaigns.changes import receipts
from campaigns.changes.locking import locked_seat
from campaigns.live.pages import idempotency_key
from campaigns.models import Seat
from campaigns.seats.access import gm_in
from exchange.api.bodies import FILE_BODY, body_on_disk
from exchange.api.routes.files.lists import LeftOut
from exchange.delivery.plan import Plan, Report
from exchange.delivery.progress import Progress
from exchange.delivery.storing import deliver
from exchange.intake.detect import files_in, what_is
from exchange.intake.reading import read_notes
from rules.common.refusal import invalid

router = Router(tags=["Files"])
_ELSEWHERE = {
    "list": "a spreadsheet or Foundry's actors. Send it to npcs/import, threads/import or characters/import",
    "pack": "a pack of rules. Bring it in from the Homebrew page",
    "character": "a character's file. Send it to characters/import",
    "campaign": "a whole campaign. Send it to /campaigns/import",
}


class Made(Schema):
    npcs: int
    places: int
    factions: int
    notes: int = Field(description="A long note counts once for each page that it fills.")
    ties: int
    handouts: int
    pictures: int


class ImportedNotes(Schema):
    made: Made
    updated: int
    skipped: list[LeftOut]
    entry: str | None = Field(description="The log entry that `undo` takes, or null if nothing was stored.")


class _Repeated(Exception):
    """The request's key has its reply already."""


class _Reply:
    """The reply, which is kept for the request's Idempotency-Key in the same transaction as the import."""

    def __init__(self, seat: Seat, key: str, asked: bytes) -> None:
        self.seat, self.key, self.asked, self.text = seat, key, asked, ""

    def look_for_earlier(self) -> None:
        if self.key and (reply := receipts.receipt_for(self.seat, self.key, self.asked).reply):
            self.text = reply
            raise _Repeated

    def finish(self, report: Report, entry: str) -> None:
        self.look_for_earlier()
        skipped = [one._asdict() for one in report["skipped"]]
        self.text = json.dumps({**report, "skipped": skipped, "entry": entry or None})
        if self.key:
            receipts.keep(receipts.receipt_for(self.seat, self.key, self.asked), reply=self.text, status=201)


@router.post("/campaigns/{campaign_id}/import", response={201: ImportedNotes}, openapi_extra=FILE_BODY)
def import_notes(
    request: HttpRequest,
    campaign_id: str,
    filename: Annotated[str, Query(max_length=500, description="A single note's title comes from it.")] = "",
    existing: Annotated[Literal["skip", "update"], Query(description="For notes that came before.")] = "skip",
) -> HttpResponse:
    """A zipped vault, a Markdown note, a Kanka export or a Foundry journal. All of it arrives secret. GM only."""
    seat = gm_in(request, campaign_id)
    with body_on_disk(request) as file:
        asked = request.get_full_path().encode() + hashlib.file_digest(file, "sha256").digest()
        reply = _Reply(seat, idempotency_key(request), asked)
        with suppress(_Repeated):
            with transaction.atomic():
                locked_seat(seat)
                reply.look_for_earlier()
            _bring_in(seat, file, filename, existing, reply)
    return HttpResponse(reply.text, status=201, content_type="application/json")


vars(import_notes)["idempotent"] = True


def _bring_in(seat: Seat, file: IO[bytes], filename: str, existing: Literal["skip", "update"], reply: _Reply) -> None:
    if (holds := what_is(file, filename)) != "notes":
        raise invalid(f"That is {_ELSEWHERE[holds]}.")
    progress = Progress()
    with files_in(file, filename, progress) as sent:
        notes = read_notes(sent, seat.campaign, progress)
    deliver(partial(Plan, seat, *notes, chosen={}, existing=existing, progress=progress), progress, reply.finish)
