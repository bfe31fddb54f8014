"""Changing who knows a thing, and the log entries that tell just those readers."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from campaigns import topics
from campaigns.cases.filing import file_earlier_finds, file_on_current_case
from campaigns.changes.recorder import Change
from campaigns.changes.visibility import data_about, reveal_of
from campaigns.models import Case, Clue, Note, Relation, Revealable, Secret, Subject
from campaigns.models.audience import Readers
from campaigns.models.boards import Thing
from campaigns.notes.writing import hide_old_callouts


def set_audience(change: Change, row: Revealable, chosen: Readers) -> None:
    """Store a row's audience. Whoever loses sight of it is told that something has changed, and no more."""
    before = change.watch(row).readers
    if isinstance(row, Subject) and not before <= chosen:
        for thread in row.mentions.all():
            change.watch(thread).remember(row)
            change.save(thread)
    if isinstance(row, Note) and row.author and not row.author.is_gm and chosen != row.chosen:
        # A player must know that their own note has another reader.
        change.notify(row.author.character_ids)
    if isinstance(row, Note):
        hide_old_callouts(change, row)
    row.chosen = chosen
    change.save(row)
    change.notify(before.characters ^ row.known_only_to)


def log_audience(change: Change, row: Revealable, before: Readers) -> None:
    """Log a change of audience, once it is stored. `before` are those who could read the row until now."""
    if row.readers.beyond(before):
        log_reveal(change, row, before)
    elif before.everyone and not row.is_public:
        # Every page has to hear of it to drop the row, so the entry is everyone's and quotes nothing.
        change.log("Put out of sight again.", kind="person", quiet=True)
    else:
        change.log(f"{_standing(row, before)}: {row.label}", audience="gm", quiet=True)


def _standing(row: Revealable, before: Readers) -> str:
    if row.chosen.beyond(row.readers):
        return "Ready to come out"
    return "Hidden again" if before.beyond(row.readers) else "Nothing changes"


def log_reveal(change: Change, row: Revealable, before: Readers, *, card: bool = True, filed: bool = True) -> None:
    """Log a reveal to those who have just learned the row, deal them its card, and file it on their case."""
    learned = row.readers.beyond(before)
    fields = reveal_of(row)
    if not learned.everyone:
        fields["data"] |= {"to": names_of(change, learned.characters), "alone": len(learned.characters) == 1}
    if isinstance(row, Clue) and (scene := change.campaign.scene) and scene.place_id:
        fields["data"]["place"] = scene.place_id
    change.log(**fields, **addressed(learned))
    # It is for those characters, and not for whichever seat the GM may have later.
    change.entry.audience_seat = None
    if filed and isinstance(row, Thing):
        file_on_current_case(change, row)
    if isinstance(row, Case):
        file_earlier_finds(change, row)
    if card:
        deal_card(change, known=before.characters)
    log_waiting(change, row, before)


def log_waiting(change: Change, row: Revealable, before: Readers) -> None:
    """A person brings out the secrets and the ties that waited for them."""
    if not isinstance(row, Subject):
        return
    ties = Relation.objects.filter(Q(source=row) | Q(target=row)).select_related("source", "target")
    waiting: list[Secret | Relation] = [*row.secrets.order_by(*Secret.ORDER), *ties.order_by("created", "id")]
    for one in waiting:
        if learned := one.readers.beyond(one.readers & before):
            change.log_also(**reveal_of(one), **addressed(learned))


def deal_card(change: Change, known: Iterable[str] = ()) -> None:
    """Have the action's entry rise as a card for its readers, apart from its maker and those who knew already."""
    change.entry.closed_by = [change.seat.id, *sorted(known)]
    change.touch(topics.CARDS)


def log_edit(change: Change, row: Revealable, text: str, *, kind: str = "") -> None:
    """Log a change to a row without listing it. Whoever may read the row hears of it, and nobody else."""
    change.log(text, kind=kind, data=data_about(row), audience="all" if row.is_public else "gm", quiet=True)


def addressed(readers: Readers) -> dict[str, Any]:
    """The fields that make an entry these readers'."""
    return {"audience": "all" if readers.everyone else "private", "characters": sorted(readers.characters)}


def names_of(change: Change, characters: Iterable[str]) -> list[str]:
    return [subject.title for pk, subject in change.seat.party.items() if pk in characters]
