"""An import from a page, kept whole in the database: any server can carry it on, after a closed tab or a restart."""

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Seat
from rules.models import new_id


class ImportJob(models.Model):
    class State(models.TextChoices):
        SENDING = "sending"
        READING = "reading"
        # The preview is waiting for the GM.
        READY = "ready"
        STORING = "storing"
        DONE = "done"
        FAILED = "failed"
        # Nobody wants it any more, and the next sweep clears it.
        DROPPED = "dropped"

    WORKING = (State.READING, State.STORING)

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    # Any of its GMs may see the job. Until there is one, only the browser whose cookie has the digest `owner` may.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    owner = models.CharField(max_length=64, default="", db_index=True)
    filename = models.CharField(max_length=200)
    is_folder = models.BooleanField(default=False)
    size = models.BigIntegerField()
    received = models.BigIntegerField(default=0)
    state = models.CharField(max_length=8, choices=State, default=State.SENDING)
    # Which importer it is for, and what the GM wants done with notes that came before.
    holds = models.CharField(max_length=12, default="")
    existing = models.CharField(max_length=8, default="skip")
    # The thread that is working on it, and when that or the sender was last heard. A silent thread is replaced.
    worker = models.CharField(max_length=32, default="")
    heard_at = models.DateTimeField(null=True)
    attempts = models.IntegerField(default=0)
    step = models.CharField(max_length=60, default="")
    done = models.IntegerField(default=0)
    total = models.IntegerField(default=0)
    # The log entry that undoes it, or for an archive, the GM's seat in the campaign that it made.
    entry = models.CharField(max_length=32, default="")
    new_seat = models.CharField(max_length=32, default="")
    created = models.DateTimeField(default=timezone.now)
    # What the preview, the report or the refusal says.
    summary = models.JSONField(default=dict)

    @property
    def url(self) -> str:
        return f"/imports/{self.id}"


class UploadPiece(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    job = models.ForeignKey(ImportJob, models.CASCADE, related_name="+", db_index=False)
    offset = models.BigIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "offset"], name="one_piece_a_place")]


class ConvertedFile(models.Model):
    """A picture or a PDF of an upload's, so that it is converted once however often the job starts again."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    job = models.ForeignKey(ImportJob, models.CASCADE, related_name="+")
    # A hash of its path.
    ref = models.CharField(max_length=32)
    # The ids of its pages' pictures.
    pages = models.JSONField(default=list)


class PreviewLine(models.Model):
    """One note, as the preview lists it."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    job = models.ForeignKey(ImportJob, models.CASCADE, related_name="+")
    # A hash of its key.
    ref = models.CharField(max_length=32)
    folder = models.CharField(max_length=500, default="")
    title = models.CharField(max_length=120)
    kind = models.CharField(max_length=12)
    # The kind that the GM has given it, if any.
    chosen = models.CharField(max_length=12, default="")
    standing = models.CharField(max_length=8, default="new")
    # Why its reader left it out, what to know of it as it arrives, and what an update would leave as it is.
    reason = models.TextField(default="")
    remark = models.TextField(default="")
    kept = models.TextField(default="")
    # The ids of the pictures that it shows, with spaces between.
    pictures = models.TextField(default="")
