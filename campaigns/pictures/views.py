"""Serving a picture through the row that holds it, and taking a new one for a row."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_POST, require_safe

from campaigns.changes.perform import perform
from campaigns.live.pages import idempotency_key, update_response
from campaigns.pictures.actions import SetPicture
from campaigns.pictures.intake import take_picture
from campaigns.pictures.limits import MAX_BYTES, SMALLER_WIDTHS
from campaigns.pictures.queries import COVER, holder_model, shows
from campaigns.pictures.storage import file_for, read_file
from campaigns.seats.access import gm_in, gm_of, seat_in, seat_of, seats_on_device
from campaigns.web.forms import uploaded
from rules.common.refusal import Refusal, missing

_WIDTHS = {str(width): width for width in SMALLER_WIDTHS}


@require_safe
def picture(request: HttpRequest, holder: str, row_id: str, picture_id: str) -> HttpResponse:
    seat = seat_in(request, row_id) if holder == COVER else seat_of(request, holder_model(holder), row_id)
    # An image can't say which of the device's seats its page was drawn for.
    seats = [seat] if seat.previewer else [one for one in seats_on_device(request) if one.campaign == seat.campaign]
    if not any(shows(one, holder, row_id, picture_id) for one in seats):
        raise missing()
    return picture_response(request, picture_id)


def picture_response(request: HttpRequest, picture_id: str) -> HttpResponse:
    """A picture that the caller has found the asker may see, at the width that the address names."""
    if not (file_id := file_for(picture_id, _WIDTHS.get(request.GET.get("w", "")))):
        raise Refusal("This picture was missing from the backup that the server was restored from.", 404)
    # A browser asks again each time, so hiding a row takes its picture away too.
    headers = {"ETag": f'"{file_id}"', "Cache-Control": "private, no-cache"}
    response = HttpResponse(content_type="image/webp", headers=headers)
    answer = get_conditional_response(request, etag=headers["ETag"], response=response) or response
    if answer is response:
        response.content = read_file(file_id)
    return answer


@require_POST
def upload(request: HttpRequest, holder: str, row_id: str) -> HttpResponse:
    seat = gm_in(request, row_id) if holder == COVER else gm_of(request, holder_model(holder), row_id)
    taken = take_picture(uploaded(request, "file", MAX_BYTES, "picture"), seat.campaign)
    perform(seat, SetPicture(holder=holder, row=row_id, picture=taken.id), idempotency_key(request))
    return update_response(request, seat)
