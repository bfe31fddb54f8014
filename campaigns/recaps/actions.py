"""Marking what a player missed as read."""

from typing import Literal

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.recaps.absence import CAUGHT_UP


class CatchUp(Action):
    """Puts away "While you were away". The entry is all the record that it needs."""

    type: Literal["catch_up"] = "catch_up"

    def apply(self, change: Change) -> None:
        change.touch(topics.AWAY)
        change.log(f"{change.seat.name} has caught up.", kind=CAUGHT_UP, audience="private", quiet=True)
