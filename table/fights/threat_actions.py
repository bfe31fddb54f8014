"""Keeping a GM's own threats. They are homebrew, and so travel in the campaign's pack."""

from typing import Literal

from pydantic import Field

from campaigns import homebrew, topics
from campaigns.changes.perform import Action, Change
from campaigns.models.prep.foes import MAX_MEMBERS
from rules.common.inputs import Key
from rules.common.refusal import invalid
from rules.common.revising import Revising
from rules.packs.schema.threats import StockThreat
from table.fights.actions import bring_in
from table.fights.builder import ThreatForm, checked
from table.fights.queries import find_foe
from table.fights.threats import fields_of, find_threat, group_of, is_own
from table.homebrew.drafts import new_id
from table.homebrew.shelf import Shelf

OWN = "Your own"


def _keep(change: Change, shelf: Shelf, threat: StockThreat) -> str:
    """Stores a threat, and returns the words for the log."""
    key = ("threats", threat.id)
    if faults := shelf.faults(shelf.after({key: threat})):
        raise invalid(f"This threat can't be kept: {faults[0]}.")
    homebrew.store(change, "threats", threat.model_copy(update={"group": OWN}))
    change.touch(topics.RULES)
    return f"{'Rewrote' if key in shelf.stored else 'Kept'} the threat {threat.name}."


class SaveThreat(Action, Revising, ThreatForm):
    """Builds a threat from answers to the game's questions, and keeps it."""

    type: Literal["save_threat"] = "save_threat"
    gm_only = True
    threat: Key = Field("", description="One of the GM's own, to replace, or a stock threat, to copy.")
    bring: int = Field(0, ge=0, le=MAX_MEMBERS, description="How many of it to add to the scene.")
    hidden: bool = False
    scene: Key | None = None

    def apply(self, change: Change) -> None:
        shelf = Shelf(change.seat)
        builder, base = shelf.game.manifest.threat_builder, self.threat and find_threat(change.seat, self.threat)
        form = ThreatForm(**self.model_dump(include=set(ThreatForm.model_fields)))
        if base and is_own(base):
            threat_id, form = base.id, self._over(ThreatForm.of(base, builder), form)
        else:
            threat_id = new_id("threats", form.name)
        if not form.name:
            raise invalid("This needs filling in.", "name")
        threat = form.as_threat(threat_id, builder, base or None)
        text = _keep(change, shelf, threat)
        if self.bring:
            text += " " + bring_in(change, group_of(threat), self.bring, self.hidden, self.scene)[1]
        change.log(text, kind="homebrew", data={"threat": threat.id}, audience="gm")

    def _over(self, stored: ThreatForm, typed: ThreatForm) -> ThreatForm:
        """The form as it is stored now, with what this GM changed."""
        form = self.applied_to(stored, typed)
        # An answer may have been given for the first time, or taken back, and then one side lacks its key.
        keys = [name.removeprefix("picked.") for name in self.changed or () if name.startswith("picked.")]
        return form.model_copy(update={"picked": form.picked | {key: typed.picked.get(key, "") for key in keys}})


class KeepThreat(Action):
    """Keeps an NPC's or a group's numbers and moves as a threat. It replaces a kept threat of the same name."""

    type: Literal["keep_threat"] = "keep_threat"
    gm_only = in_api = True
    subject: Key = Field(description="An NPC's id, or a group's.")

    def apply(self, change: Change) -> None:
        shelf, foe = Shelf(change.seat), find_foe(change.seat, self.subject)
        own = (threat for threat in shelf.rules.threats.values() if is_own(threat))
        namesake = next((threat for threat in own if threat.name.casefold() == foe.row.name.casefold()), None)
        fields = namesake.as_data() if namesake else {"id": new_id("threats", foe.row.name)}
        change.log(_keep(change, shelf, checked(fields | fields_of(foe))), kind="homebrew", audience="gm")
