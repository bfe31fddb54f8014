"""Making a character: choosing a playbook begins a draft, and the game's steps fill it in, in any order."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns import topics
from campaigns.changes.perform import perform
from campaigns.homebrew import rules_of
from campaigns.live.pages import Page, Part, go_to, idempotency_key
from campaigns.seats.access import seat_in
from campaigns.topics import Topic
from campaigns.web.address import url
from campaigns.web.forms import parse
from characters.builder.picker_views import SUMMARY, Picker, PickerPage
from characters.queries import Member, active
from characters.sheet.actions import NewCharacter
from characters.sheet.ties import Ties, gaps
from rules.common.refusal import Refusal, missing
from rules.engine.building import kit
from rules.engine.game import Game
from rules.games import GAMES
from rules.packs.catalogue import Catalogue
from rules.packs.schema.mechanics import BuildStep

# The steps that show more than the character's own sheet.
_WIDER_TOPICS = {"playbook": topics.PARTY, "ties": topics.THREADS}


def step_for(steps: Sequence[BuildStep], code: str) -> BuildStep | None:
    return next((step for step in steps if code == step.id or code in step.also), None)


class StartPage(Page):
    """A page on which a character is begun."""

    def respond(self) -> HttpResponse:
        if self.seat.is_spectator:
            raise Refusal("Spectators can watch, but not make a character.", 403)
        return super().respond()

    @property
    def game(self) -> Game:
        return GAMES[self.campaign.game]

    @property
    def rules(self) -> Catalogue:
        return rules_of(self.campaign)

    @cached_property
    def others(self) -> list[Member]:
        return active(self.seat)

    @property
    def drafts(self) -> list[Member]:
        return [one for one in self.others if one.subject.seat_id == self.seat.id and not one.state.ready]


class PlaybooksPage(StartPage):
    template = "builder/new.html"
    parts = {"playbooks": Part("builder/new_playbooks.html", (topics.PARTY,))}


@require_POST
def begin(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    game = GAMES[seat.campaign.game]
    action = NewCharacter(build=parse(game.actions["playbook"], request.POST), drops_false_start=True)
    entry = perform(seat, action, idempotency_key(request))
    return go_to(request, url("builder", entry.subject_id, game.build_steps[0].id))


class Builder(PickerPage):
    template = "builder/page.html"
    parts = {
        "steps": Part("builder/steps.html", SUMMARY.topics),
        "step": Part("builder/step.html", SUMMARY.topics),
        "summary": SUMMARY,
        "others": Part("builder/others.html", (topics.PARTY,)),
    }

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        super().open(request, **ids)
        self.steps = self.member.game.build_steps
        step = step_for(self.steps, ids["step"])
        if step is None:
            raise missing()
        self.step = step

    def respond(self) -> HttpResponse:
        return super().respond() if self.step.id == self.ids["step"] else redirect(self.url_of(self.step))

    def url_of(self, step: BuildStep) -> str:
        return url("builder", self.member.id, step.id)

    def changed_parts(self, changed: set[Topic]) -> dict[str, str]:
        parts = super().changed_parts(changed)
        if "step" not in parts and _WIDER_TOPICS.get(self.step.id) in changed:
            parts["step"] = self.render(self.parts["step"].template)
        return parts

    @cached_property
    def picker(self) -> Picker:
        here = self.url_of(step_for(self.steps, "moves") or self.step)
        return Picker(self.member, self.sheet, here=here, query=self.query)

    @cached_property
    def ties(self) -> Ties:
        return Ties(self.member)

    @property
    def gear_tags(self) -> list[str]:
        """The tags of the starting gear on offer."""
        sheet = self.member.sheet
        if sheet.playbook is None:
            return []
        bundled = (item for bundle in sheet.playbook.bundles.values() for item in kit.items_in(bundle, sheet.rules))
        return [tag for item in (*sheet.playbook.fixed_gear, *sheet.playbook.gear, *bundled) for tag in item.tags]

    @cached_property
    def gaps(self) -> dict[BuildStep, list[str]]:
        """What is still to choose, for the steps that have any."""
        flags = gaps(self.member, self.ties)
        found = {step: [f.message for f in flags if step_for(self.steps, f.code) == step] for step in self.steps}
        return {step: messages for step, messages in found.items() if messages}

    @cached_property
    def others(self) -> list[Member]:
        return [one for one in active(self.seat) if one.id != self.member.id]

    def progress(self, other: Member) -> str:
        return "Ready" if other.state.ready else f"Step {self.steps.index(other.next_step) + 1}"
