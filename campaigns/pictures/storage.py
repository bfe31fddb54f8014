"""Storing a picture once, reading it, and forgetting it when nothing can show it any more."""

import hashlib
import re
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns.jobs import clock
from campaigns.jobs.batches import in_batches, update_all
from campaigns.models import Entry, Picture, PictureFile

SPARED_FOR = timedelta(days=1)
_ID = re.compile("[0-9a-f]{32}")


class Encoded(NamedTuple):
    """A picture's WebPs by their widths, and the height of the widest."""

    height: int
    files: dict[int, bytes]

    @property
    def width(self) -> int:
        return max(self.files)


def _hashed(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def file_id(picture_id: str, webp: bytes) -> str:
    return _hashed(picture_id.encode() + webp)


def store(encoded: Encoded) -> Picture:
    """The stored picture, which is new only if the server didn't have it. This takes no campaign's lock."""
    picture = Picture(id=_hashed(encoded.files[encoded.width]), width=encoded.width, height=encoded.height)
    files = [
        PictureFile(id=file_id(picture.id, webp), picture=picture, width=width, webp=webp)
        for width, webp in encoded.files.items()
    ]
    with transaction.atomic():
        Picture.objects.bulk_create([picture], update_conflicts=True, update_fields=["needed_at"], unique_fields=["id"])
        # A restore that lacked the files leaves the picture without them, and sending it again mends that.
        here = set(picture.files.values_list("width", flat=True))
        PictureFile.objects.bulk_create([file for file in files if file.width not in here], 1, ignore_conflicts=True)
    return picture


def stored_as(webp: bytes) -> Picture | None:
    """The picture whose largest file is these very bytes, if the server has it whole. It then counts as needed."""
    picture = Picture.objects.filter(pk=_hashed(webp)).first()
    if picture is None or picture.files.count() != len(picture.smaller_widths) + 1:
        return None
    return picture if Picture.objects.filter(pk=picture.pk).update(needed_at=timezone.now()) else None


def file_for(picture_id: str, width: int | None = None) -> str | None:
    """The id of the smallest file that is at least this wide, or else of the largest."""
    sizes = list(PictureFile.objects.filter(picture=picture_id).order_by("width").values_list("width", "id"))
    return next((pk for own, pk in sizes if width and own >= width), sizes[-1][1] if sizes else None)


def read_file(pk: str) -> bytes:
    return bytes(PictureFile.objects.filter(pk=pk).values_list("webp", flat=True).first() or b"")


def holder_keys() -> list["models.ForeignKey[models.Model]"]:
    """Every foreign key by which a row holds a picture."""
    links = (link for link in Picture._meta.get_fields(include_hidden=True) if isinstance(link, models.ManyToOneRel))
    return [link.field for link in links if link.related_model is not PictureFile]


def purge_pictures() -> None:
    """Delete the pictures that no row holds and that no undo can bring back."""
    delete_unheld(None, unneeded_since=clock.expiry_time() - SPARED_FOR)


def delete_unheld(among: set[str] | None, unneeded_since: datetime) -> None:
    """The same for these pictures, or for all, unless somebody has sent one since that time."""
    unheld = _unheld().filter(needed_at__lte=unneeded_since)
    if not (ids := {pk for pk in unheld.values_list("id", flat=True) if among is None or pk in among}):
        return
    spared = ids & named_by_undo(Entry.objects.all())
    for picture_id in spared:
        update_all(unheld.filter(pk=picture_id), needed_at=timezone.now())

    def delete(batch: list[str]) -> None:
        # It is checked again under the lock, since someone may have sent the same picture meanwhile.
        going = list(unheld.select_for_update().filter(pk__in=batch).values_list("id", flat=True))
        Picture.objects.filter(pk__in=going).delete()

    # SQLite overwrites what it deletes, so one large picture is work enough for a batch.
    in_batches(sorted(ids - spared), delete, heavy=True)


def _unheld() -> QuerySet[Picture]:
    held = (Exists(key.model._base_manager.filter(**{key.name: OuterRef("pk")})) for key in holder_keys())
    return Picture.objects.filter(*(~one for one in held))


def named_by_undo(entries: QuerySet[Entry]) -> set[str]:
    """Whatever looks like a picture's id in the undo data of the entries that touched a row which can hold one."""
    names = (Q(written__contains=f'"{column}"') for column in {key.attname for key in holder_keys()})
    undoable = entries.filter(undo__isnull=False).annotate(written=Cast("undo", TextField()))
    texts = undoable.filter(Q(*names, _connector=Q.OR)).values_list("written", flat=True)
    return {found for text in texts.iterator(chunk_size=50) for found in _ID.findall(text)}
