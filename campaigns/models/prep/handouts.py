"""What the GM puts into the players' hands: a picture, a PDF or a written page."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.audience import Card, Revealable
from campaigns.models.base import MOST_IMPORTED, Row, Seat
from campaigns.models.pictures import Pictured
from campaigns.topics import Topic
from rules.common.link_syntax import unlinked
from rules.common.markup import markdown

_CARD_WIDTH = 960
# More than a card shows, so that it is the card that cuts a long page short, and marks the cut.
_CARD_LENGTH = 4000


class Handout(Revealable, Pictured):
    """Its own picture is its first page. A written page has none."""

    title = models.CharField(max_length=120)
    # Markdown: a written page's words, or those that go under a picture.
    text = models.TextField(default="")
    # What its pictures show, for whoever can't see them.
    description = models.TextField(default="")
    created = models.DateTimeField(default=timezone.now)

    open_texts = ("text", "description")
    read_by_log = (*Revealable.read_by_log, "title", "text", "description", "picture_id")
    # Its pages are replaced together.
    picture_can_change = False
    most_rows = MOST_IMPORTED

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.HANDOUTS,)

    @property
    def url(self) -> str:
        return f"/c/{self.campaign_id}/handouts/{self.id}"

    @property
    def label(self) -> str:
        return self.title

    @property
    def picture_name(self) -> str:
        return f"the handout “{self.title}”"

    @property
    def pages(self) -> list["Handout | HandoutPage"]:
        """The rows that hold its pictures, in order. Load it with `with_pages`, or this takes queries."""
        pages: list[Handout | HandoutPage] = [self, *self.later_pages.all()]
        return [page for page in pages if page.picture_id]

    @property
    def words(self) -> str:
        """What is read with it. The description stands in for a picture that an export left behind."""
        return self.text or ("" if self.picture_id else self.description)

    @property
    def plain_words(self) -> str:
        """The start of its words without their markup, a paragraph to a line."""
        lines = (line.striptags() for line in markdown(unlinked(self.words[:_CARD_LENGTH])).splitlines())
        return "\n".join(filter(None, lines))

    @property
    def card(self) -> Card:
        picture = self.picture_url and f"{self.picture_url}?w={_CARD_WIDTH}"
        described, home = self.description or self.title, "Case, under Handouts"
        return Card(
            self.title, self.plain_words, picture, picture_text=described, url=self.url, home=home, on_paper=not picture
        )


class HandoutPage(Row, Pictured):
    """A page of a PDF, after its first."""

    handout = models.ForeignKey(Handout, models.CASCADE, related_name="later_pages")
    number = models.IntegerField()

    picture_can_change = False
    most_rows = MOST_IMPORTED

    class Meta:
        ordering = ("number",)

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Handout.known_by(seat, "handout__")

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.HANDOUTS,)

    @property
    def picture_name(self) -> str:
        return self.handout.picture_name
