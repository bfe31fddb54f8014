"""Two cards for one person become one. A merge never shows the players anything new."""

import json
from collections.abc import Iterator

from django.db import IntegrityError, models, transaction
from django.db.models import Q

from campaigns.changes.recorder import Change
from campaigns.changes.snapshots import snapshot
from campaigns.models import Entry, Portrait, Profile, Relation, Subject
from campaigns.people.creation import profile_of
from campaigns.people.fields import MAX_MERGED, SINGLE_FIELDS, TEXT_FIELDS, fill_blank
from rules.common.refusal import Refusal


def merge(change: Change, gone: Subject, kept: Subject) -> None:
    if kept.revealed and not gone.revealed:
        _keep_hidden(change, gone)
    for relation in Relation.objects.filter(Q(source=gone, target=kept) | Q(source=kept, target=gone)):
        change.delete(relation)
    _combine(change, gone, kept)
    change.relink_log(gone, kept)
    for link in Subject._meta.get_fields(include_hidden=True):
        # Whatever points at a subject, in any app, follows it without being named here.
        if isinstance(link, models.ManyToOneRel) and link.field.model not in (Profile, Entry):
            _repoint(change, link.field.model, link.field.attname, gone, kept)
    if not kept.portrait_version and Portrait.objects.filter(subject=kept).exists():
        kept.portrait_version = gone.portrait_version
        change.save(kept)
    change.delete(gone)


def _keep_hidden(change: Change, gone: Subject) -> None:
    """Rows that only the duplicate's own secrecy was hiding."""
    for thread in gone.adjust_dependents():
        change.save(thread)
    for thread in gone.threads.filter(secret=False):
        thread.secret = True
        change.save(thread)
    for secret in gone.secrets.filter(revealed=True):
        secret.revealed = False
        change.save(secret)
    for relation in Relation.objects.filter(Q(source=gone) | Q(target=gone), secret=False):
        relation.secret = True
        change.save(relation)
    for portrait in Portrait.objects.filter(subject=gone):
        change.delete(portrait)


def _combine(change: Change, gone: Subject, kept: Subject) -> None:
    """Fill the kept profile's blanks from the other. A text that finds its place taken goes into the notes."""
    ours, theirs = profile_of(change, kept), Profile.objects.filter(subject=gone).first() or Profile()
    if not kept.tagline and gone.revealed == kept.revealed:
        kept.tagline = gone.tagline
        change.save(kept)
    if not kept.picture_id and gone.revealed == kept.revealed:
        kept.picture_id = gone.picture_id
        change.save(kept)
    for field in SINGLE_FIELDS:
        setattr(ours, field.name, field.merge(getattr(ours, field.name), getattr(theirs, field.name)))
    if ours.hp_max is None:
        ours.hp, ours.hp_max = theirs.hp, theirs.hp_max
    ours.notes = "\n\n".join(filter(None, [ours.notes, *_left_over(gone, kept, theirs, ours)]))
    for field in SINGLE_FIELDS:
        value = getattr(ours, field.name)
        if len(value if isinstance(value, str) else json.dumps(value)) > MAX_MERGED:
            raise Refusal(f"{field.label} would run past {MAX_MERGED:,} characters. Shorten one of the two first.", 413)
    change.save(ours)


def _left_over(gone: Subject, kept: Subject, theirs: Profile, ours: Profile) -> Iterator[str]:
    pairs = [("Also known as", gone.name, kept.name), ("Look", gone.tagline, kept.tagline)]
    unjoined = (field for field in TEXT_FIELDS if field.merge is fill_blank)
    pairs += [(field.label, getattr(theirs, field.name), getattr(ours, field.name)) for field in unjoined]
    pairs += [("Tag", tag, "") for tag in theirs.tag_list if tag not in ours.tag_list]
    return (f"{label}: {lost}" for label, lost, stays in pairs if lost and lost != stays)


def _repoint(change: Change, model: type[models.Model], column: str, gone: Subject, kept: Subject) -> None:
    rows = list(model._base_manager.filter(**{column: gone.id}))
    present = {_content(row) for row in model._base_manager.filter(**{column: kept.id})} if rows else set()
    for row in rows:
        setattr(change.watch(row), column, kept.id)
        if _content(row) in present:
            change.delete(row)
            continue
        try:
            with transaction.atomic():
                change.save(row)
        except IntegrityError:
            # There may be only one, as with a portrait, and the one that stays has its own.
            change.delete(row)


def _content(row: models.Model) -> str:
    state = {name: value for name, value in snapshot(row).items() if name not in ("id", "created", "position")}
    return json.dumps(state, sort_keys=True)
