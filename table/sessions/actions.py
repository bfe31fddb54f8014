"""Starting and ending a session, and what else befalls the whole party at once."""

from typing import Annotated, Any, Literal

from django.utils import timezone
from pydantic import Field

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.dates.actions import use_up_date
from campaigns.dates.queries import said_out
from campaigns.models import Entry, EntryData, Seat
from campaigns.recaps.absence import ARRIVAL
from characters.queries import active, member
from characters.sheet.transaction import SheetTransaction
from rules.common.inputs import Count, Key
from rules.common.refusal import Refusal, invalid
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.pools import mark_xp
from rules.engine.operations.run import happen
from rules.games import GAMES
from table.sessions import records

Characters = Annotated[list[Key], Field(max_length=100)]

_TIMES = {"waking": "The party wakes.", "sunset": "The sun sets.", "fight_end": "The fight is over."}


def _party_in_play(change: Change) -> tuple[SheetTransaction, list[CharacterEdit[Any]]]:
    """The characters in play: neither the retired, nor drafts that have yet to play."""
    sheets = SheetTransaction(change)
    sheets.party.report.kind = "party"
    members = sheets.party.members
    played = records.have_played(change.campaign, (edit.id for edit in members if not edit.state.ready))
    return sheets, [edit for edit in members if edit.state.ready or edit.id in played]


def _finish(sheets: SheetTransaction, text: str, kind: str, data: EntryData | None = None) -> None:
    sheets.store()
    sheets.change.log(text, kind=kind, detail=" ".join(sheets.party.report.said), data=data)


def _save_session(change: Change) -> None:
    change.campaign.session_changed = timezone.now()
    change.save(change.campaign)


def _begin_for(edit: CharacterEdit[Any], downtime: bool) -> None:
    happen(edit, "session_start")
    GAMES[edit.rules.game].start_session(edit, downtime)


def _end_for(edit: CharacterEdit[Any], session: int, xp: int) -> None:
    mark_xp(edit, xp)
    if GAMES[edit.rules.game].manifest.session_questions.personal:
        edit.state.questions[str(session)] = True
    happen(edit, "session_end")


class StartSession(Action):
    """Opens the next session. `away` lists the missing characters. Left out, it is those whose players said Out."""

    type: Literal["start_session"] = "start_session"
    gm_only = in_api = True
    downtime: bool = False
    away: Characters = []

    def already_done(self, seat: Seat) -> Entry | None:
        return records.fresh_start(seat.campaign)

    def apply(self, change: Change) -> None:
        sheets, party = _party_in_play(change)
        if not set(self.away) <= sheets.party.edits.keys():
            raise invalid("That character isn't in this party.", "away")
        missing = self.away if "away" in self.model_fields_set else said_out(change.seat)
        campaign = change.watch(change.campaign)
        campaign.session, campaign.session_started = campaign.session + 1, timezone.now()
        use_up_date(campaign)
        _save_session(change)
        # Attendance first: a move that reaches allies skips those who are away.
        for edit in sheets.party.members:
            edit.state.away = edit.id in missing
        present = [edit for edit in party if not edit.state.away]
        for edit in present:
            _begin_for(edit, self.downtime)
        away = [edit.id for edit in sheets.party.members if edit.state.away]
        data: EntryData = {"downtime": self.downtime, "away": away, "present": [edit.id for edit in present]}
        text = f"Session {campaign.session} begins" + (", after some downtime." if self.downtime else ".")
        _finish(sheets, text, "session_start", data)


class CallRoll(Action):
    """Starts a session from a list of ticks, which names those present rather than those away."""

    type: Literal["call_roll"] = "call_roll"
    gm_only = True
    present: Characters = []
    downtime: bool = False
    # What the form showed, since it may arrive late: the session's number, and who had a box to tick.
    session: Count | None = None
    listed: Characters | None = None

    def already_done(self, seat: Seat) -> Entry | None:
        return records.fresh_start(seat.campaign) if self.session in (None, seat.campaign.session) else None

    def apply(self, change: Change) -> None:
        if self.session is not None and self.session <= change.campaign.session:
            raise Refusal(f"Session {self.session} has already begun.")
        listed = [edit.id for edit in _party_in_play(change)[1]] if self.listed is None else self.listed
        away = [one.id for one in active(change.seat) if one.id in listed and one.id not in self.present]
        StartSession(downtime=self.downtime, away=away).apply(change)


