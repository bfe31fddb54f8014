"""Pictures. Each is stored once for the whole server, and is seen only through a row that holds it."""

from django.db import models
from django.utils import timezone

from campaigns.pictures.limits import smaller_widths


class Picture(models.Model):
    """A picture of our own encoding. It belongs to no campaign, so its id alone must never open it."""

    # The start of the SHA-256 of its largest file.
    id = models.CharField(primary_key=True, max_length=32)
    width = models.IntegerField()
    height = models.IntegerField()
    # The purge spares a picture that was lately needed, since the row that will hold it may be on its way.
    needed_at = models.DateTimeField(default=timezone.now)

    @property
    def smaller_widths(self) -> list[int]:
        return smaller_widths(self.width)[::-1]


class PictureFile(models.Model):
    """One size of a picture, as a WebP."""

    # A hash of the picture's id and the bytes, by which a restore knows a damaged copy.
    id = models.CharField(primary_key=True, max_length=40)
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="files")
    width = models.IntegerField()
    # Last, because SQLite reads through a long value to reach the columns after it.
    webp = models.BinaryField()


class Pictured(models.Model):
    """A row that can hold a picture. Whoever may see the row may see the picture."""

    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")

    # Whether the GM may replace or remove it once the row is made.
    picture_can_change = True

    class Meta:
        abstract = True

    @property
    def picture_url(self) -> str:
        return picture_url(self, self.picture_id)

    @property
    def picture_holder(self) -> str:
        return str(self._meta.model_name)

    @property
    def picture_name(self) -> str:
        """What the GM would call the picture, for a list of those that are missing or left out."""
        return f"the picture of “{getattr(self, 'name', '')}”"


def picture_url(holder: models.Model, picture_id: str | None) -> str:
    """The address of a row's picture at its largest, or empty if it has none. `?w=` asks for a smaller size."""
    return f"/pictures/{holder._meta.model_name}/{holder.pk}/{picture_id}" if picture_id else ""
