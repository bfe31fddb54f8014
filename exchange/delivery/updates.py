"""Updating what an earlier import made. A value changes only if it is still as that import left it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from campaigns.jobs.batches import query_sized
from campaigns.models import (
    Handout,
    HandoutPage,
    Note,
    Passage,
    Portrait,
    Profile,
    Revealable,
    Row,
    Subject,
    Whereabouts,
)
from campaigns.models.links import SOURCES
from campaigns.notes.writing import matched
from exchange.delivery.drafts import FACT_COLUMNS, NUMBERS, Draft, fact_digest, text_of
from exchange.delivery.models import Rewrite
from exchange.delivery.standing import Earlier, Placed, Written
from rules.common.passages import Cut
from rules.common.words import listed

R = TypeVar("R", bound=Row)


class Setting(NamedTuple):
    """A change to a foreign key or a number. The log's own records hold it, since undo has rules for both."""

    row: Row
    column: str
    to: str | int | None


@dataclass
class Work:
    """All that an import does to a campaign."""

    new: list[Row] = field(default_factory=list)
    rewrites: list[Rewrite] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    deleted: list[Row] = field(default_factory=list)
    # The rows whose texts change, as they will be.
    retold: list[Row] = field(default_factory=list)
    # Each new portrait, with the id of the picture to make it from.
    faces: list[tuple[Portrait, str]] = field(default_factory=list)

    def rewrite(self, row: Row, column: str, value: object) -> None:
        """The import stands only if the column then still holds what `row` has. So rewriting it as it is guards it."""
        before = str(getattr(row, column))
        self.rewrites.append(
            Rewrite(model=row._meta.label_lower, column=column, row=row.id, before=before, after=str(value))
        )


class Present:
    """The campaign's rows for the notes that are to be updated, in a few queries."""

    def __init__(self, campaign_id: str, earlier: list[Earlier]) -> None:
        self._batches = query_sized([pk for one in earlier for pk in one.written.rows.values()])
        self.rows = {row.id: row for model in (Subject, Profile, Note, Handout) for row in self._all(model, "id")}
        self.passages = self._grouped(Passage, "note_id", *Passage.ORDER)
        self.later_pages = self._grouped(HandoutPage, "handout_id", "number")
        self.homes = {row.subject_id: row for row in self._all(Whereabouts, "subject_id")}
        models = FACT_COLUMNS if earlier else ()
        self.facts = {fact_digest(row) for model in models for row in model.objects.filter(campaign=campaign_id)}

    def _all(self, model: type[R], column: str, *order: str) -> list[R]:
        rows = model.objects.order_by(*order)
        return [row for batch in self._batches for row in rows.filter(**{f"{column}__in": batch})]

    def _grouped(self, model: type[R], column: str, *order: str) -> dict[str, list[R]]:
        groups = defaultdict(list)
        for row in self._all(model, column, *order):
            groups[getattr(row, column)].append(row)
        return groups

    def draft_of(self, written: Written) -> Draft:
        rows = {slot: self.rows[pk] for slot, pk in written.rows.items() if pk in self.rows}
        passages = {slot: self.passages[row.id] for slot, row in rows.items()}
        main = written.rows["main"]
        return Draft(rows, passages, home=self.homes.get(main), later_pages=self.later_pages[main])


