"""Moving a solo character's rows to a campaign. Its player was the GM at home, and must lose sight of nothing."""

from collections.abc import Iterator
from typing import Any

from django.db import models
from django.db.models import Q

from campaigns.changes.snapshots import Cascade
from campaigns.links import index
from campaigns.models import Campaign, Picture, Relation, Seat, Secret, Subject, Thread
from campaigns.people.queries import named
from characters.models import SheetNote
from rules.common.inputs import MAX_PROSE
from rules.common.refusal import Refusal


def move_character(character: Subject, seat: Seat) -> None:
    """The character, its threads, the NPCs that it is tied to, and every row that hangs on those alone."""
    threads = _threads_of(character)
    tied = Q(mentions__in=threads) | Q(relations__target=character) | Q(related__source=character)
    others = list(Subject.objects.filter(tied).exclude(pk=character.pk).distinct())
    # Only among the revealed: matching a hidden NPC would tell the player that it exists.
    known = Subject.objects.filter(campaign_id=seat.campaign_id, revealed=True).exclude(name="")
    met = {one.id: namesake for one in others if (namesake := named(known, one.name))}
    coming = [one for one in others if one.id not in met and one.kind != Subject.Kind.CHARACTER]

    cascades = [Cascade(subject) for subject in (character, *coming)]
    rows = {*threads, *(row for cascade in cascades for row in cascade.rows())}
    stranded = {row for row in rows if any(not link.null and to not in met for link, to in _links_out(row, rows))}
    going = rows - stranded
    shown = {character, *(one for one in coming if _is_open(one, going))}
    _keep_in_private_notes(character, rows, stranded, hidden={one.id for one in coming if one not in shown})
    for subject in (character, *others):
        subject.mentions.update(known_as=subject.title)
    for link, holders in (pair for cascade in cascades for pair in cascade.unlinked()):
        staying = [row.pk for row in holders if row not in going]
        link.model._base_manager.filter(pk__in=staying).update(**{link.attname: None})
    for row in stranded:
        row.delete()
    for row in going:
        links = {link.attname: met[to].id if to in met else None for link, to in _links_out(row, going)}
        seats = {name: seat.id for name in ("seat_id", "author_id") if getattr(row, name, None)}
        type(row)._base_manager.filter(pk=row.pk).update(**links | seats, campaign_id=seat.campaign_id)
    Subject.objects.filter(pk__in=[one.pk for one in shown]).update(revealed=True)
    Subject.objects.filter(pk=character.id).update(seat=seat, spare=False)
    index.follow_move(seat, list(going))
    for one in others:
        if one.id in met and _is_only_a_name(one):
            one.delete()


def _threads_of(character: Subject) -> list[Thread]:
    """Its own threads and those about it. With no other character at home, the loose ones are its own too."""
    home = Thread.objects.filter(campaign_id=character.campaign_id)
    party = Subject.objects.filter(campaign_id=character.campaign_id, kind=Subject.Kind.CHARACTER)
    return list(home if party.count() == 1 else home.filter(Q(owner=character) | Q(owner=None, about=character)))


def _is_open(npc: Subject, going: set[models.Model]) -> bool:
    """Whether the table is to know of an NPC. One that only the player's secrets name stays hidden."""
    links: list[Thread | Relation] = [*npc.mentions.all(), *npc.relations.all(), *npc.related.all()]
    return npc.revealed or any(link in going and not link.secret for link in links)


def _keep_in_private_notes(
    character: Subject, rows: set[models.Model], stranded: set[models.Model], hidden: set[str]
) -> None:
    """Copy to the sheet what only a GM will see from now on, and the ties to people who stay behind."""
    secrets = [one for one in rows if isinstance(one, Secret) and (not one.revealed or one.subject_id in hidden)]
    ties = (one for one in rows if isinstance(one, Relation) and (one.secret or one in stranded))
    lines = [f"Secret of {one.subject.title}: {one.text}" for one in sorted(secrets, key=_place)]
    lines += sorted(f"Tie: {one.sentence}" for one in ties)
    if lines:
        note = SheetNote.objects.get(character_id=character.id, private=True)
        note.text = "\n\n".join(filter(None, (note.text, *lines)))
        if len(note.text) > MAX_PROSE:
            raise Refusal(f"{character.title}'s private notes have no room for their secrets. Shorten them first.", 413)
        note.save(update_fields=["text"])


def _place(secret: Secret) -> tuple[str, int]:
    return secret.subject.title, secret.position


def _is_only_a_name(subject: Subject) -> bool:
    return not subject.tagline and not subject.mentions.exists() and Cascade(subject).rows() == [subject]


def _links_out(row: models.Model, going: set[models.Model]) -> Iterator[tuple[Any, str]]:
    """A row's foreign keys to rows that stay behind, each with the id that it holds."""
    keys = {(type(one), one.pk) for one in going}
    for link in row._meta.concrete_fields:
        kind, target = link.related_model, getattr(row, link.attname)
        if kind not in (None, Campaign, Picture) and target and (kind, target) not in keys:
            yield link, target
