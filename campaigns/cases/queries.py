"""Reading cases, their leads and their clues."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns import topics
from campaigns.models import Case, CaseCard, Clue, Handout, Lead, SceneLink, Seat
from campaigns.models.audience import Readers
from campaigns.models.boards import THINGS
from campaigns.prepared import prepared
from rules.games import GAMES

# A change of seat changes what a player knows, and a character's name is on the leads that they have taken.
CASE_TOPICS = (topics.CASES, topics.KNOWN)


def case_word(seat: Seat) -> str:
    """What this game calls a case."""
    return GAMES[seat.campaign.game].manifest.words.case


@prepared()
def cases_for(seat: Seat) -> QuerySet[Case]:
    """The cases that a seat knows: the current one first, and the closed ones last."""
    return Case.objects.visible_to(seat).order_by(*Case.ORDER)


def open_cases(campaign_id: str, readers: Readers) -> list[Case]:
    """The open cases that all of these readers know, their current one first."""
    cases = Case.objects.filter(campaign_id=campaign_id, closed=False).order_by(*Case.ORDER)
    return [case for case in cases if case.chosen and readers <= case.chosen]


def current_among(cases: list[Case]) -> Case | None:
    """The current one of a reader's cases, which are in order. One that no player knows yet comes after the rest."""
    still_open = [case for case in cases if not case.closed]
    return next((case for case in still_open if case.chosen), next(iter(still_open), None))


def unrevealed_case(cases: list[Case], finds: Sequence[Clue | Handout]) -> Case | None:
    """The open case that no player knows, if one of these is pinned to it or has no other case to be filed on."""
    still_open = [case for case in cases if not case.closed]
    hidden = [case for case in still_open if not case.chosen]
    if not hidden:
        return None
    ids = [find.id for find in finds]
    cards = CaseCard.objects.filter(Q(clue__in=ids) | Q(handout__in=ids), case__in=hidden, pinned=True)
    homes = set(cards.values_list("case", flat=True))
    return next((case for case in hidden if case.id in homes), hidden[0] if hidden == still_open else None)


def leads_for(seat: Seat) -> QuerySet[Lead]:
    return Lead.objects.visible_to(seat).select_related("taker", "case").order_by("created", "id")


def open_leads(seat: Seat) -> QuerySet[Lead]:
    """What is still to be followed up in every open case that a seat knows, oldest first. Hear CASE_TOPICS."""
    return leads_for(seat).filter(done=False, case__closed=False)


def cards_for(seat: Seat) -> QuerySet[CaseCard]:
    return CaseCard.objects.visible_to(seat).filter(pinned=True).select_related(*THINGS).order_by("created", "id")


@prepared(*THINGS)
def cards_on(seat: Seat, case_id: str) -> QuerySet[CaseCard]:
    return cards_for(seat).select_related(None).filter(case=case_id)


def filed_elsewhere(seat: Seat, case: Case) -> set[str]:
    """The ids of the clues and handouts that a seat knows to belong to other cases, and not to this one."""
    cards = CaseCard.objects.visible_to(seat).filter(pinned=True, subject=None)
    homes = [(home, clue or handout) for home, clue, handout in cards.values_list("case", "clue", "handout")]
    return {pk for _, pk in homes} - {pk for home, pk in homes if home == case.id}


def unfound_clues(gm: Seat, case: Case | None) -> list[Clue]:
    """The prepared clues that nobody knows: those of the staged scene first, and then this case's."""
    staged = SceneLink.objects.filter(clue=OuterRef("pk"), scene_id=gm.campaign.scene_id or "")
    pinned = CaseCard.objects.filter(clue=OuterRef("pk"), case_id=case.id if case else "", pinned=True)
    clues = Clue.objects.visible_to(gm).filter(revealed=False)
    clues = clues.annotate(staged=Exists(staged), pinned=Exists(pinned))
    return [clue for clue in clues.order_by("-staged", "-pinned", "created", "id") if not clue.chosen]
