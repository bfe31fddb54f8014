"""The GM's drawers for a person, and portraits."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_POST, require_safe

from campaigns.changes.perform import perform
from campaigns.live.pages import idempotency_key, update_response
from campaigns.models import Portrait, Subject
from campaigns.people.actions import MergePeople, SetPortrait
from campaigns.people.queries import by_name, cards_for
from campaigns.pictures.limits import MAX_BYTES
from campaigns.quota import check_room
from campaigns.seats.access import gm_of, seat_in, seat_of
from campaigns.web.address import url
from campaigns.web.forms import parse, uploaded
from rules.common.refusal import missing


@require_POST
def merge(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    subject_id = perform(seat, parse(MergePeople, request.POST), idempotency_key(request)).subject_id
    return update_response(request, seat, redirect=url("person", subject_id) if subject_id else "")


@require_safe
def drawer(request: HttpRequest, subject_id: str, name: str) -> HttpResponse:
    """One of a person's drawers. `name` comes from the URL configuration, not from the request."""
    seat = gm_of(request, Subject, subject_id)
    subject = Subject.objects.find(seat, subject_id)
    others = by_name(Subject.objects.visible_to(seat).exclude(pk=subject_id)) if name == "merge" else []
    context = {"campaign": seat.campaign, "card": cards_for(seat, [subject])[0], "others": others}
    return render(request, f"people/drawers/{name}.html", context)


@require_safe
def portrait(request: HttpRequest, subject_id: str) -> HttpResponse:
    seat = seat_of(request, Subject, subject_id)
    return portrait_response(request, Portrait.objects.visible_to(seat).filter(subject_id=subject_id).first())


def portrait_response(request: HttpRequest, found: Portrait | None) -> HttpResponse:
    if found is None:
        raise missing()
    # A browser asks again each time, so hiding someone takes their face away too.
    headers = {"ETag": f'"{found.id}"', "Cache-Control": "private, no-cache"}
    response = HttpResponse(bytes(found.image), content_type="image/webp", headers=headers)
    return get_conditional_response(request, etag=headers["ETag"], response=response) or response


@require_POST
def upload_portrait(request: HttpRequest, subject_id: str) -> HttpResponse:
    seat = seat_of(request, Subject, subject_id)
    subject = Subject.objects.find(seat, subject_id)
    image = uploaded(request, "image", MAX_BYTES, "picture")
    # A portrait is stored small, whatever was sent.
    check_room(seat.campaign, 0)
    perform(seat, SetPortrait(subject=subject.id, image=image), idempotency_key(request))
    return update_response(request, seat)
