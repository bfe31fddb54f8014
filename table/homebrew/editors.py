"""The pages on which a rule is written, each with its preview and its save."""

import secrets
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import topics
from campaigns.changes.perform import perform
from campaigns.live.pages import Page, Part, idempotency_key, update_response
from campaigns.models import Seat, Todo
from campaigns.seats.access import gm_in, seat_in
from campaigns.topics import Topic
from campaigns.web.address import url
from campaigns.web.forms import parse
from rules.common.refusal import Refusal, missing
from rules.packs import places, rewording
from rules.packs.schema.moves import Move
from table.homebrew import drafts
from table.homebrew.actions import Reword, SaveRule
from table.homebrew.forms.fields import RuleForm
from table.homebrew.forms.kinds import FORMS
from table.homebrew.forms.moves import MoveForm
from table.homebrew.sheets import consequences
from table.homebrew.shelf import Shelf

_UNNAMED = "Untitled"


def _form_for(section: str) -> type[RuleForm]:
    if section not in FORMS:
        raise missing()
    return FORMS[section]


def _preview(shelf: Shelf, section: str, rule_id: str, form: RuleForm) -> dict[str, Any]:
    if not (form.name or rule_id):
        form = form.model_copy(update={"name": _UNNAMED})
    try:
        rule = drafts.from_form(shelf, section, rule_id or drafts.new_id(section, form.name), form)
    except Refusal as refusal:
        return _fault(shelf, refusal)
    after = shelf.after(shelf.with_home({(section, rule.id): rule}))
    rules = after.shown_to({*shelf.readable.moves, rule.id})
    return {"fault": "", "section": section, "rule": rule, "rules": rules, "sheets": consequences(shelf, after)}


def _fault(shelf: Shelf, refusal: Refusal) -> dict[str, Any]:
    """The preview stands away from the inputs, so it says which one it means."""
    place = refusal.field.split(".") if refusal.field not in ("", "name") else []
    return {"fault": places.sentence(place, refusal.message, shelf.game.manifest.bands)}


class Editor(Page):
    template = "homebrew/editor.html"
    # The form names the characters. A rename touches the to-dos, and a tap on HP doesn't.
    parts = {"rule-fields": Part("homebrew/editor_fields.html", (topics.RULES, topics.TODOS))}

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        super().open(request, **ids)
        self.seat.check_writes()
        self.shelf, self.section = Shelf(self.seat), ids["section"]
        self.kind = _form_for(self.section)
        self.shelf.check_writable(self.section)
        self.rule = self.shelf.find(self.section, ids["key"]) if "key" in ids else None
        if self.rule:
            self.shelf.authorship.check(self.section, self.rule.id)

    def changed_parts(self, changed: set[Topic]) -> dict[str, str]:
        parts = super().changed_parts(changed)
        # Nobody else can change a rule that isn't stored yet.
        return parts if self.rule else {name: html for name, html in parts.items() if name not in self.parts}

    @cached_property
    def form(self) -> RuleForm:
        kit = self.shelf.kit
        if self.rule:
            return drafts.form_of(self.shelf, self.kind, self.rule)
        form: RuleForm
        if self.kind is MoveForm:
            starter = kit.starters.get(self.query.get("starter", ""))
            form = MoveForm(**{"in_path": kit.home.id, **(starter.fields if starter else {})})
        else:
            form = self.kind(**kit.blank.get(self.section, {}))
        if isinstance(form, MoveForm) and not form.pool:
            form.pool = f"hold-{secrets.token_hex(3)}"
        return form

    @property
    def preview(self) -> dict[str, Any]:
        return _preview(self.shelf, self.section, self.rule.id if self.rule else "", self.form)

    @cached_property
    def todo(self) -> Todo | None:
        asked = self.query.get("todo", "")
        return next((todo for todo in Todo.objects.visible_to(self.seat).filter(done=False) if todo.id == asked), None)


def _saving(request: HttpRequest, section: str) -> SaveRule:
    return parse(SaveRule, request.POST, section=section, draft=parse(_form_for(section), request.POST))


def _saved(request: HttpRequest, seat: Seat, action: SaveRule | Reword) -> HttpResponse:
    perform(seat, action, idempotency_key(request))
    return update_response(request, seat, redirect=url("homebrew", seat.campaign_id))


def _shown(request: HttpRequest, shelf: Shelf, preview: dict[str, Any]) -> HttpResponse:
    return render(request, "homebrew/preview.html", {"preview": preview, "campaign": shelf.seat.campaign})


@require_POST
def preview_rule(request: HttpRequest, campaign_id: str, section: str) -> HttpResponse:
    shelf = Shelf(seat_in(request, campaign_id))
    try:
        asked = _saving(request, section)
    except Refusal as refusal:
        return _shown(request, shelf, _fault(shelf, refusal))
    rule_id = shelf.find(section, asked.id).id if asked.id else ""
    return _shown(request, shelf, _preview(shelf, section, rule_id, asked.draft))


@require_POST
def save_rule(request: HttpRequest, campaign_id: str, section: str) -> HttpResponse:
    return _saved(request, seat_in(request, campaign_id), _saving(request, section))


class WordingEditor(Page):
    template = "homebrew/wording.html"
    parts = {"rule-fields": Part("homebrew/wording_fields.html", (topics.RULES,))}
    gm_only = True

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        super().open(request, **ids)
        self.shelf = Shelf(self.seat)
        if self.query.get("move", "") not in self.shelf.official.moves:
            raise missing()
        self.move: Move = self.shelf.official.moves[self.query.get("move", "")]
        self.wording = self.shelf.rules.wordings.get(self.move.id)

    @property
    def lines(self) -> list[tuple[str, str, str, str]]:
        """Each place, with its input's name, the official words and the table's."""
        ours = rewording.phrases(self.shelf.rules.moves[self.move.id])
        official = rewording.phrases(self.move).items()
        return [(place, f"words.{drafts.field_name(place)}", was, ours.get(place, was)) for place, was in official]

    @property
    def adrift(self) -> list[str]:
        """The table's words for lines that a release has since changed."""
        official, words = rewording.phrases(self.move), self.wording.words if self.wording else ()
        return [phrase.text for phrase in words if rewording.place_of(phrase, official) is None]

    @property
    def preview(self) -> dict[str, Any]:
        return {
            "fault": "",
            "section": "moves",
            "rule": self.shelf.rules.moves[self.move.id],
            "rules": self.shelf.rules,
        }


@require_POST
def preview_wording(request: HttpRequest, campaign_id: str) -> HttpResponse:
    shelf = Shelf(gm_in(request, campaign_id))
    try:
        asked = parse(Reword, request.POST)
        wording = drafts.from_words(shelf, shelf.official.move(asked.move), asked.words)
    except Refusal as refusal:
        return _shown(request, shelf, {"fault": refusal.message})
    rules = shelf.after({("wordings", wording.id): wording})
    return _shown(request, shelf, {"fault": "", "section": "moves", "rule": rules.moves[wording.id], "rules": rules})


@require_POST
def save_wording(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _saved(request, gm_in(request, campaign_id), parse(Reword, request.POST))
