"""What the editor asks for while someone types: names to link, a preview, and room for a picture."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.changes.perform import perform
from campaigns.links.actions import AddAttachment
from campaigns.links.drawing import draw
from campaigns.links.names import folders
from campaigns.live.pages import idempotency_key
from campaigns.models import Note, Passage
from campaigns.notes.reading import Block, blocks_of
from campaigns.pictures.intake import take_picture
from campaigns.pictures.limits import MAX_BYTES
from campaigns.seats.access import seat_in
from campaigns.web.forms import parse, uploaded
from rules.common.inputs import Input, Prose
from rules.common.link_syntax import key_of, linkable, pinned
from rules.common.matching import MAX_QUERY
from rules.common.passages import split
from rules.games import GAMES
from table.search.queries import titled
from table.search.texts import Hit

MAX_CHOICES = 6
# What completion calls each kind of search hit that a link can lead to, and its icon.
KINDS = {
    "character": ("Character", "person"),
    "npc": ("Person", "person"),
    "alias": ("Alias", "person"),
    "place": ("Place", "place"),
    "faction": ("Faction", "flag"),
    "note": ("Page", "note"),
    "session": ("Session", "note"),
    "handout": ("Handout", "picture"),
    "mission": ("Mission", "thread"),
    "countdown": ("Countdown", "clock"),
}
_CREATED = {"page": "Page", "npc": "Person", "place": "Place", "faction": "Faction"}


@require_safe
def complete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    typed = linkable(request.GET.get("q", ""))[:MAX_QUERY]
    # The last one that is offered may have a namesake just past the end of the list.
    hits = titled(seat, typed, KINDS, 2 * MAX_CHOICES)
    is_new = typed and not seat.is_spectator and all(key_of(hit.title) != key_of(typed) for hit in hits)
    mission = GAMES[seat.campaign.game].manifest.words.mission.capitalize()
    kinds = KINDS | {"mission": (mission, KINDS["mission"][1])}
    by_kind = folders(seat.campaign.game)
    context = {
        "typed": typed,
        "choices": [(hit, _link_to(hit, hits, by_kind), *kinds[hit.kind]) for hit in hits[:MAX_CHOICES]],
        "kinds": (_CREATED if seat.is_gm else {"page": "Page"}) if is_new else {},
    }
    return render(request, "editor/choices.html", context)


def _link_to(hit: Hit, offered: list[Hit], by_kind: dict[str, str]) -> str:
    """What goes between the brackets. One of two namesakes gets its folder too or, if they share that, its id."""
    name, folder = linkable(hit.title), _folder(hit, by_kind)
    namesakes = (one for one in offered if one.url != hit.url and key_of(one.title) == key_of(name))
    others = {key_of(_folder(one, by_kind)) for one in namesakes}
    if not others or hit.kind == "session":
        return name
    if folder and not others & {"", key_of(folder)}:
        return f"{linkable(folder)}/{name}|{name}"
    # Every page's address ends with its id.
    return pinned(name, hit.url.rstrip("/"))


def _folder(hit: Hit, by_kind: dict[str, str]) -> str:
    return (hit.note if hit.kind == "note" else "") or by_kind.get(hit.kind, "")


class Draft(Input):
    text: Prose = ""
    has_passages: bool = False


@require_POST
def preview(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat, draft = seat_in(request, campaign_id), parse(Draft, request.POST)
    text, cuts = split(draft.text)
    if draft.has_passages:
        note = Note(campaign_id=seat.campaign_id, text=text)
        blocks = blocks_of(seat, note, [Passage(note=note, text=cut.text, line=cut.line) for cut in cuts])
    else:
        blocks = [Block(draw(seat, draft.text))]
    context = {"seat": seat, "blocks": blocks, "hides_nothing": cuts and not draft.has_passages}
    return render(request, "editor/preview.html", context)


@require_POST
def attach(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    seat.check_writes()
    picture = take_picture(uploaded(request, "file", MAX_BYTES, "picture"), seat.campaign)
    filename = str(request.FILES.getlist("file")[0].name)[-200:]
    entry = perform(seat, AddAttachment(filename=filename, picture=picture.id), idempotency_key(request))
    return JsonResponse({"embed": f"![[{entry.detail}]]"})
