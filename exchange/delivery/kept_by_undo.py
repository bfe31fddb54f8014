"""What the undo of an import leaves in the campaign: each note that has been changed, revealed or used since."""

import json
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from campaigns.jobs.batches import query_sized
from campaigns.models import Attachment, Entry, Handout, Link, Note, Row, Subject
from rules.common.words import listed

_NAMES: dict[type[Row], str] = {Subject: "name", Note: "title", Handout: "title"}
_MOST_NAMED = 10


def keys_to(targets: Container[Any], model: type[Row]) -> list[str]:
    return [key.name for key in model._meta.concrete_fields if key.related_model in targets]


class Kept:
    """`rows` are the import's, each model after those that it points at. `ids` comes to hold those that stay."""

    def __init__(self, entry: Entry, prefix: str, rows: Mapping[type[Row], QuerySet[Any]]) -> None:
        self._entry, self._prefix, self._rows = entry, prefix, rows
        self.ids: dict[type[Row], list[str]] = defaultdict(list)

    def keep_used(self, notes: Iterable[list[str]], updated: Iterable[str]) -> None:
        """Keep what was used or updated, the rest of its note's rows, and all that hangs on nothing else."""
        if not (kept := {*self._changed(), *self._pointed_at(), *updated}):
            return
        ends = {model: dict(self._ends(model)) for model in self._rows}
        for alike in reversed(ends.values()):
            kept.update(end for pk in kept & alike.keys() for end in alike[pk])
        for note in notes:
            if not kept.isdisjoint(note):
                kept.update(note)
        for model, alike in ends.items():
            for pk, to in alike.items():
                if pk in kept or (to and to <= kept):
                    kept.add(pk)
                    self.ids[model].append(pk)

    def keep_pictures(self, undone: QuerySet[Any]) -> None:
        """Keep those that a text which stays embeds. `undone` gives the ids of the texts that are being put back."""
        embeds = Link.objects.filter(target__in=self._rows[Attachment].values("id"))
        others = embeds.exclude(source__startswith=self._prefix).exclude(source__in=undone)
        kept = query_sized([pk for ids in self.ids.values() for pk in ids])
        for links in (others, *(embeds.filter(source__in=batch) for batch in kept)):
            self.ids[Attachment] += links.values_list("target", flat=True)

    @property
    def words(self) -> str:
        count = sum(len(self.ids[model]) for model in _NAMES)
        rows = (model.objects.filter(pk__in=self.ids[model][:_MOST_NAMED]) for model in _NAMES)
        names = sorted(name for some in rows for name in some.values_list(_NAMES[some.model], flat=True))[:_MOST_NAMED]
        more = [f"{count - len(names):,} more"] if count > len(names) else []
        return f"What had been changed or used since stays: {listed([*names, *more])}." if names else ""

    def _changed(self) -> Iterator[str]:
        later = Entry.objects.filter(campaign=self._entry.campaign_id, seq__gt=self._entry.seq)
        for records, is_removal in later.filter(undo__icontains=self._prefix).values_list("undo", "removal").iterator():
            # Deleting something is no use of all that it was tied to.
            changes = [record for record in records or () if not (is_removal and "deleted" in record)]
            yield from re.findall(rf'"({self._prefix}[0-9a-f]+)"', json.dumps(changes))

    def _pointed_at(self) -> Iterator[str]:
        for model in apps.get_models():
            if issubclass(model, Row) and model is not Entry:
                others = model.objects.filter(campaign=self._entry.campaign_id).exclude(pk__startswith=self._prefix)
                for key in keys_to(self._rows, model):
                    yield from others.filter(**{f"{key}__id__startswith": self._prefix}).values_list(key, flat=True)

    def _ends(self, model: type[Row]) -> Iterator[tuple[str, set[str]]]:
        """Each of the import's rows of a model, with those of the import's that it points at."""
        for pk, *ends in self._rows[model].values_list("id", *keys_to(self._rows, model)):
            yield pk, {end for end in ends if end and end.startswith(self._prefix)}
