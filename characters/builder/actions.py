"""A character made alone joins a campaign, with all that is its own."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import models
from django.utils import timezone

from campaigns import homebrew, topics
from campaigns.changes.locking import lock
from campaigns.changes.perform import Action, Change
from campaigns.changes.snapshots import Fallout
from campaigns.homebrew import rules_of
from campaigns.models import Campaign, Claim, Credential, Entry, Receipt, Row, Seat, Subject
from characters.models import Character
from characters.sheet.actions import check_room
from rules import library
from rules.common.inputs import Key
from rules.common.refusal import Refusal, missing
from rules.packs import transfer

# These belong to a campaign itself: they never move, and don't make an empty one worth keeping.
_NEVER_MOVED = (Seat, Credential, Claim, Entry, Receipt)


class BringCharacter(Action):
    """Moves a character here from `home`, which the caller has checked is the asker's. No form can name it."""

    character: Key
    home: Key

    def apply(self, change: Change) -> None:
        lock(self.home)
        home = Campaign.objects.get(pk=self.home)
        found = Character.objects.filter(campaign=home, pk=self.character).select_related("subject").first()
        if found is None:
            raise missing()
        if home.game != change.campaign.game:
            raise Refusal(f"{found.subject.title} was made for another game.")
        check_room(change)
        took_all = _carry_homebrew(change, home, found)
        _move(change, found.subject)
        # What was done there can no longer be taken back, since its rows have left.
        Entry.objects.filter(campaign=home).update(undo=None)
        if took_all and _is_empty(home):
            Campaign.objects.filter(pk=home.id).update(deleted_at=timezone.now())
        change.touch(topics.PARTY, topics.SUBJECTS, topics.THREADS, topics.TIES, topics.TODOS)
        change.log(f"{found.subject.title} joined the party", kind="joined", subject=found.subject, undoable=False)


def _move(change: Change, character: Subject) -> None:
    """The character, the NPCs that its threads name, and every row that hangs on those alone."""
    named = Subject.objects.filter(mentions__owner=character).exclude(kind=Subject.Kind.CHARACTER).distinct()
    fallouts = [Fallout(subject) for subject in (character, *named)]
    rows = {row for fallout in fallouts for row in fallout.rows()}
    stranded = {row for row in rows if any(not link.null for link in _links_out(row, rows))}
    going = rows - stranded
    for field, holders in (pair for fallout in fallouts for pair in fallout.unlinked()):
        field.model._base_manager.filter(pk__in=[row.pk for row in holders if row not in going]).update(
            **{field.attname: None}
        )
    for row in stranded:
        row.delete()
    for row in going:
        cut = {link.attname: None for link in _links_out(row, going)}
        seats = {name: change.seat.id for name in ("seat_id", "author_id") if getattr(row, name, None)}
        type(row)._base_manager.filter(pk=row.pk).update(**cut | seats, campaign_id=change.campaign.id)
    # The player made them up, and would lose sight of their own ties if they arrived hidden.
    Subject.objects.filter(pk__in=[row.pk for row in going if isinstance(row, Subject)]).update(revealed=True)
    Subject.objects.filter(pk=character.id).update(seat=change.seat)


def _links_out(row: models.Model, going: set[models.Model]) -> Iterator[Any]:
    """A row's foreign keys to rows that stay behind."""
    keys = {(type(one), one.pk) for one in going}
    for link in row._meta.concrete_fields:
        kind, target = link.related_model, getattr(row, link.attname)
        if kind not in (None, Campaign) and target and (kind, target) not in keys:
            yield link


def _is_empty(home: Campaign) -> bool:
    kinds = (model for model in apps.get_models() if issubclass(model, Row) and model not in _NEVER_MOVED)
    return not any(model.objects.filter(campaign=home).exists() for model in kinds)


def _carry_homebrew(change: Change, home: Campaign, character: Character) -> bool:
    """Add the character's homebrew, changing none of the campaign's. Say whether that was all there was at home."""
    written = transfer.written(rules_of(home))
    used = transfer.used_by(character.state, written, library.catalogue(home.game))
    added, character.state, _ = transfer.merge(used, character.state, rules_of(change.campaign))
    character.save(update_fields=["state"])
    homebrew.add_all(change, added)
    return used == written
