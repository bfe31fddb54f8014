"""A dossier's portrait and picture, and the pictures that texts embed."""

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns.changes.perform import perform
from campaigns.links.actions import AddAttachment
from campaigns.models import Subject
from campaigns.people.actions import RemovePortrait, SetPortrait
from campaigns.pictures.actions import RemovePicture, SetPicture
from campaigns.pictures.intake import take_picture
from campaigns.quota import check_room
from campaigns.seats.access import gm_in, player_in
from exchange.api.bodies import FILE_BODY, checked
from exchange.api.calls import Json, caller, idempotent, reads_first, upload
from exchange.api.replies import Reply

router = Router(tags=["The city"])


class Attached(Reply):
    embed: str = Field(description="Put it in a text to show the picture to whoever reads that.")


def _subject(request: HttpRequest, subject_id: str) -> Subject:
    return Subject.objects.find(caller(request), subject_id)


@router.put("/dossiers/{subject_id}/portrait", response={204: None}, openapi_extra=FILE_BODY)
def set_portrait(request: HttpRequest, subject_id: str) -> HttpResponse:
    """The body is a JPEG, PNG, WebP or GIF. For the GM, or a character's own player."""
    seat, subject = caller(request), _subject(request, subject_id)
    check_room(seat.campaign, 0)
    perform(seat, SetPortrait(subject=subject.id, image=request.body))
    return HttpResponse(status=204)


@router.delete("/dossiers/{subject_id}/portrait", response={204: None})
def remove_portrait(request: HttpRequest, subject_id: str) -> HttpResponse:
    perform(caller(request), RemovePortrait(subject=_subject(request, subject_id).id))
    return HttpResponse(status=204)


@router.put("/dossiers/{subject_id}/picture", response={204: None}, openapi_extra=FILE_BODY)
def set_dossier_picture(request: HttpRequest, subject_id: str) -> HttpResponse:
    """The body is a JPEG, PNG, WebP or GIF: the large picture of a person, a place or a faction."""
    gm = gm_in(request, _subject(request, subject_id).campaign_id)
    perform(gm, SetPicture(holder="subject", row=subject_id, picture=take_picture(request.body, gm.campaign).id))
    return HttpResponse(status=204)


@router.delete("/dossiers/{subject_id}/picture", response={204: None})
def remove_dossier_picture(request: HttpRequest, subject_id: str) -> HttpResponse:
    perform(gm_in(request, _subject(request, subject_id).campaign_id), RemovePicture(holder="subject", row=subject_id))
    return HttpResponse(status=204)


def _attachment(request: HttpRequest, campaign_id: str) -> AddAttachment:
    seat = player_in(request, campaign_id)
    # The name is checked first, since the file is the slow part.
    named = checked(AddAttachment, {"filename": request.GET.get("filename", ""), "picture": "none"})
    return AddAttachment(filename=named.filename, picture=take_picture(request.body, seat.campaign).id)


@router.post("/campaigns/{campaign_id}/attachments", response={201: Attached}, openapi_extra=FILE_BODY)
@reads_first(_attachment)
@idempotent
def attach_picture(request: HttpRequest, campaign_id: str, filename: str = "") -> Json:
    """The body is a JPEG, PNG, WebP or GIF."""
    return {"embed": f"![[{perform(player_in(request, campaign_id), upload(request)).detail}]]"}
