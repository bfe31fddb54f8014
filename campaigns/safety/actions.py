"""The X-card, and lines and veils. The entries are unlisted, since even their time could point at someone."""

from typing import Annotated, Literal

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.models import Limit
from rules.common.inputs import Filled, Key, Line
from rules.common.refusal import Refusal

MAX_LIMITS = 200


class Pause(Action):
    type: Literal["pause", "resume"] = "pause"
    anonymous = True

    def apply(self, change: Change) -> None:
        change.campaign.paused = self.type == "pause"
        change.campaign.save(update_fields=["paused"])
        change.touch(topics.PAUSED)
        text = "The game is paused." if change.campaign.paused else "The game goes on."
        change.log(text, kind="safety", quiet=True, undoable=False)


class AddLimit(Action):
    type: Literal["add_limit"] = "add_limit"
    anonymous = True
    kind: Literal["line", "veil"]
    text: Annotated[Line, Filled]

    def apply(self, change: Change) -> None:
        limits = Limit.objects.visible_to(change.seat)
        # The list holds a line once, however many people ask for it, and however often.
        if not limits.filter(kind=self.kind, text=self.text).exists():
            if limits.count() >= MAX_LIMITS:
                raise Refusal(f"The lists hold {MAX_LIMITS} in all. Ask the GM to make room.", field="text")
            change.create(Limit(kind=self.kind, text=self.text))
        change.log("The lines and veils have changed.", kind="safety", quiet=True, undoable=False)


class RemoveLimit(Action):
    """Removes a line or a veil openly, since whoever asked for it should hear that it has gone."""

    type: Literal["remove_limit"] = "remove_limit"
    gm_only = True
    limit: Key

    def apply(self, change: Change) -> None:
        limit = Limit.objects.find(change.seat, self.limit)
        change.delete(limit)
        change.log(f"A {limit.kind} is taken off the list.", kind="safety")
