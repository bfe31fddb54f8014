"""Cases, their leads and their boards, and the questions that wait. The rest is among the campaign's actions."""

from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router

from campaigns import models
from campaigns.cases.actions import DeleteCase, EditCase, OpenCase
from campaigns.cases.lead_actions import AddLead, DeleteLead, EditLead
from campaigns.cases.questions import heard_answers, waiting_questions
from campaigns.changes.perform import perform
from campaigns.models import Seat
from campaigns.seats.access import seat_in
from exchange.api.bodies import read, takes
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first
from exchange.api.replies import KnownTo, Listing, Reply, known_to
from rules.common.inputs import Filled, Input, Key, Line, Name
from table.board.queries import case_board

router = Router(tags=["Cases"])


class NewCase(Input):
    """A GM's is the GM's alone until revealed. A player's is everyone's."""

    title: Annotated[Name, Filled]
    summary: Line = ""
    goal: Line = ""
    mission: Key = ""


class CaseChanges(Input):
    title: Annotated[Name, Filled] = ""
    summary: Line = ""
    goal: Line = ""
    closed: bool = False


class Case(Reply):
    id: str
    title: str
    summary: str
    goal: str
    closed: bool
    mission: str | None = None
    known_to: KnownTo = None


class NewLead(Input):
    case: Key
    text: Annotated[Line, Filled]


class LeadChanges(Input):
    text: Annotated[Line, Filled] = ""
    done: bool = False


class Lead(Reply):
    id: str
    case: str
    text: str
    taker: str | None
    done: bool


class BoardCard(Reply):
    id: str
    kind: str
    thing: str | None
    title: str
    x: int
    y: int


class BoardLine(Reply):
    id: str
    kind: Literal["fact", "theory"]
    source: str
    target: str
    text: str


class Board(Reply):
    cards: list[BoardCard]
    lines: list[BoardLine]


class WaitingQuestion(Reply):
    id: str
    entry: str
    character: str
    text: str
    state: Literal["waiting", "aloud"]


def _case(seat: Seat, case: models.Case) -> Json:
    shown = {name: getattr(case, name) for name in ("id", "title", "summary", "goal", "closed")}
    return {**shown, **({"mission": case.mission_id} if seat.is_gm else {}), **known_to(seat, case)}


def _lead(lead: models.Lead) -> Json:
    return {"id": lead.id, "case": lead.case_id, "text": lead.text, "taker": lead.taker_id, "done": lead.done}


@router.get("/campaigns/{campaign_id}/cases", response=Listing[Case], exclude_unset=True)
def list_cases(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first. Players get those that their characters know."""
    seat = seat_in(request, campaign_id)
    cases, onward = oldest_first(models.Case.objects.visible_to(seat), cursor)
    return listing(request, [_case(seat, case) for case in cases], onward)


@router.post("/campaigns/{campaign_id}/cases", response={201: Case}, exclude_unset=True)
@idempotent
@takes(NewCase)
def open_case(request: HttpRequest, campaign_id: str) -> Json:
    seat = seat_in(request, campaign_id)
    entry = perform(seat, OpenCase(**read(request, NewCase).model_dump()))
    return _case(seat, models.Case.objects.find(seat, entry.data["thing"]))


@router.get("/cases/{case_id}", response=Case, exclude_unset=True)
def read_case(request: HttpRequest, case_id: str) -> Json:
    seat = caller(request)
    return _case(seat, models.Case.objects.find(seat, case_id))


@router.patch("/cases/{case_id}", response=Case, exclude_unset=True)
@takes(CaseChanges)
def change_case(request: HttpRequest, case_id: str) -> Json:
    seat = caller(request)
    case = models.Case.objects.find(seat, case_id)
    perform(seat, EditCase(case=case.id, **read(request, CaseChanges).model_dump(exclude_unset=True)))
    return _case(seat, models.Case.objects.find(seat, case_id))


@router.delete("/cases/{case_id}", response={204: None})
def delete_case(request: HttpRequest, case_id: str) -> HttpResponse:
    seat = caller(request)
    perform(seat, DeleteCase(case=models.Case.objects.find(seat, case_id).id))
    return HttpResponse(status=204)


@router.get("/cases/{case_id}/board", response=Board)
def read_board(request: HttpRequest, case_id: str) -> Json:
    """The cards and the lines that this seat sees."""
    seat = caller(request)
    board = case_board(seat, models.Case.objects.find(seat, case_id))
    cards = [
        {
            "id": one.id,
            "kind": one.kind,
            "thing": one.thing and one.thing.id,
            "title": one.title,
            "x": one.x,
            "y": one.y,
        }
        for one in board.cards
    ]
    lines = [
        {"id": one.id, "source": one.source.id, "target": one.target.id, "text": one.text}
        | {"kind": "theory" if one.is_theory else "fact"}
        for one in board.lines
    ]
    return {"cards": cards, "lines": lines}


@router.get("/campaigns/{campaign_id}/leads", response=Listing[Lead])
def list_leads(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Those of every case that this seat knows, oldest first."""
    leads, onward = oldest_first(models.Lead.objects.visible_to(seat_in(request, campaign_id)), cursor)
    return listing(request, [_lead(lead) for lead in leads], onward)


@router.post("/campaigns/{campaign_id}/leads", response={201: Lead})
@idempotent
@takes(NewLead)
def add_lead(request: HttpRequest, campaign_id: str) -> Json:
    seat = seat_in(request, campaign_id)
    entry = perform(seat, AddLead(**read(request, NewLead).model_dump()))
    return _lead(models.Lead.objects.find(seat, entry.data["lead"]))


@router.patch("/leads/{lead_id}", response=Lead)
@takes(LeadChanges)
def change_lead(request: HttpRequest, lead_id: str) -> Json:
    seat = caller(request)
    lead = models.Lead.objects.find(seat, lead_id)
    perform(seat, EditLead(lead=lead.id, **read(request, LeadChanges).model_dump(exclude_unset=True)))
    return _lead(models.Lead.objects.find(seat, lead_id))


@router.delete("/leads/{lead_id}", response={204: None})
def delete_lead(request: HttpRequest, lead_id: str) -> HttpResponse:
    seat = caller(request)
    perform(seat, DeleteLead(lead=models.Lead.objects.find(seat, lead_id).id))
    return HttpResponse(status=204)


@router.get("/campaigns/{campaign_id}/questions", response=Listing[WaitingQuestion])
def list_questions(request: HttpRequest, campaign_id: str) -> Json:
    """Those that wait for the GM, and then those answered aloud and not yet written down. Players get their own."""
    seat = seat_in(request, campaign_id)
    questions = [
        {"id": one.id, "entry": one.entry_id, "character": one.entry.subject_id, "text": one.text, "state": one.state}
        for one in (*waiting_questions(seat), *heard_answers(seat))
    ]
    return listing(request, questions)
