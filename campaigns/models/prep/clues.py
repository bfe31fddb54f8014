"""What the party may find out."""

from django.db import models
from django.utils import timezone

from campaigns import topics
from campaigns.models.audience import Card, Revealable
from campaigns.topics import Topic


class Clue(Revealable):
    text = models.TextField()
    # The question that it was the answer to.
    question = models.TextField(default="")
    created = models.DateTimeField(default=timezone.now)

    open_texts = ("text",)
    read_by_log = (*Revealable.read_by_log, "text")

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.CLUES,)

    @property
    def label(self) -> str:
        return self.text

    @property
    def url(self) -> str:
        return f"/c/{self.campaign_id}/clues#clue-{self.id}"

    @property
    def card(self) -> Card:
        return Card(self.question or "A clue", self.text, url=self.url, home="Case, under Clues")

    def told(self, verb: str) -> tuple[str, str]:
        return f"{verb}: {self.text}", self.question