class Update:
    """One note's update, which adds itself to the work."""

    def __init__(self, placed: Placed, earlier: Earlier, theirs: Draft, present: Present, work: Work) -> None:
        self.placed, self.earlier, self.theirs, self.present, self.work = placed, earlier, theirs, present, work
        self.ours = present.draft_of(earlier.written)
        base = earlier.written
        self.written = Written(placed.source, dict(base.rows), dict(base.values), list(base.facts))
        self.was, self.now, self.wanted = base.values, self.ours.values(), theirs.values()
        self.taken: list[str] = []
        self.kept: list[str] = []

    def plan(self) -> None:
        placed, main = self.placed, self.ours.rows["main"]
        is_known = isinstance(main, Revealable) and bool(main.chosen)
        if placed.item.private and is_known:
            placed.standing, placed.fate = "edited", "skip"
            placed.kept = "It is private in the file, and players know it here, so it stays as it is."
            return
        for (name, row, column), (_, new, _) in zip(self.ours.columns(), self.theirs.columns(), strict=True):
            if self._takes(name):
                self.work.rewrite(row, column, getattr(new, column))
        if self._takes("numbers"):
            old, new = self.ours.rows["profile"], self.theirs.rows["profile"]
            self.work.settings += (Setting(old, column, getattr(new, column)) for column in NUMBERS)
        self._text()
        self._pictures(main)
        self._home()
        self._facts()
        if self.kept:
            placed.kept = f"The file differs, but what was edited or revealed here stays: its {listed(self.kept)}."
            # So that the next import looks at it again.
            self.written.source = self.earlier.written.source
        if not self.taken:
            placed.standing, placed.fate = "edited" if self.kept else "same", "skip"
            return
        if is_known:
            placed.remarks.append("Players know it, so they would see what an update changes.")
        self.work.rewrite(self.earlier.origin, "written", self.written)

    def _takes(self, name: str, *, only_if: bool = True) -> bool:
        """Whether the file's value is to be stored: it has changed there, and not here."""
        if self.wanted[name] in (self.was[name], self.now[name]):
            self.written.values[name] = self.wanted[name]
            return False
        takes = only_if and self.now[name] == self.was[name]
        (self.taken if takes else self.kept).append(name)
        if takes:
            self.written.values[name] = self.wanted[name]
        return takes

    def _text(self) -> None:
        ours, theirs = self.ours.texts, self.theirs.texts
        # Lines may move from one part of a long note to the next, and so to other readers.
        is_whole = len(ours) == len(theirs) == 1
        is_told = any(isinstance(row, Revealable) and row.chosen for row in ours.values())
        if not self._takes("text", only_if=is_whole or not is_told):
            return
        for slot, new in theirs.items():
            if old := ours.get(slot):
                self.work.rewrite(old, SOURCES[old._meta.label_lower].field, text_of(new))
                self.work.retold.append(new)
                self._passages(self.ours.passages[slot], self.theirs.passages.get(slot, []))
            else:
                self.work.new += [new, *self.theirs.passages[slot]]
        for slot in ours.keys() - theirs.keys():
            self.work.rewrite(ours[slot], "text", text_of(ours[slot]))
            self.work.deleted.append(ours[slot])
        self.written.rows = {slot: row.id for slot, row in self.theirs.rows.items()}

    def _passages(self, ours: list[Passage], theirs: list[Passage]) -> None:
        """Each passage keeps its audience as it would through an edit here. One that is new starts hidden."""
        matches = matched({one: one.text for one in ours}, [Cut(one.text, one.line) for one in theirs])
        for position, new in enumerate(theirs):
            if old := matches.get(position):
                new.id = old.id
                self.work.retold.append(new)
                for column in ("text", "line", "position"):
                    self.work.rewrite(old, column, getattr(new, column))
            else:
                self.work.new.append(new)
        for old in set(ours) - set(matches.values()):
            self.work.rewrite(old, "text", old.text)
            self.work.deleted.append(old)

    def _pictures(self, main: Row) -> None:
        new = self.theirs.rows["main"]
        if self._takes("picture"):
            self.work.settings.append(Setting(main, "picture_id", getattr(new, "picture_id", None)))
            self.work.deleted += self.ours.later_pages
            self.work.new += self.theirs.later_pages
        if isinstance(new, Subject) and self.wanted["face"] != self.was["face"] and self._takes("portrait"):
            self.written.values["face"] = self.wanted["face"]
            self.work.rewrite(main, "portrait_version", new.portrait_version)
            self.work.deleted += Portrait.objects.filter(subject=main.id).defer("image")
            if portrait := self.theirs.portrait:
                self.work.new.append(portrait)
                self.work.faces.append((portrait, self.theirs.face))

    def _home(self) -> None:
        old, new = self.ours.home, self.theirs.home
        # Moving someone would hide where they are from those who know, and moving a place could put it inside itself.
        if new and self._takes("whereabouts", only_if=not old or not (old.chosen or self.placed.kind == "place")):
            if old:
                self.work.settings.append(Setting(old, "place_id", new.place_id))
            else:
                self.work.new.append(new)

    def _facts(self) -> None:
        """Add the facts that are new in the file. One that came before and has gone was deleted here."""
        for row in self.theirs.facts:
            if (fact := fact_digest(row)) not in self.written.facts and fact not in self.present.facts:
                self.written.facts.append(fact)
                self.work.new.append(row)
                self.taken.append("facts")
