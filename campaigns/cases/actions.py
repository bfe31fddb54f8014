"""Opening, changing and closing cases."""

from typing import Annotated, Literal

from django.db.models import Q
from django.utils import timezone

from campaigns.cases.filing import file_earlier_finds, log_for, pin
from campaigns.cases.queries import case_word
from campaigns.changes.perform import Action, Change
from campaigns.changes.visibility import data_about
from campaigns.models import Case, Clue, Mission, SceneLink
from rules.common.inputs import Filled, Key, Line, Name
from rules.common.refusal import Refusal
from rules.common.revising import Revising


class OpenCase(Action):
    """A GM's case starts as the GM's alone, and a player's as everyone's."""

    type: Literal["open_case"] = "open_case"
    title: Annotated[Name, Filled]
    summary: Line = ""
    goal: Line = ""
    # The mission that it is the players' side of.
    mission: Key = ""

    def apply(self, change: Change) -> None:
        seat, case = change.seat, Case(title=self.title, summary=self.summary, goal=self.goal)
        if self.mission:
            self._open_side(change, case, Mission.objects.find(seat, self.mission))
        else:
            case.author, case.revealed = (None, False) if seat.is_gm else (seat, True)
            case.picked = timezone.now() if seat.is_gm else None
            file_earlier_finds(change, change.create(case))
        text = f"{case_word(seat)} opened: {case.title}"
        if seat.is_gm:
            log_for(change, case.chosen, text, case)
        else:
            change.log(text, kind="case", data=data_about(case))

    def _open_side(self, change: Change, case: Case, mission: Mission) -> None:
        if Case.objects.filter(mission=mission).exists():
            raise Refusal(f"{mission.name} has a side for the players already.")
        case.mission, case.picked = mission, mission.picked
        change.create(case)
        links = SceneLink.objects.filter(Q(clue__isnull=False) | Q(handout__isnull=False), scene__mission=mission)
        for link in links.select_related("clue", "handout").order_by("created", "id"):
            # To pin what the players know already would tell them that it matters here.
            if (find := link.clue or link.handout) and not find.chosen:
                pin(change, case, find)


class CaseAction(Action):
    case: Key

    def load(self, change: Change) -> Case:
        return change.watch(Case.objects.find(change.seat, self.case))

    def load_own(self, change: Change) -> Case:
        case = self.load(change)
        if not case.kept_by(change.seat):
            raise Refusal("Only whoever opened that, or the GM, can change it.", 403)
        return case


class EditCase(CaseAction, Revising):
    type: Literal["edit_case"] = "edit_case"
    title: Annotated[Name, Filled] | None = None
    summary: Line | None = None
    goal: Line | None = None
    closed: bool | None = None

    def apply(self, change: Change) -> None:
        case = self.load_own(change)
        case.title = self.revised("title", case.title, self.title, Name)
        case.summary = self.revised("summary", case.summary, self.summary)
        case.goal = self.revised("goal", case.goal, self.goal)
        verb = "changed" if self.closed in (None, case.closed) else "closed" if self.closed else "reopened"
        case.closed = case.closed if self.closed is None else self.closed
        change.save(case)
        log_for(change, case.chosen, f"{case_word(change.seat)} {verb}.", case)


class PickCase(CaseAction):
    """Makes a case the current one, on which answers and reveals land."""

    type: Literal["pick_case"] = "pick_case"
    in_api = True

    def apply(self, change: Change) -> None:
        case = self.load(change)
        if case.closed:
            raise Refusal(f"{case.title} is closed. Reopen it first.")
        case.picked = timezone.now()
        change.save(case)
        log_for(change, case.chosen, f"The current {case_word(change.seat).lower()} has changed.", case)


class DeleteCase(CaseAction):
    """Deletes a case with its leads and its board. Its clues, handouts and people stay."""

    type: Literal["delete_case"] = "delete_case"

    def apply(self, change: Change) -> None:
        case = self.load_own(change)
        log_for(change, case.chosen, f"{case_word(change.seat)} deleted.")
        change.delete(case)


class WriteCaseClue(CaseAction):
    """Prepares a clue on a case."""

    type: Literal["write_case_clue"] = "write_case_clue"
    gm_only = True
    text: Annotated[Line, Filled]

    def apply(self, change: Change) -> None:
        case, clue = self.load(change), change.create(Clue(text=self.text))
        pin(change, case, clue)
        change.log(f"Clue added: {clue.text}", kind="clue", data=data_about(clue), audience="gm", quiet=True)
