"""Cases, boards and questions, as a table speaks of them."""

from campaigns.cases.questions import waiting_questions
from campaigns.changes.perform import perform
from campaigns.models import Case, Seat
from characters.rolls.actions import Retotal
from characters.rolls.amend import stored_roll
from table.board.queries import case_board
from tests.support.cast import act, do

NEXT, OTHER_THAN_IT_SEEMS = "What is coming next?", "What here is other than it seems?"


def fresh(seat):
    return Seat.objects.get(pk=seat.id)


def shared_case(gm, title="The Gold Box", **fields):
    pk = do(gm, "open_case", title=title, **fields).data["thing"]
    do(gm, "reveal", id=pk, to="all")
    return Case.objects.get(pk=pk)


def clue(gm, text, to=None, case=None):
    entry = do(gm, "write_case_clue", case=case.id, text=text) if case else do(gm, "add_clue", text=text)
    if to:
        do(gm, "reveal", id=entry.data["thing"], to=to)
    return entry.data["thing"]


def board(seat, case):
    return case_board(fresh(seat), Case.objects.get(pk=case.id))


def places(seat, case):
    return {card.title: (card.x, card.y) for card in board(seat, case).cards}


def card(seat, case, title):
    return next(one.id for one in board(seat, case).cards if one.title == title)


def lines(seat, case):
    return [line.text for line in board(seat, case).lines]


def discern(seat, character, *questions, **fields):
    entry = act(seat, character, "roll", move="Discern Realities", faces=[6, 6], **fields)
    return pick(seat, entry, *questions)


def pick(seat, entry, *questions):
    entry.refresh_from_db()
    options = entry.data["tray"]["outcomes"][0]["options"]
    chosen = [option["key"] for option in options if option["text"] in questions]
    perform(seat, Retotal(entry=entry.id, roll=stored_roll(seat, entry).model_copy(update={"chosen": chosen})))
    return entry


def waiting(gm):
    return [question.text for question in waiting_questions(gm)]


def first_question(gm):
    return waiting_questions(gm)[0].id
