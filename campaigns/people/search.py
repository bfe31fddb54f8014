"""The words by which a person is found, the same in the list of people, the scene's finder and the search drawer."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain
from typing import Any

from django.db.models import QuerySet

from campaigns.models import Alias, Profile, Remark, Seat, Secret, SharedDetail, Subject
from campaigns.people.fields import TEXT_FIELDS
from campaigns.people.queries import by_name
from rules.common.matching import ROWS_AT_ONCE, TextBudget, matcher_for

_SEARCHED = [field.name for field in TEXT_FIELDS if field.searched]
# Up to this many subjects are asked for by id.
_FEW = 200


def texts_of(seat: Seat, subjects: Collection[Subject], budget: TextBudget) -> dict[str, str]:
    """Each subject's look, and as much of its profile, aliases, secrets and notes as the seat may see, by its id."""
    written: dict[str, list[str]] = defaultdict(list)
    tables: list[QuerySet[Any, Any]] = [
        Profile.objects.visible_to(seat).values_list("subject_id", *_SEARCHED),
        Alias.objects.visible_to(seat).values_list("subject_id", "name"),
        *(model.objects.visible_to(seat).values_list("subject_id", "text") for model in (Secret, SharedDetail, Remark)),
    ]
    if len(subjects) <= _FEW:
        tables = [rows.filter(subject__in=subjects) for rows in tables]
    for subject_id, *texts in chain.from_iterable(rows.iterator(ROWS_AT_ONCE) for rows in tables):
        budget.spend(*texts)
        written[subject_id] += texts
    return {subject.id: " ".join((subject.tagline, *written[subject.id])) for subject in subjects}


def matching(seat: Seat, subjects: Iterable[Subject], query: str) -> list[Subject]:
    """The subjects that a query finds, the best first. With no query it is all of them, by name."""
    subjects = by_name(subjects)
    if not query.strip():
        return subjects
    texts = texts_of(seat, subjects, TextBudget())
    matcher = matcher_for(("people", seat.id), [(subject.name, texts[subject.id]) for subject in subjects])
    return [subjects[place] for place in matcher.best(query)]
