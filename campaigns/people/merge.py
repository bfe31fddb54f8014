"""Two cards for one person become one. Whoever knew either knows that one, and learns nothing else by it."""

import json
from collections.abc import Iterator

from django.db import IntegrityError, models, transaction
from django.db.models import Q

from campaigns.cases.filing import merge_cards
from campaigns.changes.recorder import Change
from campaigns.changes.snapshots import snapshot
from campaigns.city.merging import make_room
from campaigns.links.merging import follow_merge
from campaigns.models import CaseCard, Connection, Entry, Portrait, Profile, Relation, Remark, Subject
from campaigns.models.audience import revealable_models
from campaigns.people.creation import profile_of
from campaigns.people.fields import MAX_MERGED, SINGLE_FIELDS, TEXT_FIELDS, fill_blank
from campaigns.reveals.audiences import set_audience
from rules.common.refusal import Refusal


def merge(change: Change, gone: Subject, kept: Subject) -> None:
    readers, same_readers = gone.chosen | kept.chosen, gone.chosen == kept.chosen
    follow_merge(change, gone, kept)
    for subject in (gone, kept):
        if subject.chosen != readers:
            _keep_hidden(change, subject)
    if gone.chosen != readers:
        for portrait in Portrait.objects.filter(subject=gone):
            change.delete(portrait)
    set_audience(change, kept, readers)
    for relation in Relation.objects.filter(Q(source=gone, target=kept) | Q(source=kept, target=gone)):
        change.delete(relation)
    _combine(change, gone, kept, make_room(change, gone, kept), shares_look=same_readers)
    merge_cards(change, gone, kept)
    change.relink_log(gone, kept)
    for link in Subject._meta.get_fields(include_hidden=True):
        # Whatever points at a subject, in any app, follows it without being named here.
        if isinstance(link, models.ManyToOneRel) and link.field.model not in (Profile, Entry):
            _repoint(change, link.field.model, link.field.attname, gone, kept)
    if not kept.portrait_version and Portrait.objects.filter(subject=kept).exists():
        kept.portrait_version = gone.portrait_version
        change.save(kept)
    change.delete(gone)


def _keep_hidden(change: Change, subject: Subject) -> None:
    """Rows that only this subject's own secrecy was hiding, from those who are about to know them."""
    for thread in subject.adjust_dependents():
        change.save(thread)
    for card in CaseCard.objects.filter(subject=subject):
        change.watch(card).pinned = False
        change.save(card)
        for connection in Connection.objects.filter(Q(source=card) | Q(target=card)):
            change.watch(connection).secret = True
            change.save(connection)
    for remark in Remark.objects.filter(subject=subject).select_related("author"):
        # Its author would find it on the other dossier, and learn that the two are one.
        if remark.author and not subject.is_known_to(remark.author):
            change.watch(remark).author = None
            change.save(remark)
    for thread in subject.threads.filter(secret=False):
        thread.secret = True
        change.save(thread)
    for model in revealable_models().values():
        for end in (name for name in model.joins if model._meta.get_field(name).related_model is Subject):
            for fact in model.objects.filter(**{end: subject}):
                set_audience(change, fact, fact.chosen & subject.chosen)


def _combine(change: Change, gone: Subject, kept: Subject, spare: list[str], *, shares_look: bool) -> None:
    """Fill the kept profile's blanks from the other. A text that finds its place taken goes into the notes."""
    ours, theirs = profile_of(change, kept), Profile.objects.filter(subject=gone).first() or Profile()
    if not kept.tagline and shares_look:
        kept.tagline = gone.tagline
        change.save(kept)
    if not kept.picture_id and shares_look:
        kept.picture_id = gone.picture_id
        change.save(kept)
    for field in SINGLE_FIELDS:
        setattr(ours, field.name, field.merge(getattr(ours, field.name), getattr(theirs, field.name)))
    if ours.hp_max is None:
        ours.hp, ours.hp_max = theirs.hp, theirs.hp_max
    ours.notes = "\n\n".join(filter(None, [ours.notes, *_left_over(gone, kept, theirs, ours), *spare]))
    for field in SINGLE_FIELDS:
        value = getattr(ours, field.name)
        if len(value if isinstance(value, str) else json.dumps(value)) > MAX_MERGED:
            raise Refusal(f"{field.label} would run past {MAX_MERGED:,} characters. Shorten one of the two first.", 413)
    change.save(ours)


def _left_over(gone: Subject, kept: Subject, theirs: Profile, ours: Profile) -> Iterator[str]:
    pairs = [("Look", gone.tagline, kept.tagline)]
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
