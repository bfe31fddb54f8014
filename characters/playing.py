"""Where the rules meet the write path: lays a table for a change, then stores what was played on it."""

from random import SystemRandom
from typing import Any

from campaigns import homebrew
from campaigns.change import Change
from campaigns.homebrew import rules_of
from campaigns.models import Audience, Entry, Todo
from characters.party import Member, party, played
from rules.engine import acting
from rules.engine.play import Play, Table
from rules.engine.state import State
from rules.engine.tallies import only_tallies_differ
from rules.games import GAMES


class Sitting:
    def __init__(self, change: Change) -> None:
        self.change, campaign = change, change.campaign
        self.members: dict[str, Member] = {}
        self.game = GAMES[campaign.game]
        self.table = Table(
            self.game, rules_of(campaign), campaign.settings, SystemRandom(), self._everyone, as_gm=change.seat.is_gm
        )

    def play(self, character_id: str) -> Play[Any]:
        """A character that this seat may act for."""
        return self.seat(played(self.change.seat, character_id))

    def seat(self, found: Member) -> Play[Any]:
        """Any character: the caller has settled who may act for it."""
        return self.table.seat(*self._admit(found))

    def _admit(self, found: Member) -> tuple[str, str, State]:
        self.members.setdefault(found.id, found)
        # The whole state, whoever is acting: what is stored must not lose the parts that they can't see.
        return found.id, found.name, self.game.load(found.row.state)

    def _everyone(self) -> list[tuple[str, str, State]]:
        return [self._admit(found) for found in party(self.change.seat)]

    def store(self) -> None:
        if revised := self.table.report.revises:
            self.change.revise(*revised)
        acting.finish(self.table)
        for play in self.table.plays.values():
            if (state := play.state.model_dump(mode="json")) != play.stored:
                self.change.watch(self.members[play.id].row).state = state
                self._save(play)
        for move in self.table.report.writes:
            homebrew.store(self.change, "moves", move)
        for owed in self.table.report.owed:
            self.change.create(Todo(kind=owed.kind, text=owed.text, subject_id=owed.character))

    def _save(self, play: Play[Any]) -> None:
        row = self.members[play.id].row
        if only_tallies_differ(play.as_stored, play.state):
            self.change.save(row, row.tally_topics)
            return
        self.change.save(row)
        if (tagline := play.sheet.tagline) != row.subject.tagline:
            self.change.watch(row.subject).tagline = tagline
            self.change.save(row.subject)

    def log(self, play: Play[Any]) -> None:
        """The entry for one character's action."""
        report, subject, seat = self.table.report, self.members[play.id].subject, self.change.seat
        audience: Audience = "all"
        if report.private or (play.changed_in_private and not report.writes):
            audience = "gm" if subject.seat_id is None else "private"
        self.change.log(
            f"{play.name} {report.text}",
            kind=report.kind,
            detail=" ".join(report.said),
            subject=subject,
            data=self._data(play, subject.seat_id != seat.id),
            audience=audience,
            audience_seat=subject.seat if audience == "private" else None,
            quiet=report.quiet,
        )

    def rewrite(self, entry: Entry, play: Play[Any]) -> None:
        report = self.table.report
        entry.text, entry.detail = f"{play.name} {report.text}", " ".join(report.said)
        entry.data = self._data(play, entry.data.get("for_another", False))

    def _data(self, play: Play[Any], for_another: bool) -> dict[str, Any]:
        """`name` and `for_another` let the log say who acted for whom."""
        report = self.table.report
        extra = {"for_another": for_another, "opens": report.opens}
        return {**report.data, "name": play.name, **{key: value for key, value in extra.items() if value}}
