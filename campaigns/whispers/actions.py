"""Whispers, and plain lines of talk."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.changes.perform import Action, Change
from campaigns.models import EntryData
from campaigns.reveals.actions import Characters, readers_named
from campaigns.reveals.audiences import deal_card, names_of
from rules.common.inputs import Filled, Prose
from rules.common.refusal import invalid

MAX_WORDS = 2000


class Whisper(Action):
    """Says something to chosen characters, to the GM or to everyone. The GM reads every whisper."""

    type: Literal["whisper"] = "whisper"
    open_texts = ("text",)
    in_api = True
    text: Annotated[Prose, Filled, Field(max_length=MAX_WORDS)]
    to: Literal["gm", "all"] | Characters

    def apply(self, change: Change) -> None:
        seat, text = change.seat, self.text.strip()
        own = [] if seat.is_gm else seat.character_ids
        speaker = seat.party[own[0]] if len(own) == 1 else None
        data: EntryData = {"name": "GM" if seat.is_gm else speaker.title if speaker else seat.name}
        if self.to == "all":
            data["public"] = {"whisper": {"by": data["name"], "to": "all"}}
            change.log(text, kind="talk", subject=speaker, data=data)
            return
        if not self.to:
            raise invalid("Choose who hears it.", "to")
        # A page's chips give the GM as one of the list.
        characters = readers_named(change, [] if self.to == "gm" else [pk for pk in self.to if pk != "gm"]).characters
        data |= {"to": names_of(change, characters), "alone": len(characters) == 1}
        if own:
            data["teller"] = own[0]
        data["public"] = {"whisper": {"by": data["name"], "to": sorted(characters) or "gm"}}
        change.log(text, kind="whisper", subject=speaker, data=data, audience="private", characters=characters)
        if characters:
            deal_card(change)
