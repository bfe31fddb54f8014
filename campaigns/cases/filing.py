"""Putting things on a case, and logging a change for just those who see it."""

from campaigns.cases.queries import open_cases
from campaigns.changes.recorder import Change
from campaigns.changes.visibility import data_about
from campaigns.models import Case, CaseCard, Clue, Connection, Handout, Subject
from campaigns.models.audience import Readers
from campaigns.models.boards import Thing


def log_for(change: Change, readers: Readers, text: str, case: Case | None = None, *, undoable: bool = True) -> None:
    """Log a change without listing it. A text that quotes a case or its leads must come with the case."""
    alone = not readers and change.seat.is_gm
    change.log(
        text,
        kind="case",
        data=data_about(case) if case else None,
        audience="all" if readers.everyone else "gm" if alone else "private",
        characters=readers.characters,
        quiet=True,
        undoable=undoable,
    )
    if change.seat.is_gm:
        # It is for those characters, and not for whichever seat the GM may have later.
        change.entry.audience_seat = None


def _naming(thing: Thing) -> dict[str, Thing]:
    return {str(thing._meta.model_name): thing}


def pin(change: Change, case: Case, thing: Thing) -> CaseCard:
    """The thing's card on a case, made or put back up as needed."""
    card = CaseCard.objects.filter(case=case, **_naming(thing)).first()
    if card is None:
        return change.create(CaseCard(case=case, **_naming(thing)))
    change.watch(card).pinned = True
    change.save(card)
    return card


def file_on_current_case(change: Change, thing: Thing) -> None:
    """Pin what has just come to light to its readers' current case, unless one of their open cases has had it."""
    cases = open_cases(change.campaign.id, thing.chosen)
    if cases and not CaseCard.objects.filter(case__in=cases, **_naming(thing)).exists():
        change.create(CaseCard(case=cases[0], **_naming(thing)))


def file_earlier_finds(change: Change, case: Case) -> None:
    """Pin to a case that has just come to light the clues and handouts whose readers had no case to file them on."""
    cases = Case.objects.filter(campaign=change.campaign)
    others = [one.chosen for one in cases if one != case]
    for name, model in (("clue", Clue), ("handout", Handout)):
        here = CaseCard.objects.filter(case=case).exclude(**{name: None}).values(name)
        # Only what its maker sees, or undoing the entry could be refused over a card that is hidden from them.
        for find in model.objects.visible_to(change.seat).exclude(pk__in=here).order_by("created", "id"):
            if find.chosen and find.chosen <= case.chosen and not any(find.chosen <= known for known in others):
                change.create(CaseCard(case=case, **_naming(find)))


def merge_cards(change: Change, gone: Subject, kept: Subject) -> None:
    """Before a merge: where both are on one board, move the strings to the card that stays."""
    staying = {card.case_id: card for card in CaseCard.objects.filter(subject=kept)}
    for card in CaseCard.objects.filter(subject=gone, case__in=staying):
        twin = pin(change, card.case, kept) if card.pinned else staying[card.case_id]
        for end, other in (("source", "target"), ("target", "source")):
            for connection in Connection.objects.filter(**{end: card}).exclude(**{other: twin}):
                setattr(change.watch(connection), end, twin)
                change.save(connection)
