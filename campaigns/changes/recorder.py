"""What an action is handed: it makes its changes through this, which records them for the log and for undo."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import models

from campaigns import storing, topics
from campaigns.changes.difference import State, steps
from campaigns.changes.replay import records_to_undo, replay_after_amending, steps_as_asked
from campaigns.changes.set_aside import LaterChange, put_back, set_aside
from campaigns.changes.snapshots import Cascade, snapshot
from campaigns.changes.undo import Record, reverse
from campaigns.changes.visibility import UNSAID
from campaigns.deleted.records import deletes_something
from campaigns.deleted.restoring import fitted
from campaigns.deleted.shared_entries import split_off_deleted, undo_while_deleted
from campaigns.links import index
from campaigns.models import Audience, Campaign, Entry, EntryData, Revealable, Row, Seat, Subject
from campaigns.models.audience import AUDIENCE_COLUMNS
from campaigns.notes.open_texts import check_row
from campaigns.quota import check_counts, check_entry
from campaigns.seats.stand_ins import follow_characters
from campaigns.topics import Topic
from rules.common.adjustments import Adjustment, Path
from rules.common.refusal import Refusal
from rules.models import Pack, new_id

M = TypeVar("M", bound=models.Model)


@dataclass
class _Tracked:
    """A row's state when first met and when last written; None where it didn't exist."""

    before: State | None
    after: State | None
    asked: dict[Path, list[Adjustment]] = field(default_factory=dict)


class Change:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.campaign: Campaign = seat.campaign
        self.entry = Entry(campaign=self.campaign, seq=self.campaign.seq, seat=seat, actor=seat.name)
        # Entries that come after the action's own.
        self.followers: list[Entry] = []
        self._to_notify: set[str] = set()
        self._notifies_everyone = False
        # Whether the action's numbers were typed over the old ones, so that undoing an earlier change leaves them.
        self.types_numbers = False
        self._rows: dict[tuple[str, str], _Tracked] = {}
        self._unlinked: list[Record] = []
        self._topics: set[Topic] = set()
        self._amended: Entry | None = None
        self.set_aside: list[LaterChange] = []
        # The amended entry's records of characters that are deleted, which it keeps as they are.
        self._of_deleted: list[Record] = []
        self._undoable = True
        self._rules_changed = False
        self._party_changed = False
        self._grown: set[type[Row]] = set()
        # The rows that an undo or a reopening has touched.
        self._taken_back: list[models.Model] = []

    def create(self, row: M) -> M:
        if getattr(row, "campaign_id", "") is None:
            row.campaign = self.campaign  # type: ignore[attr-defined]
        row.save(force_insert=True)
        return self._created(row)

    def create_all(self, rows: Sequence[models.Model]) -> None:
        """Create rows in a few queries, however many there are."""
        for row in rows:
            if isinstance(row, Row):
                row.campaign = self.campaign
        for model in dict.fromkeys(type(row) for row in rows):
            model._base_manager.bulk_create([row for row in rows if type(row) is model], batch_size=500)
        for row in rows:
            self._created(row)

    def _created(self, row: M) -> M:
        if isinstance(row, Row):
            self._grown.add(type(row))
        self._rows.setdefault(_key(row), _Tracked(None, None)).after = snapshot(row)
        self._note(row)
        self._notify_readers(row)
        return row

    def watch(self, row: M) -> M:
        """Remember a freshly loaded row before it is changed. This is optional: it spares `save` a query."""
        if _key(row) not in self._rows:
            state = _reading(row)
            self._rows[_key(row)] = _Tracked(state, state)
        return row

    def save(self, row: models.Model, only: tuple[Topic, ...] = ()) -> None:
        """Store the row's changes. `only` replaces its topics, where less than all that shows it has changed."""
        if _key(row) not in self._rows:
            self.watch(type(row)._base_manager.get(pk=row.pk))
        tracked, state = self._rows[_key(row)], _reading(row)
        if fields := {step["path"][0] for step in steps(tracked.after or {}, state)}:
            storing.update(row, fields)
            tracked.after = state
            self._note(row, only)
            # Someone who knows a thing mustn't notice that another has been told.
            if not (isinstance(row, Revealable) and fields <= AUDIENCE_COLUMNS):
                self._notify_readers(row)
            if fields.intersection(getattr(row, "read_by_log", ())):
                self.touch(topics.KNOWN)

    def note_adjustment(self, row: models.Model, path: Path, adjustment: Adjustment) -> None:
        """Record what was asked of a number that has limits, also where they held it still. Watch the row first."""
        self._rows[_key(row)].asked.setdefault(path, []).append(adjustment)

    def delete(self, row: models.Model) -> None:
        """Delete for real, keeping for undo the row, all that goes with it, and every link that is cut."""
        if isinstance(row, Row):
            for dependent in row.adjust_dependents():
                self.save(dependent)
        if isinstance(row, Subject):
            self.relink_log(row, None)
        stored = type(row)._base_manager.get(pk=row.pk)
        self._notify_readers(stored)
        cascade = Cascade(stored)
        for link, holders in cascade.unlinked():
            if link.model is Entry:
                for target in {getattr(entry, link.attname) for entry in holders}:
                    ids = [entry.pk for entry in holders if getattr(entry, link.attname) == target]
                    self._unlinked.append({"id": target, "field": link.attname, "unlinked": ids})
                continue
            for holder in holders:
                self._note(self.watch(holder))
                tracked = self._rows[_key(holder)]
                tracked.after = {**(tracked.after or {}), link.attname: None}
        for gone in cascade.rows():
            self._note(self.watch(gone))
            self._rows[_key(gone)].after = None
            if getattr(gone, "read_by_log", ()):
                self.touch(topics.KNOWN)
        stored.delete()

    def relink_log(self, old: Subject, new: Subject | None) -> None:
        """Point the entries about one subject at another, or at none, in one statement however many there are."""
        entries = Entry.objects.filter(subject=old)
        if ids := list(entries.values_list("pk", flat=True)):
            entries.update(subject=new)
            self._unlinked.append({"id": old.pk, "field": "subject_id", "unlinked": ids, "to": new and new.pk})
            self.touch(*(new or old).topics)

    def homebrew(self) -> Pack:
        """The campaign's own pack, made on first use. Undo leaves it, empty."""
        if self.campaign.pack is None:
            self.campaign.pack = Pack.objects.create(game=self.campaign.game)
            self.campaign.save(update_fields=["pack"])
        return self.campaign.pack

    def touch(self, *changed: Topic) -> None:
        self._topics.update(changed)

    def notify(self, characters: Iterable[str]) -> None:
        """Have these characters' pages hear of the change, even if they may not read its entry."""
        self._to_notify.update(characters)

    def notify_everyone(self) -> None:
        """Have every page hear of the change, even if only the GM may read its entry."""
        self._notifies_everyone = True

    def _notify_readers(self, row: models.Model) -> None:
        if isinstance(row, Row):
            self.notify(row.known_only_to)

    def log(
        self,
        text: str,
        *,
        kind: str = "",
        detail: str = "",
        subject: Subject | None = None,
        data: EntryData | None = None,
        audience: Audience = "all",
        audience_seat: Seat | None = None,
        characters: Iterable[str] = (),
        quiet: bool = False,
        undoable: bool = True,
    ) -> None:
        entry = self.entry
        entry.text, entry.kind, entry.detail, entry.subject = text, kind, detail, subject
        entry.data, entry.quiet, self._undoable = data or {}, quiet, undoable
        entry.audience = audience
        entry.audience_seat = (audience_seat or self.seat) if audience == "private" else None
        entry.characters = sorted(characters) if audience == "private" else []

    def log_also(self, **fields: Any) -> None:
        """Add an entry for something else that comes to light. It is undone with the action's own."""
        # One that isn't listed is nobody's, so that it never stands in the toast for the change that it follows.
        seat = None if fields.get("quiet") else self.seat
        self.followers.append(Entry(campaign=self.campaign, seat=seat, actor=self.seat.name, **fields))

    def undo(self, entry: Entry) -> None:
        self._check_open(entry)
        entry.undo = fitted(entry, records_to_undo(entry)) if entry.removal else records_to_undo(entry)
        undo_while_deleted(entry, split_off_deleted(entry))
        self._take_back(entry)
        entry.undone = True
        self.log(f"Undone: {entry.text}", kind="undo")

    def reopen(self, entry: Entry, *, anyone: bool = False) -> None:
        """Take an entry back now; what the action does next becomes that entry's difference instead.

        The action finds what the entry changed as it stood then, and `set_aside` is put back on top when it is over.
        Load rows only after this call. Rewrite the entry's text and data, which are saved for you.
        `anyone` lets another player amend it, as one who assists a roll does.
        """
        self._check_open(entry, anyone=anyone)
        self._of_deleted = split_off_deleted(entry)
        self.set_aside = set_aside(entry.undo or [])
        self._take_back(entry)

    def _check_open(self, entry: Entry, *, anyone: bool = False) -> None:
        if not (anyone or self.seat.is_gm or self.seat.id == entry.seat_id):
            raise Refusal("Only whoever did that, or the GM, can take it back.", 403)
        if entry.undone:
            raise Refusal("That has already been undone.")
        if entry.undo is None:
            raise Refusal("That can't be undone.")

    def _take_back(self, entry: Entry) -> None:
        for row in reverse(entry.undo or []):
            self._note(row)
            self._taken_back.append(row)
            if isinstance(row, Campaign):
                self.campaign.refresh_from_db()
            if isinstance(row, Row):
                row.after_undo(self, entry)
        self._rows.clear()
        self.touch(*entry.topics)
        self._amended = entry

    def finish(self) -> Entry:
        """Write the entry. Actions never call this."""
        entry = self.entry
        check_counts(self.campaign, self._grown)
        self._follow_rows()
        if self._undoable and not self._amended:
            entry.undo = self._records() + [_struck_out(follower) for follower in self.followers]
            entry.removal |= deletes_something(entry.undo)
            entry.quiet &= not entry.removal
        if (self._amended or entry).removal:
            self.touch(topics.DELETED)
        entry.changed, entry.session = sorted(self._topics), self.campaign.session
        if self._amended:
            self._amend(self._amended)
        if not entry.text:
            raise RuntimeError("An action must call change.log().")
        if entry.subject_id and self._is_deleted(("campaigns.subject", entry.subject_id)):
            entry.subject = None
        check_entry(entry)
        storing.insert(entry)
        self._write_followers()
        return entry

    def _follow_rows(self) -> None:
        """Check the rows as they ended, and bring along what is kept outside undo's records."""
        for (label, _), row in self._rows.items():
            check_row(label, row.before, row.after)
        index.follow_undo(self.campaign.id, self._taken_back)
        index.follow(self.seat, {key: (row.before, row.after) for key, row in self._rows.items()})
        if self._party_changed and follow_characters(self.campaign.id):
            self.touch(topics.SEATS)
        if self._rules_changed:
            pack = self.homebrew()
            pack.revision = new_id()
            pack.save(update_fields=["revision"])

    def _write_followers(self) -> None:
        if self.entry.audience != "all":
            self._reach_other_pages()
        if self.followers:
            for follower in self.followers:
                self.campaign.seq += 1
                follower.seq, follower.session = self.campaign.seq, self.entry.session
            Entry.objects.bulk_create(self.followers, batch_size=500)
            self.campaign.save(update_fields=["seq"])

    def _reach_other_pages(self) -> None:
        """Put the change's topics on a follower for each reader whose pages don't hear of the action's own entry."""
        reached = set(self.entry.characters)
        for follower in self.followers:
            if follower.audience == "all":
                follower.changed = self.entry.changed
                return
            if not reached.issuperset(follower.characters):
                follower.changed = self.entry.changed
                reached.update(follower.characters)
        nudge = {"text": UNSAID, "quiet": True, "changed": self.entry.changed}
        if self._notifies_everyone:
            self.followers.append(Entry(campaign=self.campaign, **nudge))
        elif left := sorted(self._to_notify - reached):
            self.followers.append(Entry(campaign=self.campaign, audience="private", characters=left, **nudge))

    def _amend(self, earlier: Entry) -> None:
        if earlier.undone:
            earlier.undo = None
        else:
            records = self._records()
            replay_after_amending(earlier, records, self.entry.seq, self.set_aside)
            earlier.undo = records + put_back(self.set_aside) + self._of_deleted
        earlier.changed = self.entry.changed
        earlier.save(update_fields=["text", "detail", "data", "undo", "undone", "changed"])
        entry = self.entry
        entry.amends, entry.quiet, entry.text = earlier, True, entry.text or earlier.text
        entry.audience, entry.audience_seat_id = earlier.audience, earlier.audience_seat_id
        entry.characters = earlier.characters
        if not earlier.undone and "public" in earlier.data:
            entry.data.setdefault("public", earlier.data["public"])

    def _is_deleted(self, key: tuple[str, str]) -> bool:
        return key in self._rows and self._rows[key].after is None

    def _note(self, row: models.Model, only: tuple[Topic, ...] = ()) -> None:
        self.touch(*(only or getattr(row, "topics", ())))
        self._party_changed |= isinstance(row, Subject) and row.kind == Subject.Kind.CHARACTER
        if row._meta.app_label == "rules":
            self._rules_changed = True
            self.touch(topics.RULES, topics.EVERYTHING)

    def _records(self) -> list[Record]:
        records: list[Record] = []
        for (model, pk), row in self._rows.items():
            record = {"model": model, "id": pk, "campaign": (row.after or {}).get("campaign_id")}
            if row.before and row.after:
                if difference := steps_as_asked(row.before, row.after, row.asked, typed=self.types_numbers):
                    records.append({**record, "steps": difference})
            elif row.after:
                records.append({**record, "created": row.after})
            elif row.before:
                records.append({**record, "deleted": row.before})
        return records + self._unlinked


def _struck_out(entry: Entry) -> Record:
    """A record whose undoing marks an entry as undone. Removing it would lose the place of pages that have had it."""
    step = {"path": ["undone"], "from": True, "to": False}
    return {"model": entry._meta.label_lower, "id": entry.id, "campaign": entry.campaign_id, "steps": [step]}


def _reading(row: models.Model) -> State:
    return snapshot(row, shared=row.replaced_whole if isinstance(row, Row) else ())


def _key(row: models.Model) -> tuple[str, str]:
    return row._meta.label_lower, row.pk
