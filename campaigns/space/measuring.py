"""Adding up what a campaign stores. This reads much, so no tap does it: a job keeps `Campaign.size` up to date."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.db import models
from django.db.models import Count, F, Func, Q, QuerySet, Sum
from django.db.models.functions import Cast, Length
from django.utils import timezone
from more_itertools import chunked

from campaigns.models import Attachment, Campaign, Entry, NoteVersion, PictureFile, Portrait, Receipt
from campaigns.models.campaign import WARN_AT
from campaigns.pictures.storage import holder_keys, named_by_undo
from rules import library
from rules.models import GameVersion

MEASURE_EVERY = timedelta(hours=1)
# What a row's ids, numbers and index entries take, roughly.
ROW_BYTES = 200
_IDS_AT_ONCE = 500
# After an upgrade every campaign is due, and they take turns.
_MEASURED_AT_ONCE = 5


class Usage(NamedTuple):
    pictures: int
    texts: int
    log: int
    # Earlier versions of pages, undo data, and the pictures that only an undo can bring back.
    history: int


class _Bytes(Func):
    function = "OCTET_LENGTH"
    output_field = models.BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))", **context)


def usage_of(campaign: Campaign) -> Usage:
    """Add up every row. It takes no lock. A picture that two campaigns hold counts in both."""
    entries, held = Entry.objects.filter(campaign=campaign), pictures_held(campaign)
    log, versions = _sizes(entries), _bytes(NoteVersion.objects.filter(campaign=campaign))
    undo = log.pop("undo")
    return Usage(
        pictures=_picture_bytes(held) + _bytes(Portrait.objects.filter(campaign=campaign)),
        texts=sum(map(_bytes, _text_rows(campaign))),
        log=sum(log.values()),
        history=undo + versions + _picture_bytes(named_by_undo(entries) - held),
    )


def measure(campaign: Campaign) -> Usage:
    """Add up every row, and keep the total."""
    stored = Campaign.objects.filter(pk=campaign.pk)
    seq, now = stored.values_list("seq", flat=True).first() or 0, timezone.now()
    usage = usage_of(campaign)
    campaign.size, campaign.size_seq, campaign.measured_at = sum(usage), seq, now
    stored.update(size=campaign.size, size_seq=seq, measured_at=now)
    return usage


def growth(campaign: Campaign) -> int:
    """About how much has been stored since the size was kept, at a cost that doesn't grow with the campaign.

    An entry's undo data repeats what it wrote, so counting each entry twice covers the texts and versions too.
    """
    new = Entry.objects.filter(campaign=campaign, seq__gt=campaign.size_seq)
    # Pasting a picture into a text has no undo, and its entry names it only by its detail.
    pasted = Attachment.objects.filter(campaign=campaign, name__in=new.filter(kind="note").values("detail"))
    return 2 * _bytes(new) + _picture_bytes(named_by_undo(new) | set(pasted.values_list("picture", flat=True)))


def follow_sizes() -> None:
    """Count the growth of each campaign that has changed, and now and then measure one afresh."""
    allowance, stale = _MEASURED_AT_ONCE, timezone.now() - MEASURE_EVERY
    # History expires with no entry to say so, and a warning or a refusal mustn't outlast it.
    due = ~Q(size_seq=F("seq")) | Q(size__gte=int(WARN_AT * settings.CAMPAIGN_QUOTA), measured_at__lt=stale)
    for campaign in Campaign.objects.filter(due, stage=Campaign.Stage.WHOLE).order_by("measured_at"):
        before, level = campaign.size, _level(campaign)
        if (campaign.measured_at or campaign.created) < stale and allowance:
            allowance -= 1
            measure(campaign)
        elif campaign.measured_at or campaign.created >= stale:
            campaign.size += growth(campaign)
            if _level(campaign) > level:
                # Nobody is warned or refused on an estimate.
                measure(campaign)
            else:
                unchanged = Campaign.objects.filter(pk=campaign.pk, size=before)
                unchanged.update(size=campaign.size, size_seq=campaign.seq)


def _level(campaign: Campaign) -> int:
    return campaign.is_nearly_full + (campaign.share_used >= 1)


def _text_rows(campaign: Campaign) -> Iterator[QuerySet[Any]]:
    for model in apps.get_models():
        keys = [key.name for key in model._meta.concrete_fields if key.related_model is Campaign]
        if keys and model not in (Entry, NoteVersion, Portrait, Receipt):
            yield model._base_manager.filter(**{keys[0]: campaign})
    yield GameVersion.objects.filter(campaign=campaign.pk)
    if campaign.pack_id not in (None, campaign.game):
        yield from (kind._default_manager.filter(pack=campaign.pack_id) for kind in library.MODELS)


def _bytes(rows: QuerySet[Any]) -> int:
    return sum(_sizes(rows).values())


def _sizes(rows: QuerySet[Any]) -> dict[str, int]:
    """The bytes in each column that can be long, and under "rows" those of all the others."""
    sums = {}
    for field in rows.model._meta.concrete_fields:
        if isinstance(field, models.JSONField):
            sums[field.name] = Sum(_Bytes(Cast(field.name, models.TextField())), default=0)
        elif isinstance(field, models.TextField | models.BinaryField) or (field.max_length or 0) > 100:
            sums[field.name] = Sum(_Bytes(F(field.name)), default=0)
    found = rows.aggregate(rows_size=Count("*") * ROW_BYTES, **{f"{name}_size": one for name, one in sums.items()})
    return {name.removesuffix("_size"): int(size) for name, size in found.items()}


def pictures_held(campaign: Campaign) -> set[str]:
    held: set[str] = set()
    for key in holder_keys():
        rows = key.model._base_manager.filter(**{"pk" if key.model is Campaign else "campaign": campaign.pk})
        held.update(rows.exclude(**{key.name: None}).values_list(key.attname, flat=True))
    return held


def _picture_bytes(ids: set[str]) -> int:
    total = 0
    for batch in chunked(ids, _IDS_AT_ONCE):
        # Both databases know a blob's length without reading it.
        files = PictureFile.objects.filter(picture__in=batch)
        total += files.aggregate(size=Sum(Length("webp"), default=0))["size"]
    return total
