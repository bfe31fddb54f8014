"""A campaign's webhook, and the messages that go to it. Both are the GM's alone."""

from django.db import models
from django.utils import timezone

from campaigns.models import Row


class Webhook(Row):
    """A campaign's channel. Only the pasted address's number and token are kept, so no request goes to another host."""

    number = models.CharField(max_length=24)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=24, default="")
    not_before = models.DateTimeField(default=timezone.now)
    # In a row.
    failures = models.IntegerField(default=0)
    problem = models.CharField(max_length=200, default="")
    # Discord no longer knows it, and bans a server that goes on asking.
    stopped = models.BooleanField(default=False)
    delivered_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_webhook_a_campaign")]

    @property
    def waiting(self) -> int:
        return self.posts.filter(due=True).exclude(text="", message="").count()


class Post(Row):
    """What one message should say. While `due`, Discord has yet to hear it. With no text, it should not be there."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts", db_index=False)
    # An entry's id, or the key of a recap, a reveal, a date or a reminder.
    about = models.CharField(max_length=32)
    part = models.IntegerField(default=0)
    seq = models.BigIntegerField()
    text = models.TextField()
    # The key of its attachment, which pictures.py reads.
    picture = models.CharField(max_length=48, default="")
    # Discord's id for it, once it is there.
    message = models.CharField(max_length=24, default="")
    due = models.BooleanField(default=True, db_index=True)
    written = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "about", "part"], name="one_post_a_part")]
