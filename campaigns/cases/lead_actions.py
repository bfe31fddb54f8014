"""Adding, taking and following up leads."""

from typing import Annotated, Literal

from campaigns.cases.actions import CaseAction
from campaigns.cases.filing import log_for
from campaigns.changes.perform import Action, Change
from campaigns.models import Lead
from rules.common.inputs import Filled, Key, Line
from rules.common.refusal import Refusal, missing
from rules.common.revising import Revising


class AddLead(CaseAction):
    type: Literal["add_lead"] = "add_lead"
    text: Annotated[Line, Filled]

    def apply(self, change: Change) -> None:
        case = self.load(change)
        lead = change.create(Lead(case=case, text=self.text, author=change.seat))
        log_for(change, case.chosen, "Lead added.", case)
        change.entry.data["lead"] = lead.id


class LeadAction(Action):
    lead: Key

    def load(self, change: Change) -> Lead:
        return change.watch(Lead.objects.find(change.seat, self.lead))

    def store(self, change: Change, lead: Lead, text: str) -> None:
        change.save(lead)
        log_for(change, lead.case.chosen, text, lead.case)


def _check_keeper(change: Change, lead: Lead) -> None:
    if not lead.kept_by(change.seat):
        raise Refusal("Only whoever added that lead, or the GM, can reword or delete it.", 403)


class EditLead(LeadAction, Revising):
    """Anyone on the case may tick a lead off."""

    type: Literal["edit_lead"] = "edit_lead"
    text: Annotated[Line, Filled] | None = None
    done: bool | None = None

    def apply(self, change: Change) -> None:
        lead = self.load(change)
        if self.text is not None:
            _check_keeper(change, lead)
        lead.text = self.revised("text", lead.text, self.text)
        lead.done = lead.done if self.done is None else self.done
        self.store(change, lead, {True: "Lead followed up.", False: "Lead reopened.", None: "Lead changed."}[self.done])


class TakeLead(LeadAction):
    """Puts a character whom the seat plays on a lead, or with `taken` false takes them off it."""

    type: Literal["take_lead"] = "take_lead"
    in_api = True
    character: Key
    taken: bool = True

    def apply(self, change: Change) -> None:
        lead, taker = self.load(change), change.seat.party.get(self.character)
        if taker is None:
            raise missing()
        if not taker.played_by(change.seat):
            raise Refusal(f"{taker.title} is someone else's character.", 403)
        if lead.taker and lead.taker != taker:
            raise Refusal(f"{lead.taker.title} is on that lead already.")
        lead.taker = taker if self.taken else None
        self.store(change, lead, f"{taker.title} {'takes' if self.taken else 'drops'} a lead.")


class DeleteLead(LeadAction):
    type: Literal["delete_lead"] = "delete_lead"

    def apply(self, change: Change) -> None:
        lead = self.load(change)
        _check_keeper(change, lead)
        log_for(change, lead.case.chosen, "Lead deleted.")
        change.delete(lead)