class EndSession(Action):
    """Ends the session, with an answer to each of the game's group questions. Each yes is 1 XP for those present."""

    type: Literal["end_session"] = "end_session"
    gm_only = in_api = True
    page_only = ("session", "drafts", "all_yes")
    answers: Annotated[list[bool], Field(max_length=20)] = []
    include_away: bool = False
    # The session that the form was drawn for, and the drafts to count although the log shows no play of theirs.
    session: Count | None = None
    drafts: Characters = []
    all_yes: bool = False

    def apply(self, change: Change) -> None:
        sheets, party = _party_in_play(change)
        if self.all_yes:
            self.answers = [True] * len(self.answers)
        if len(self.answers) != (asked := len(sheets.game.manifest.session_questions.group)):
            raise invalid(f"Answer each of the {asked} questions, yes or no.", "answers")
        session, xp = self._close(change), sum(self.answers)
        away, left_out = [edit.id for edit in sheets.party.members if edit.state.away], {}
        for edit in sheets.party.members:
            plays = edit in party or edit.id in self.drafts
            if plays and not edit.state.away:
                _end_for(edit, session, xp)
            elif plays and self.include_away:
                mark_xp(edit, xp)
                left_out[edit.id] = 0
            else:
                left_out[edit.id] = xp
                if xp:
                    edit.say("no XP, being away" if edit.state.away else "no XP, being a draft that hasn't played")
        # Or an evening without a Start would count last week's absentees out again.
        for edit in sheets.party.members:
            edit.state.away = False
        text = f"Session {session} ends" + (f", with {xp} XP each." if xp else ".")
        _finish(sheets, text, "session_end", {"answers": self.answers, "away": away, "left_out": left_out})

    def _close(self, change: Change) -> int:
        campaign = change.watch(change.campaign)
        if not records.can_end(campaign):
            raise Refusal(f"Session {campaign.session} has already ended. Start the next one first.")
        if self.session not in (None, records.number_to_end(campaign)):
            raise Refusal(f"Session {self.session} is no longer the one being played.")
        if not campaign.session_started:
            campaign.session += 1
            use_up_date(campaign)
            # The evening began with its first roll, and its log belongs to the new number.
            if first := records.first_roll_of_evening(campaign):
                Entry.objects.filter(campaign=campaign, seq__gte=first.seq).update(session=campaign.session)
        campaign.session_started = None
        _save_session(change)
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
    """Marks a character away or back, for a player who leaves early or comes late.

    One who missed the start of the session gets it on arriving.
    """

    type: Literal["set_away"] = "set_away"
    gm_only = in_api = True
    character: Key
    away: bool

    def apply(self, change: Change) -> None:
        sheets = SheetTransaction(change)
        edit = sheets.add(member(change.seat, self.character))
        edit.state.away = self.away
        edit.tell("is away" if self.away else "is at the table")
        start = records.last_start(change.campaign)
        if start and not self.away and records.not_dealt_in(change.campaign, [edit.id]):
            edit.tell("is at the table", kind=ARRIVAL)
            _begin_for(edit, start.data.get("downtime", False))
            _save_session(change)
        _log_attendance(sheets, edit)


class CountIn(Action):
    """Says that a character was at a session after all: it gets the start, or the end if that has come meanwhile."""

    type: Literal["count_in"] = "count_in"
    gm_only = True
    character: Key
    session: Count

    def apply(self, change: Change) -> None:
        campaign = change.campaign
        if self.session != campaign.session:
            raise Refusal(f"Session {self.session} is no longer the latest. Give its XP on the sheet, if any is owed.")
        if campaign.session_started:
            SetAway(character=self.character, away=False).apply(change)
            return
        sheets, end = SheetTransaction(change), records.last_end(campaign)
        edit = sheets.add(member(change.seat, self.character))
        if end is None or edit.id not in records.left_out(campaign, end):
            raise Refusal(f"{edit.name} has nothing more to come from session {self.session}.")
        edit.tell(f"was at session {self.session} after all", kind=ARRIVAL)
        _end_for(edit, self.session, end.data["left_out"][edit.id])
        _save_session(change)
        _log_attendance(sheets, edit)


def _log_attendance(sheets: SheetTransaction, edit: CharacterEdit[Any]) -> None:
    sheets.store()
    sheets.log(edit)
    sheets.change.touch(topics.PARTY, topics.AWAY)
