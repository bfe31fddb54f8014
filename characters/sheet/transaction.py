"""Where the rules meet the write path: loads sheets for a change, then stores and logs what the rules did to them."""

from random import SystemRandom
from typing import Any, cast

from campaigns import homebrew, topics
from campaigns.cases.questions import keep_questions
from campaigns.changes.recorder import Change
from campaigns.homebrew import rules_of
from campaigns.models import Audience, Entry, EntryData, Todo
from characters.authorship import Authorship
from characters.queries import Member, party, played
from rules.engine.actions import dispatch
from rules.engine.character.edits import CharacterEdit, PartyEdit
from rules.engine.character.state import State
from rules.engine.character.tallies import only_tallies_differ, prompts_may_differ
from rules.games import GAMES


class SheetTransaction:
    def __init__(self, change: Change) -> None:
        self.change, campaign = change, change.campaign
        self.members: dict[str, Member] = {}
        self.game = GAMES[campaign.game]
        self.party = PartyEdit(
            self.game,
            rules_of(campaign),
            campaign.settings,
            rng=SystemRandom(),
            load_party=self._everyone,
            as_gm=change.seat.is_gm,
        )

    def edit(self, character_id: str) -> CharacterEdit[Any]:
        """A character that this seat may act for."""
        return self.add(played(self.change.seat, character_id))

    def add(self, found: Member) -> CharacterEdit[Any]:
        """Any character: the caller has settled who may act for it."""
        return self.party.add(*self._admit(found))

    def _admit(self, found: Member) -> tuple[str, str, State]:
        self.members.setdefault(found.id, found)
        # The whole state, whoever is acting: what is stored must not lose the parts that they can't see.
        return found.id, found.name, self.game.load(found.row.state)

    def _everyone(self) -> list[tuple[str, str, State]]:
        return [self._admit(found) for found in party(self.change.seat)]

    def store(self) -> None:
        for move in self.party.report.writes:
            if move.id in self.party.rules.moves:
                Authorship(self.change.seat).check("moves", move.id)
        dispatch.finish(self.party)
        for edit in self.party.edits.values():
            self._note_adjustments(edit)
            if (state := edit.state.model_dump(mode="json")) != edit.stored:
                self.change.watch(self.members[edit.id].row).state = state
                self._save(edit)
        for move in self.party.report.writes:
            # What is written on a sheet is its player's, also when the GM does the typing.
            homebrew.store(self.change, "moves", move, next(iter(self.members.values())).subject.seat_id)
        for owed in self.party.report.owed:
            self.change.create(Todo(kind=owed.kind, text=owed.text, subject_id=owed.character))

    def _note_adjustments(self, edit: CharacterEdit[Any]) -> None:
        row = self.members[edit.id].row
        for path, adjustment in edit.adjustments:
            if shared := adjustment.get("shared_with"):
                adjustment = {**adjustment, "shared_with": [("state", *other) for other in shared]}
            if parts := adjustment.get("rises_with"):
                adjustment = {**adjustment, "rises_with": [("state", *part) for part in parts]}
            self.change.note_adjustment(self.change.watch(row), ("state", *path), adjustment)
        edit.adjustments.clear()

    def _save(self, edit: CharacterEdit[Any]) -> None:
        row = self.members[edit.id].row
        if only_tallies_differ(edit.as_stored, edit.state):
            prompts = [topics.prompts(row.id)] if prompts_may_differ(edit.as_stored, edit.sheet) else []
            self.change.save(row, (*row.tally_topics, *prompts))
            return
        self.change.save(row)
        if (tagline := edit.sheet.tagline) != row.subject.tagline:
            self.change.watch(row.subject).tagline = tagline
            self.change.save(row.subject)

    def log(self, edit: CharacterEdit[Any]) -> None:
        """The entry for one character's action."""
        report, subject, seat = self.party.report, self.members[edit.id].subject, self.change.seat
        audience: Audience = "all"
        if report.private or (edit.changed_in_private and not report.writes):
            audience = "gm" if subject.seat_id is None else "private"
        self.change.log(
            f"{edit.name} {report.text}",
            kind=report.kind,
            detail=" ".join(report.said),
            subject=subject,
            data=self._data(edit, subject.seat_id != seat.id),
            audience=audience,
            audience_seat=subject.seat if audience == "private" else None,
            quiet=report.quiet,
        )
        self.change.entry.removal = report.removes
        keep_questions(self.change, self.change.entry, report.asked)
        if report.asked:
            self.change.entry.data["asked"] = True

    def rewrite(self, entry: Entry, edit: CharacterEdit[Any]) -> None:
        report = self.party.report
        entry.text, entry.detail = f"{edit.name} {report.text}", " ".join(report.said)
        keep_questions(self.change, entry, report.asked)
        has_asked = bool(report.asked) or "asked" in entry.data
        entry.data = self._data(edit, entry.data.get("for_another", False))
        if has_asked:
            entry.data["asked"] = True

    def _data(self, edit: CharacterEdit[Any], for_another: bool) -> EntryData:
        """The entry's data, with what lets the log say who acted for whom."""
        report = self.party.report
        data = cast(EntryData, {**report.data, "name": edit.name})
        if for_another:
            data["for_another"] = True
        if report.opens:
            data["opens"] = report.opens
        return data
