"""Answering the questions that rolls ask."""

from typing import Literal

from campaigns import topics
from campaigns.cases.filing import file_on_current_case
from campaigns.changes.perform import Action, Change
from campaigns.models import Clue, Question, Subject
from campaigns.models.audience import EVERYONE, Readers
from campaigns.reveals.audiences import addressed, log_reveal, set_audience
from rules.common.inputs import Key, Line
from rules.common.refusal import Refusal, invalid


class QuestionAction(Action):
    question: Key

    def load(self, change: Change) -> tuple[Question, Subject]:
        """The question, and the character who asked it."""
        question = change.watch(Question.objects.find(change.seat, self.question))
        if question.entry.undone or question.entry.subject is None:
            raise Refusal("The roll that asked this has been undone, or its character has gone.")
        return question, question.entry.subject

    def settle(self, change: Change, question: Question, state: Question.State) -> None:
        question.state = state
        change.save(question)


def _readers(question: Question, asker: Subject, *, alone: bool = False) -> Readers:
    return Readers.of([asker.id]) if alone or question.is_secret else EVERYONE


def _bring_out(change: Change, clue: Clue, asker: Subject, readers: Readers, *, card: bool) -> None:
    before = clue.readers
    set_audience(change, clue, clue.chosen | readers)
    log_reveal(change, clue, before, card=card, filed=False)
    change.entry.data["finder"] = asker.id


class AnswerQuestion(QuestionAction):
    """Answers in writing, with `text` or with a prepared `clue`. A secret roll's answer is always for its asker."""

    type: Literal["answer_question"] = "answer_question"
    in_api = True
    gm_only = True
    text: Line = ""
    clue: Key = ""
    alone: bool = False
    # Whether it is kept as a clue on the current case. A prepared clue is revealed either way.
    keep: bool = True

    def apply(self, change: Change) -> None:
        question, asker = self.load(change)
        if question.state != Question.State.WAITING:
            raise Refusal("That question has been answered already.")
        if not question.picked:
            raise Refusal(f"{asker.title} has taken that question back.")
        if not (self.text or self.clue):
            raise invalid("Type an answer, or pick a clue.", "text")
        if self.text and self.clue:
            raise invalid(
                "You have typed an answer too. Press Answer to give that, or clear it to give the clue.", "text"
            )
        self.settle(change, question, Question.State.ANSWERED)
        readers, clue = _readers(question, asker, alone=self.alone), self._clue(change, question)
        if clue and readers.beyond(clue.chosen):
            _bring_out(change, clue, asker, readers, card=True)
        else:
            text = f"Answer for {asker.title}: {clue.text if clue else self.text}"
            change.log(text, kind="answer", detail=question.text, **addressed(readers))
            change.entry.audience_seat = None
        if clue and self.keep:
            file_on_current_case(change, clue)

    def _clue(self, change: Change, question: Question) -> Clue | None:
        if self.clue:
            clue = Clue.objects.find(change.seat, self.clue)
        elif twin := Clue.objects.visible_to(change.seat).filter(text=self.text, question="").first():
            clue = twin
        else:
            return change.create(Clue(text=self.text, question=question.text)) if self.keep else None
        if not clue.chosen:
            change.watch(clue).question = question.text
            change.save(clue)
        return clue


class AnswerAloud(QuestionAction):
    """Clears a question that was answered at the table. Its player may then write the clue."""

    type: Literal["answer_aloud"] = "answer_aloud"
    in_api = True
    gm_only = True

    def apply(self, change: Change) -> None:
        question, asker = self.load(change)
        # Two GMs may both tap, and the second has nothing to do or to undo.
        is_first = question.state == Question.State.WAITING
        if is_first:
            self.settle(change, question, Question.State.ALOUD)
        readers = addressed(_readers(question, asker))
        change.log("Answered aloud.", kind="answer", quiet=True, undoable=is_first, **readers)
        change.entry.audience_seat = None


class WriteAnswer(QuestionAction):
    """Keeps an answer that was given aloud as a clue. With no `text`, it is let go."""

    type: Literal["write_answer"] = "write_answer"
    in_api = True
    text: Line = ""

    def apply(self, change: Change) -> None:
        question, asker = self.load(change)
        if question.state != Question.State.ALOUD:
            raise Refusal("That answer isn't waiting to be written down.")
        self.settle(change, question, Question.State.ANSWERED)
        readers = _readers(question, asker)
        if not self.text:
            change.log("An answer is left unwritten.", kind="answer", quiet=True, **addressed(readers))
            return
        clue = change.create(Clue(text=self.text, question=question.text))
        # The table has just heard it, so no card rises.
        _bring_out(change, clue, asker, readers, card=False)
        change.entry.data["told_by"] = asker.title
        change.entry.text, change.entry.detail = clue.told(f"Told by {asker.title}")
        file_on_current_case(change, clue)
        change.touch(topics.KNOWN)
