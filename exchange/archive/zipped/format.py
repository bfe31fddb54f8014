"""What an archive holds. Its records are those of the JSON export, with their pictures and their authors added."""

from typing import Annotated, Any, ClassVar

from django.conf import settings
from pydantic import Field, StringConstraints

from campaigns import models
from campaigns.people.fields import with_fields
from campaigns.seats.unclaimed_writing import AUTHORED
from exchange.archive.format import MAX_ROWS, CampaignFile, lists_of
from exchange.archive.records.base import Id, Record, Text, Word, at_most
from exchange.archive.records.core import Dated
from exchange.archive.zipped.personal import NoteVersionRecord, PlayerSpotRecord
from exchange.zips import Limits
from rules.common.inputs import Key, Name
from rules.common.sizes import MB

HEAD = "umf-archive.json"
README = "Read me.txt"
_MOST_FILES = 200_000

# The slash keeps it apart from every id.
PicturePath = Annotated[str, StringConstraints(pattern=r"^pictures/[^\x00]{1,200}$")]


def list_path(name: str) -> str:
    return f"lists/{name}.jsonl"


def limits() -> Limits:
    """A campaign that fills its quota takes more than that as JSON, which spells out every field's name."""
    return Limits(_MOST_FILES, 2 * settings.CAMPAIGN_QUOTA + 32 * MB)


class HandoutPageRecord(Record):
    model = models.HandoutPage
    order = ("handout__created", "handout_id", "number")

    handout: Id
    number: int = Field(ge=0, le=9999)


class AttachmentRecord(Dated):
    model = models.Attachment

    id: Id
    name: Name


def _whole(record: type[Record]) -> type[Record]:
    """The record with the fields that only an archive has. Its `author` is a character."""
    fields: dict[str, Any] = {}
    if issubclass(record.model, models.Pictured):
        fields["picture"] = (PicturePath | None, None)
    if record.model in AUTHORED:
        fields["author"] = (Id | None, None)
    return with_fields(fields)(record) if fields else record


_LISTS: dict[str, type[Record]] = {
    **lists_of(CampaignFile),
    "handout_pages": HandoutPageRecord,
    "attachments": AttachmentRecord,
    "note_versions": NoteVersionRecord,
    "player_spots": PlayerSpotRecord,
}


@with_fields({name: (list[_whole(record)], at_most(MAX_ROWS)) for name, record in _LISTS.items()})  # type: ignore[misc]
class Archive(CampaignFile):
    """The head of an archive, once the lists that lie beside it have been put in."""

    most_moves: ClassVar[int] = 100 * 300

    cover: PicturePath | None = None
    # The names of the lists that have files, so that a missing one is noticed.
    listed: list[Word] = at_most(100)
    # What whoever imports it should know.
    notices: list[Text] = at_most(1000)
    # The character whose player wrote a rule, by the rule's section and id.
    homebrew_authors: dict[Word, dict[Key, Id]] = {}

    def author_of(self, section: str, rule_id: str) -> str | None:
        return self.homebrew_authors.get(section, {}).get(rule_id)
