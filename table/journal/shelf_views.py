"""Finding a page, and the drawers for its versions, its folder and how players read it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.models import Note, Seat
from campaigns.notes.reading import blocks_of, passages_for
from campaigns.notes.versions import read_version, versions_for
from campaigns.seats.access import gm_in, seat_in
from rules.common.matching import MAX_QUERY
from table.search.queries import find_pages


@require_safe
def find(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat, query = seat_in(request, campaign_id), request.GET.get("q", "").strip()[:MAX_QUERY]
    return render(request, "journal/found.html", {"query": query, "hits": find_pages(seat, query)})


@require_safe
def versions(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    note = Note.objects.find(seat, note_id)
    listed = versions_for(seat, note)
    chosen = next((one for one in listed if one.id == request.GET.get("version")), listed[0] if listed else None)
    blocks = blocks_of(seat, *read_version(seat, note, chosen.id)) if chosen else []
    context = {"seat": seat, "campaign": seat.campaign, "note": note, "versions": listed}
    return render(request, "journal/note/versions.html", {**context, "chosen": chosen, "blocks": blocks})


@require_safe
def folder(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A page in a new folder; or given a `path`, that folder's new page and its name."""
    seat = seat_in(request, campaign_id)
    context = {"seat": seat, "campaign": seat.campaign, "path": request.GET.get("path", "")[:500]}
    return render(request, "journal/folder.html", context)


@require_safe
def read_as(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    """A note as every player reads it, or one character's, whether or not it has been shared."""
    gm = gm_in(request, campaign_id)
    note = Note.objects.find(gm, note_id)
    readers = {"all": "Any player", **{pk: one.title for pk, one in gm.party.items() if not one.spare}}
    who = asked if (asked := request.GET.get("who", "")) in readers else "all"
    # A seat with a character's id knows what that character does.
    reader = Seat(id=who, campaign=gm.campaign, role=Seat.Role.PLAYER)
    player = gm.party[who].seat_id if who in gm.party else None
    passages = [
        one
        for one in passages_for(gm, [note])[note.id]
        if one.revealed or who in one.knowers or (player and one.author_id == player)
    ]
    context = {"note": note, "readers": readers, "who": who, "reader": reader}
    may_read = note.is_known_to(reader) or (player and note.author_id == player)
    blocks = blocks_of(reader, note, passages)
    return render(request, "journal/note/read_as.html", {**context, "blocks": blocks, "may_read": may_read})
