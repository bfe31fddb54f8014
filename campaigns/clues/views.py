"""The page of all clues, and the drawer that writes one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.clues.queries import CLUE_TOPICS
from campaigns.live.pages import Page, Part
from campaigns.models import Clue
from campaigns.seats.access import gm_in

# For any page that includes the list.
CLUE_LIST = {"clues": Part("clues/list.html", CLUE_TOPICS)}


class CluesPage(Page):
    template = "clues/page.html"
    parts = CLUE_LIST
    lists_every_clue = True


@require_safe
def edit(request: HttpRequest, campaign_id: str, clue_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    context = {"seat": gm, "campaign": gm.campaign, "clue": Clue.objects.find(gm, clue_id)}
    return render(request, "clues/edit.html", context)
