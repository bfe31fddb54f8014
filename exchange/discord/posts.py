"""Putting a message in the queue."""

from django.utils import timezone

from campaigns.jobs import schedule
from exchange.discord import wording
from exchange.discord.delivery import JOB
from exchange.discord.models import Post, Webhook


def say(webhook: Webhook, about: str, seq: int, text: str, picture: str = "") -> None:
    """Has the channel say this about something, in place of what it said before. A text with a picture is short."""
    wanted = dict(enumerate(wording.pieces(text)))
    for post in webhook.posts.filter(about=about):
        if (piece := wanted.pop(post.part, "")) != post.text or picture != post.picture:
            # The row is never deleted here: its message may be on the way this very moment.
            Post.objects.filter(pk=post.pk).update(text=piece, picture=picture, due=True, written=timezone.now())
    for part, piece in wanted.items():
        Post.objects.create(
            campaign_id=webhook.campaign_id,
            webhook=webhook,
            about=about,
            part=part,
            seq=seq,
            text=piece,
            picture=picture,
        )
    schedule.wake(JOB)
