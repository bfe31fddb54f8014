"""Writing clues. They are revealed like anything else."""

from typing import Annotated, Literal

from campaigns.changes.perform import Action, Change
from campaigns.models import Clue
from campaigns.reveals.audiences import log_edit
from rules.common.inputs import Filled, Key, Line
from rules.common.revising import Revising


class AddClue(Action):
    type: Literal["add_clue"] = "add_clue"
    gm_only = True
    text: Annotated[Line, Filled]

    def apply(self, change: Change) -> None:
        clue = change.create(Clue(text=self.text))
        log_edit(change, clue, f"Clue added: {clue.text}", kind="clue")


class EditClue(Action, Revising):
    type: Literal["edit_clue"] = "edit_clue"
    gm_only = True
    clue: Key
    text: Annotated[Line, Filled] | None = None

    def apply(self, change: Change) -> None:
        clue = change.watch(Clue.objects.find(change.seat, self.clue))
        clue.text = self.revised("text", clue.text, self.text)
        change.save(clue)
        # The words aren't quoted, since the GM may take them back by rewriting them again.
        log_edit(change, clue, "Clue changed.", kind="clue")


class DeleteClue(Action):
    type: Literal["delete_clue"] = "delete_clue"
    gm_only = True
    clue: Key

    def apply(self, change: Change) -> None:
        clue = Clue.objects.find(change.seat, self.clue)
        log_edit(change, clue, "Clue deleted.", kind="clue")
        change.delete(clue)
