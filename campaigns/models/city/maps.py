"""Maps, and the pins on them."""

from django.db import models
from django.utils import timezone

from campaigns import topics
from campaigns.models.audience import Card, Revealable
from campaigns.models.pictures import Pictured
from campaigns.models.story import Subject
from campaigns.topics import Topic


class Map(Revealable, Pictured):
    name = models.CharField(max_length=120)
    # The TV shows it while everyone knows it.
    on_tv = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    read_by_log = (*Revealable.read_by_log, "name", "picture_id")

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.MAPS,)

    @property
    def title(self) -> str:
        return self.name

    @property
    def url(self) -> str:
        return f"/c/{self.campaign_id}/city?map={self.id}"

    @property
    def card(self) -> Card:
        picture = self.picture_url and f"{self.picture_url}?w=960"
        return Card(self.name, picture=picture, picture_text=f"Map: {self.name}", url=self.url, home="the city")


class Pin(Revealable):
    """A spot on a map, which opens either a dossier or another map."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="pins")
    subject = models.ForeignKey(Subject, models.CASCADE, null=True, related_name="+")
    leads_to = models.ForeignKey(Map, models.CASCADE, null=True, related_name="+")
    # Fractions of the picture, from its top left, so that a sharper copy keeps its pins.
    x = models.FloatField()
    y = models.FloatField()
    created = models.DateTimeField(default=timezone.now)

    noun = "Pin"
    joins = ("map", "subject", "leads_to")

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.MAPS,)

    @property
    def title(self) -> str:
        opens = self.subject or self.leads_to
        return opens.title if opens else ""

    @property
    def label(self) -> str:
        return f"{self.title} is marked on {self.map.name}"

    @property
    def card(self) -> Card:
        return Card(self.title, self.label, url=self.map.url, home="the city")
