"""Levelling up. Nothing is stored until the last button, which sends the game's one "level_up" action."""

from functools import cached_property
from typing import Any

from django.http import HttpResponse

from campaigns.live.pages import Part
from campaigns.web.address import url
from campaigns.web.forms import parse
from campaigns.web.htmx import htmx
from characters.builder.picker_views import SUMMARY, Draft, Picker, PickerPage
from characters.queries import Member
from rules.common.refusal import Refusal
from rules.engine.actions import dispatch
from rules.engine.actions.moves import take_all
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.picks import KnownMove
from rules.engine.character.sheet import Sheet
from rules.packs.schema.moves import Move


def preview_level(found: Member, draft: Draft) -> CharacterEdit[Any]:
    edit = found.preview_edit()
    found.game.begin_level(edit)
    take_all(edit, draft.moves)
    return edit


class LevelUp(PickerPage):
    template = "builder/level_up.html"
    parts = {"level": Part("builder/level.html", SUMMARY.topics)}

    @cached_property
    def draft(self) -> Draft:
        return parse(Draft, self.query)

    @cached_property
    def obstacle(self) -> str:
        """Why there is no level to take."""
        try:
            self.member.game.begin_level(self.member.preview_edit())
        except Refusal as refusal:
            return refusal.message
        return ""

    @cached_property
    def sheet(self) -> Sheet:
        """The sheet at the new level, with the moves chosen so far."""
        sheet: Sheet = preview_level(self.member, self.draft).sheet
        return sheet

    @cached_property
    def after(self) -> Sheet:
        """The sheet with the whole level taken, once enough has been chosen for that."""
        edit = self.member.preview_edit()
        try:
            dispatch.apply(edit, parse(self.member.game.actions["level_up"], self.query))
        except Refusal:
            return self.sheet
        return edit.refresh()  # type: ignore[no-any-return]

    @property
    def gained(self) -> list[KnownMove]:
        """The moves that are new, or that are now had in full."""
        had = self.member.sheet.moves
        return [held for key, held in self.sheet.moves.items() if key not in had or held.limit != had[key].limit]

    @property
    def owed_for(self) -> Move | None:
        """A move that was taken ahead of its pick, and that this level pays for."""
        had = self.member.sheet.moves
        paid = (held.move for key, held in self.sheet.moves.items() if held.paid and key in had and not had[key].paid)
        return next(paid, None)

    @cached_property
    def shows_picker(self) -> bool:
        """Whether the picker shows. It stays until the level's move, and what that offers, is chosen or skipped."""
        if stage := self.query.get("stage"):
            return stage == "move"
        earlier = self.member.sheet.picks.open_slots
        fresh = [slot for slot in self.sheet.picks.open_slots if slot.accepts and slot not in earlier]
        return bool(fresh) or (not any(held.paid for held in self.gained) and self._has_a_pick)

    @property
    def _has_a_pick(self) -> bool:
        return any(slot.accepts is None for slot in self.sheet.picks.open_slots)

    @cached_property
    def picker(self) -> Picker:
        return Picker(self.member, self.sheet, here=url("level_up", self.member.id), query=self.query, draft=self.draft)

    def respond(self) -> HttpResponse:
        if htmx(self.request) and not self.shows_picker:
            return HttpResponse(self.render("builder/level.html"))
        return super().respond()
