"""The questions that rolls and moves put to the GM."""

from django.db.models import QuerySet

from campaigns import topics
from campaigns.changes.recorder import Change
from campaigns.models import Entry, Question, Seat
from campaigns.prepared import prepared

QUESTION_TOPICS = (topics.QUESTIONS, topics.KNOWN, topics.CLUES, topics.CASES, topics.SCENE, topics.SCENES)


def keep_questions(change: Change, entry: Entry, asked: list[str]) -> None:
    """Make an entry's questions match what is picked in it now. Those that have been answered stay answered."""
    earlier = {one.text: one for one in Question.objects.filter(entry=entry)} if "asked" in entry.data else {}
    if not (asked or earlier):
        return
    for one in earlier.values():
        one.picked = one.text in asked
    Question.objects.bulk_update(earlier.values(), ["picked"])
    new = enumerate((text for text in dict.fromkeys(asked) if text not in earlier), len(earlier))
    Question.objects.bulk_create(
        Question(campaign=change.campaign, entry_id=entry.id, text=text, position=position) for position, text in new
    )
    change.touch(topics.QUESTIONS)


def _standing(seat: Seat) -> QuerySet[Question]:
    questions = Question.objects.visible_to(seat).filter(entry__undone=False, entry__subject__isnull=False)
    return questions.order_by("entry__seq", "position")


@prepared("entry__subject")
def waiting_questions(seat: Seat) -> QuerySet[Question]:
    """Those that the GM has yet to answer, oldest first."""
    return _standing(seat).filter(state=Question.State.WAITING, picked=True)


@prepared("entry__subject")
def heard_answers(seat: Seat) -> QuerySet[Question]:
    """Those that were answered aloud, and that their player may still write down."""
    return _standing(seat).filter(state=Question.State.ALOUD)
