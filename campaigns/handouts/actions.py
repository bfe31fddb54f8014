"""Adding, changing and deleting handouts. They are shown by the `reveal` action, like anything else."""

from typing import Annotated, Literal

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.models import Handout, HandoutPage
from campaigns.reveals.audiences import log_edit
from rules.common.inputs import Filled, Key, Name, Prose
from rules.common.refusal import invalid
from rules.common.revising import Revising


def _add_later_pages(change: Change, handout: Handout, pictures: list[str]) -> None:
    pages = enumerate(pictures[1:], 2)
    change.create_all([HandoutPage(handout=handout, number=number, picture_id=pk) for number, pk in pages])


class NewHandout(Action):
    gm_only = True
    title: Annotated[Name, Filled]
    text: Prose = ""

    def add(self, change: Change, pictures: list[str], description: str = "") -> None:
        first = pictures[0] if pictures else None
        handout = change.create(Handout(title=self.title, text=self.text, description=description, picture_id=first))
        _add_later_pages(change, handout, pictures)
        log_edit(change, handout, f"Handout added: {handout.title}", kind="handout")


class WriteHandout(NewHandout):
    type: Literal["write_handout"] = "write_handout"

    def apply(self, change: Change) -> None:
        self.add(change, [])


class UploadHandout(NewHandout):
    """Has no `type`, so that no request can name it: whoever could give a picture's id could then see that picture."""

    pictures: list[Key]
    description: Prose = ""

    def apply(self, change: Change) -> None:
        self.add(change, self.pictures, self.description)


class HandoutAction(Action):
    gm_only = True
    handout: Key

    def load(self, change: Change) -> Handout:
        return change.watch(Handout.objects.find(change.seat, self.handout))


class ReplacePages(HandoutAction):
    """Has no `type` either."""

    pictures: list[Key]

    def apply(self, change: Change) -> None:
        handout = self.load(change)
        for page in handout.later_pages.all():
            change.delete(page)
        handout.picture_id = self.pictures[0]
        change.save(handout)
        _add_later_pages(change, handout, self.pictures)
        # The first page may be the same as before, and then the handout's own row hasn't changed.
        change.touch(topics.HANDOUTS, topics.KNOWN)
        change.notify(handout.known_only_to)
        log_edit(change, handout, "Handout changed.", kind="handout")


class EditHandout(HandoutAction, Revising):
    type: Literal["edit_handout"] = "edit_handout"
    title: Name | None = None
    text: Prose | None = None
    description: Prose | None = None

    def apply(self, change: Change) -> None:
        handout = self.load(change)
        handout.title = self.revised("title", handout.title, self.title, Name)
        handout.text = self.revised("text", handout.text, self.text, Prose)
        handout.description = self.revised("description", handout.description, self.description, Prose)
        if not handout.title:
            raise invalid("A handout needs a title.", "title")
        change.save(handout)
        # The title isn't quoted, since the GM may take it back by changing it again.
        log_edit(change, handout, "Handout changed.", kind="handout")


class DeleteHandout(HandoutAction):
    type: Literal["delete_handout"] = "delete_handout"

    def apply(self, change: Change) -> None:
        handout = self.load(change)
        log_edit(change, handout, "Handout deleted.", kind="handout")
        change.delete(handout)
