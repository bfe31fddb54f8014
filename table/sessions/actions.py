"""Starting and ending a session, and what else befalls the whole party at once."""

from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field

from campaigns.changes.perform import Action, Change
from campaigns.models import Campaign, Entry, EntryData
from characters.queries import member
from characters.sheet.transaction import SheetTransaction
from rules.common.inputs import Key
from rules.common.refusal import Refusal, invalid
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.pools import mark_xp
from rules.engine.operations.run import happen

_TIMES = {"waking": "The party wakes.", "sunset": "The sun sets.", "fight_end": "The fight is over."}


def can_end(campaign: Campaign) -> bool:
    """Whether a session can end. One that nobody started still can, but none ends twice."""
    return bool(campaign.session_started) or not _last_end(campaign) or _first_roll_since_end(campaign) is not None


def _not_undone(campaign: Campaign, *kinds: str) -> "QuerySet[Entry, int]":
    entries = Entry.objects.filter(campaign=campaign, kind__in=kinds, undone=False, amends=None)
    return entries.order_by("seq").values_list("seq", flat=True)


def _last_end(campaign: Campaign) -> int:
    return _not_undone(campaign, "session_end").last() or 0


def _first_roll_since_end(campaign: Campaign) -> int | None:
    return _not_undone(campaign, "roll", "dice").filter(seq__gt=_last_end(campaign)).first()


def _party_in_play(change: Change) -> tuple[SheetTransaction, list[CharacterEdit[Any]]]:
    """The characters in play: neither drafts nor the retired."""
    sheets = SheetTransaction(change)
    sheets.party.report.kind = "party"
    return sheets, [edit for edit in sheets.party.members if edit.state.ready]


def _finish(sheets: SheetTransaction, text: str, kind: str, data: EntryData | None = None) -> None:
    sheets.store()
    sheets.change.log(text, kind=kind, detail=" ".join(sheets.party.report.said), data=data)


class StartSession(Action):
    """Opens the next session. `away` lists the characters whose players are missing."""

    type: Literal["start_session"] = "start_session"
    gm_only = in_api = True
    downtime: bool = False
    away: Annotated[list[Key], Field(max_length=100)] = []

    def apply(self, change: Change) -> None:
        sheets, party = _party_in_play(change)
        if not set(self.away) <= sheets.party.edits.keys():
            raise invalid("That character isn't in this party.", "away")
        campaign = change.watch(change.campaign)
        campaign.session, campaign.session_started = campaign.session + 1, timezone.now()
        change.save(campaign)
        # Attendance first: a move that reaches allies skips those who are away.
        for edit in party:
            edit.state.away = edit.id in self.away
        for edit in party:
            if not edit.state.away:
                happen(edit, "session_start")
                sheets.game.start_session(edit, self.downtime)
        data: EntryData = {"downtime": self.downtime, "away": [edit.id for edit in party if edit.state.away]}
        text = f"Session {campaign.session} begins" + (", after some downtime." if self.downtime else ".")
        _finish(sheets, text, "session_start", data)


class EndSession(Action):
    """Ends the session, with an answer to each of the game's group questions. Each yes is 1 XP for those present."""

    type: Literal["end_session"] = "end_session"
    gm_only = in_api = True
    answers: Annotated[list[bool], Field(max_length=20)] = []
    include_away: bool = False

    def apply(self, change: Change) -> None:
        sheets, party = _party_in_play(change)
        if len(self.answers) != (asked := len(sheets.game.group_questions)):
            raise invalid(f"Answer each of the {asked} questions, yes or no.", "answers")
        session, xp = _close(change), sum(self.answers)
        away = [edit.id for edit in party if edit.state.away]
        for edit in party:
            if self.include_away or not edit.state.away:
                mark_xp(edit, xp)
            if not edit.state.away:
                edit.state.question = str(session) if sheets.game.personal_question else ""
                happen(edit, "session_end")
        # Or an evening without a Start would count last week's absentees out again.
        for edit in party:
            edit.state.away = False
        text = f"Session {session} ends" + (f", with {xp} XP each." if xp else ".")
        _finish(sheets, text, "session_end", {"answers": self.answers, "away": away})


def _close(change: Change) -> int:
    campaign = change.watch(change.campaign)
    if not can_end(campaign):
        raise Refusal(f"Session {campaign.session} has already ended. Start the next one first.")
    if not campaign.session_started:
        campaign.session += 1
        # The evening began with its first roll, and its log belongs to the new number.
        if first := _first_roll_since_end(campaign):
            Entry.objects.filter(campaign=campaign, seq__gte=first).update(session=campaign.session)
    campaign.session_started = None
    change.save(campaign)
    return campaign.session


class PassPartyTime(Action):
    """Ends what lasted until then, and sets off the moves that wait for it, for everyone present."""

    type: Literal["pass_time"] = "pass_time"
    gm_only = in_api = True
    event: Literal["waking", "sunset", "fight_end"]

    def apply(self, change: Change) -> None:
        sheets, party = _party_in_play(change)
        for edit in party:
            if not edit.state.away:
                happen(edit, self.event)
        _finish(sheets, _TIMES[self.event], "time")


class SetAway(Action):
    """Marks a character away or back, for a player who leaves early or comes late."""

    type: Literal["set_away"] = "set_away"
    gm_only = in_api = True
    character: Key
    away: bool

    def apply(self, change: Change) -> None:
        sheets = SheetTransaction(change)
        edit = sheets.add(member(change.seat, self.character))
        edit.state.away = self.away
        edit.tell("is away" if self.away else "is at the table")
        sheets.store()
        sheets.log(edit)
