"""What the undo of an import leaves in the campaign: each note that has been changed, revealed or used since."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator

import msgspec
from django.apps import apps

from campaigns.links.names import in_batches
from campaigns.models import Attachment, Entry, Handout, Link, Note, Row, Subject
from exchange.delivery.models import DELIVERED, Delivery, Origin, Rewrite, keys_to_delivered
from exchange.delivery.standing import Written
from rules.common.words import listed

_NAMES: dict[type[Row], str] = {Subject: "name", Note: "title", Handout: "title"}
_MOST_NAMED = 10


class Kept:
    """`ids` has the rows that stay, by their model. `entry` is the import's."""

    def __init__(self, delivery: Delivery, entry: Entry) -> None:
        self._delivery = delivery
        self.ids: dict[type[Row], list[str]] = defaultdict(list)
        if used := {*self._changed_after(entry), *self._pointed_at()}:
            self._keep(used)
        self._keep_pictures()

    @property
    def words(self) -> str:
        count = sum(len(self.ids[model]) for model in _NAMES)
        rows = (model.objects.filter(pk__in=self.ids[model][:_MOST_NAMED]) for model in _NAMES)
        names = sorted(name for some in rows for name in some.values_list(_NAMES[some.model], flat=True))[:_MOST_NAMED]
        more = [f"{count - len(names):,} more"] if count > len(names) else []
        return f"What had been changed or used since stays: {listed([*names, *more])}." if names else ""

    def _changed_after(self, entry: Entry) -> Iterator[str]:
        prefix = self._delivery.id
        later = Entry.objects.filter(campaign=entry.campaign_id, seq__gt=entry.seq, undo__icontains=prefix)
        for records, is_removal in later.values_list("undo", "removal").iterator():
            # Deleting something is no use of all that it was tied to.
            changes = [record for record in records or () if not (is_removal and "deleted" in record)]
            yield from re.findall(rf'"({prefix}[0-9a-f]+)"', json.dumps(changes))
        updates = Rewrite.objects.filter(campaign=entry.campaign_id, delivery__is_in=True, row__startswith=prefix)
        yield from updates.values_list("row", flat=True)

    def _pointed_at(self) -> Iterator[str]:
        prefix, campaign_id = self._delivery.id, self._delivery.campaign_id
        for model in apps.get_models():
            if issubclass(model, Row) and model is not Entry:
                others = model.objects.filter(campaign=campaign_id).exclude(pk__startswith=prefix)
                for key in keys_to_delivered(model):
                    yield from others.filter(**{f"{key}__id__startswith": prefix}).values_list(key, flat=True)

    def _keep(self, kept: set[str]) -> None:
        """These rows, the notes that they belong to, and all that hangs on nothing else."""
        delivery = self._delivery
        ends = {model: dict(self._ends(model)) for model in DELIVERED}
        for model in reversed(DELIVERED):
            kept.update(end for pk in kept & ends[model].keys() for end in ends[model][pk])
        for pk, written in delivery.rows_of(Origin).values_list("id", "written"):
            if not kept.isdisjoint(rows := msgspec.json.decode(written, type=Written).rows.values()):
                kept.update((pk, *rows))
        for model in DELIVERED:
            for pk, to in ends[model].items():
                if pk in kept or (to and to <= kept):
                    kept.add(pk)
                    self.ids[model].append(pk)

    def _ends(self, model: type[Row]) -> Iterator[tuple[str, set[str]]]:
        """Each of the import's rows of a model, with those of the import's that it points at."""
        for pk, *ends in self._delivery.rows_of(model).values_list("id", *keys_to_delivered(model)):
            yield pk, {end for end in ends if end and end.startswith(self._delivery.id)}

    def _keep_pictures(self) -> None:
        """Those that a text which stays embeds. The import's own updates of texts are being undone with it."""
        delivery = self._delivery
        embeds = Link.objects.filter(target__in=delivery.rows_of(Attachment).values("id"))
        updated = Rewrite.objects.filter(delivery=delivery).values("row")
        kept = in_batches([pk for ids in self.ids.values() for pk in ids])
        others = embeds.exclude(source__startswith=delivery.id).exclude(source__in=updated)
        for links in (others, *(embeds.filter(source__in=batch) for batch in kept)):
            self.ids[Attachment] += links.values_list("target", flat=True)
