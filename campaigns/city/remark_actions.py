"""The notes that anyone seated adds to a dossier."""

from typing import Annotated, Literal

from campaigns.changes.perform import Action, Change
from campaigns.changes.visibility import data_about
from campaigns.city.facts import tell_everyone
from campaigns.models import Remark, Subject
from campaigns.models.audience import Readers
from campaigns.reveals.audiences import set_audience
from rules.common.inputs import Filled, Key, Prose
from rules.common.refusal import not_the_author
from rules.common.revising import Revising


def _log(change: Change, remark: Remark, verb: str) -> None:
    """The entry is its author's and the GM's, and quotes nothing. Other readers only hear that something changed."""
    text, data = f"A note was {verb}.", data_about(remark)
    change.log(text, kind="note", data=data, audience="private", audience_seat=remark.author, quiet=True)
    if remark.is_public:
        tell_everyone(change)


class AddRemark(Action):
    """Adds a note to a dossier. Unless it is shared, it is between its author and the GM."""

    type: Literal["add_remark"] = "add_remark"
    in_api = True
    subject: Key
    text: Annotated[Prose, Filled]
    shared: bool = False

    def apply(self, change: Change) -> None:
        subject = Subject.objects.find(change.seat, self.subject)
        remark = Remark(subject=subject, author=change.seat, text=self.text, revealed=self.shared)
        _log(change, change.create(remark), "added")


class RemarkAction(Action):
    in_api = True
    remark: Key

    def load(self, change: Change) -> Remark:
        remark = Remark.objects.find(change.seat, self.remark)
        if not remark.kept_by(change.seat):
            raise not_the_author()
        return change.watch(remark)


class EditRemark(RemarkAction, Revising):
    type: Literal["edit_remark"] = "edit_remark"
    text: Annotated[Prose, Filled] | None = None
    shared: bool | None = None

    def apply(self, change: Change) -> None:
        remark = self.load(change)
        if self.shared not in (None, remark.revealed):
            if remark.is_public:
                tell_everyone(change)
            set_audience(change, remark, Readers(everyone=not remark.revealed))
        remark.text = self.revised("text", remark.text, self.text, Prose)
        change.save(remark)
        _log(change, remark, "changed")


class DeleteRemark(RemarkAction):
    type: Literal["delete_remark"] = "delete_remark"

    def apply(self, change: Change) -> None:
        remark = self.load(change)
        _log(change, remark, "deleted")
        change.delete(remark)
