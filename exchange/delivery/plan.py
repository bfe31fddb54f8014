"""What a notebook would do to a campaign. Making a plan writes nothing, so the preview is drawn from one too."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import astuple, replace
from typing import Any, TypedDict

from campaigns.city.facts import MAX_DEPTH
from campaigns.models import Handout, Note, Relation, Row, Seat, Subject, Whereabouts
from campaigns.quota import too_many
from exchange.delivery.drafts import Drafter
from exchange.delivery.linking import Linker
from exchange.delivery.models import Delivery, Origin, new_prefix
from exchange.delivery.progress import Progress
from exchange.delivery.standing import Earlier, Existing, Placed, digest, earlier_in, fate_of, why_skipped
from exchange.delivery.updates import Present, Update, Work
from exchange.notebooks.notebook import MARK, Item, Kind, Notebook, Skipped, is_picture, ref


class Report(TypedDict):
    made: dict[str, int]
    updated: int
    skipped: list[Skipped]


class Plan:
    """`pictures` has the ids of each file's pages, and `chosen` the kinds that the GM has set, by each note's ref."""

    def __init__(
        self,
        seat: Seat,
        notebook: Notebook,
        pictures: Mapping[str, list[str]],
        *,
        chosen: Mapping[str, Kind],
        existing: Existing,
        progress: Progress,
    ) -> None:
        self.seat, self.notebook, self.chosen, self.work = seat, notebook, chosen, Work()
        self.prefix, self._ids = new_prefix(), set[str]()
        self.after = deliveries_in(seat.campaign_id)
        self._pictures, self._paths = pictures, {ref(path): path for path in pictures}
        earlier = earlier_in(seat.campaign_id)
        self.notes = [self._place(item, earlier.get(ref(item.key)), existing) for item in notebook.items]
        self.linker = Linker(seat, self.notes, pictures, self._new_id)
        homes = self._homes()
        present = Present(seat.campaign_id, [one.earlier for one in self.notes if one.earlier and one.fate == "update"])
        for placed in progress.through("Following the links", [one for one in self.notes if one.fate != "skip"]):
            self._draft(placed, homes, present)
        self.work.new += self._attachments_in_use()

    def pictures_of(self, item: Item) -> list[str]:
        """The ids of the pictures that a note shows."""
        marks = (self._paths.get(mark["ref"], "") for mark in MARK.finditer(item.text) if is_picture(mark))
        paths = (item.portrait, *item.pages, *marks)
        return list(dict.fromkeys(pk for path in paths for pk in self._pictures.get(path, [])))

    def _new_id(self) -> str:
        while (pk := f"{self.prefix}{random.getrandbits(24):06x}") in self._ids:
            pass
        self._ids.add(pk)
        return pk

    def _place(self, item: Item, earlier: Earlier | None, existing: Existing) -> Placed:
        source = digest([astuple(replace(item, kind="page", reason="")), self.pictures_of(item)])
        standing, chosen = earlier.standing(source) if earlier else "new", self.chosen.get(ref(item.key), "")
        kind = earlier.kind if earlier else item.kind
        fate = fate_of(standing, kind, chosen, existing)
        placed = Placed(
            item,
            ref=ref(item.key),
            source=source,
            kind=kind,
            standing=standing,
            fate=fate,
            id=earlier.id if earlier else "",
            earlier=earlier,
        )
        if fate == "add":
            placed.kind, placed.id = self.chosen.get(placed.ref, kind), self._new_id()
        return placed

    def _homes(self) -> dict[str, str]:
        """The place that each person and place goes in, unless that would make a loop or go too deep."""
        wanted = {
            one.id: place.id
            for one in self.notes
            if one.fate != "skip" and one.kind in ("person", "place")
            if (place := self.linker.notes.get(ref(one.item.home))) and place.id and place.kind == "place"
        }
        stored = dict(Whereabouts.objects.filter(campaign=self.seat.campaign_id).values_list("subject", "place"))
        for pk in list(wanted):
            outer: str | None = wanted[pk]
            for _ in range(MAX_DEPTH):
                if outer and outer != pk:
                    outer = stored.get(outer) or wanted.get(outer)
            if outer:
                del wanted[pk]
        return wanted

    def _draft(self, placed: Placed, homes: Mapping[str, str], present: Present) -> None:
        draft = Drafter(placed, self.linker, self._pictures, homes).make()
        if placed.earlier and placed.fate == "update":
            Update(placed, placed.earlier, draft, present, self.work).plan()
            return
        origin = Origin(id=self._new_id(), key=placed.ref, kind=placed.kind, written=str(draft.written(placed.source)))
        origin.subject_id = placed.id if placed.is_subject else None
        self.work.new += [*draft.every_row, origin]
        if draft.portrait:
            self.work.faces.append((draft.portrait, draft.face))

    def _attachments_in_use(self) -> list[Row]:
        """Those that aren't only in texts which an update leaves as they are."""
        shown = {pk for one in self.notes if one.fate != "skip" for pk in self.pictures_of(one.item)}
        return [row for row in self.linker.attachments if row.picture_id in shown]

    @property
    def is_empty(self) -> bool:
        return all(one.fate == "skip" for one in self.notes)

    @property
    def words(self) -> str:
        """What the log says of it."""
        fates = Counter[str](one.fate for one in self.notes)
        done = (
            f"{verb} {fates[fate]:,}" for fate, verb in (("add", "brought in"), ("update", "updated")) if fates[fate]
        )
        return f"{self.notebook.format}: {' and '.join(done)} of its notes."

    def check_rows(self) -> None:
        for model, count in Counter(type(row) for row in self.work.new).items():
            here = 0 if model is Origin else model.objects.filter(campaign=self.seat.campaign_id).count()
            if here + count > model.most_rows:
                raise too_many(model, "Leave some notes out.")

    def report(self) -> Report:
        kinds: Counter[Any] = Counter(row.kind if isinstance(row, Subject) else type(row) for row in self.work.new)
        made = {"npcs": "npc", "places": "place", "factions": "faction", "notes": Note, "ties": Relation}
        counts = {name: kinds[kind] for name, kind in {**made, "handouts": Handout}.items()}
        shown = {pk for one in self.notes if one.fate == "add" for pk in self.pictures_of(one.item)}
        return {
            "made": {**counts, "pictures": len(shown)},
            "updated": sum(one.fate == "update" for one in self.notes),
            "skipped": [*self.notebook.skipped, *self._skipped()],
        }

    def _skipped(self) -> Iterator[Skipped]:
        for one in self.notes:
            if one.fate == "skip":
                reason = why_skipped(one.standing, one.kind, self.chosen.get(one.ref, ""), one.item.reason)
                yield Skipped(one.where, one.kept or reason)
            elif one.kept:
                yield Skipped(one.where, one.kept)


def deliveries_in(campaign_id: str) -> set[str]:
    """The imports that a campaign now has. A plan holds only while these are the same."""
    return set(Delivery.objects.filter(campaign=campaign_id, is_in=True).values_list("id", flat=True))
