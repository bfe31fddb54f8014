"""What the editor makes along the way: the thing that a link names, and a picture for a text."""

from typing import Annotated, Literal

from campaigns.changes.perform import Action, Change
from campaigns.links.names import named
from campaigns.models import Attachment
from campaigns.notes.actions import AddNote
from campaigns.people.creation import Person, add_person, log_prep
from rules.common.inputs import Filled, Key, Name
from rules.common.link_syntax import key_of
from rules.common.refusal import not_the_gm


class CreateLinked(Action):
    """Makes what a link names, out of the players' sight. It counts once, whoever asks."""

    type: Literal["create_linked"] = "create_linked"
    name: Annotated[Name, Filled]
    kind: Literal["page", "npc", "place", "faction"] = "page"

    def apply(self, change: Change) -> None:
        if self.kind != "page" and not change.seat.is_gm:
            raise not_the_gm()
        key = key_of(self.name)
        if key in named(change.seat, [key]):
            change.log("That is there already.", audience="private", quiet=True, undoable=False)
        elif self.kind == "page":
            AddNote(title=self.name).apply(change)
        else:
            subject = add_person(change, Person(name=self.name, kind=self.kind))
            log_prep(change, f"Added {subject.title}.", subject)


class AddAttachment(Action):
    """Has no `type`, so that no request can name it: whoever could give a picture's id could then see that picture."""

    filename: Key
    picture: Key

    def apply(self, change: Change) -> None:
        row = Attachment(name=Attachment.name_for(self.filename), picture_id=self.picture, author=change.seat)
        change.create(row)
        change.log("A picture is added.", detail=row.name, kind="note", audience="private", quiet=True, undoable=False)
