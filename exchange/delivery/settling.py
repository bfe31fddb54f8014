"""What follows an import or its undo, in batches: the links catch up, and what is no longer needed goes."""

from collections import defaultdict
from functools import partial

from django.db.models import Exists, OuterRef, Q

from campaigns.jobs.batches import delete_all, in_batches, update_all
from campaigns.links.index import follow_undo, take_links
from campaigns.models import Campaign, Entry, Link, LinkName
from campaigns.models.links import SOURCES, TARGETS, row_model
from exchange.delivery.models import DELIVERED, Delivery, Rewrite


def settle_all() -> None:
    """Settle the imports that were undone or cut off, and forget those that can no longer be undone."""
    under_way = Exists(Campaign.objects.filter(pk=OuterRef("holder"), stage=Campaign.Stage.IMPORTING))
    for delivery in Delivery.objects.filter(Q(is_in=False) | Q(settled=False), ~under_way):
        settle(delivery.id)
    entries = Entry.objects.filter(pk=OuterRef("entry"), undo__isnull=False)
    for delivery in Delivery.objects.filter(~Exists(entries), is_in=True, settled=True):
        _forget(delivery, is_in=True)


def settle(delivery_id: str) -> None:
    """Update the links after an import. This is safe to repeat, and an undo meanwhile has it run again."""
    if (now := Delivery.objects.filter(pk=delivery_id).first()) is None:
        return
    rewritten = Rewrite.objects.filter(delivery=now, model__in={*SOURCES, *TARGETS}).values_list("model", "row")
    in_batches(sorted(set(rewritten)), partial(_index_again, now.campaign_id))
    if now.is_in:
        _lead_waiting_links(now)
        Delivery.objects.filter(pk=now.id).update(settled=True)
        return
    links = Link.objects.filter(campaign=now.campaign_id)
    delete_all(links.filter(_has_left(now, "source")))
    delete_all(LinkName.objects.filter(_has_left(now, "target"), campaign=now.campaign_id))
    update_all(links.filter(_has_left(now, "target")), target="", target_type="")
    _forget(now, is_in=False)


def _has_left(delivery: Delivery, column: str) -> Q:
    """Whether a column names a row of the import's that its undo didn't keep."""
    gone = (~Q(**{f"{column}__in": delivery.rows_of(model).values("id")}) for model in DELIVERED)
    return Q(*gone, **{f"{column}__startswith": delivery.id})


def _forget(delivery: Delivery, *, is_in: bool) -> None:
    delete_all(Rewrite.objects.filter(delivery=delivery))
    Delivery.objects.filter(pk=delivery.id, is_in=is_in).delete()


def _lock(campaign_id: str) -> None:
    """Take turns with the campaign's writers, who keep the same index."""
    Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).values("pk").first()


def _index_again(campaign_id: str, batch: list[tuple[str, str]]) -> None:
    _lock(campaign_id)
    ids = defaultdict(list)
    for label, pk in batch:
        ids[label].append(pk)
    follow_undo(campaign_id, [row for label in ids for row in row_model(label).objects.filter(pk__in=ids[label])])


def _lead_waiting_links(delivery: Delivery) -> None:
    """Give the new names to the links that had been leading nowhere, as making each thing by hand would."""
    new = LinkName.objects.filter(campaign=delivery.campaign_id, target__startswith=delivery.id)
    ranks = list(TARGETS)
    ranked = sorted(new.exclude(target_type="campaigns.attachment"), key=lambda name: -ranks.index(name.target_type))
    names = {name.key: name for name in ranked}
    waiting = Link.objects.filter(campaign=delivery.campaign_id, target="")

    def lead(batch: list[str]) -> None:
        _lock(delivery.campaign_id)
        take_links(list(waiting.filter(pk__in=batch)), names)

    in_batches([pk for pk, *keys in waiting.values_list("id", "key", "name") if names.keys() & keys], lead)
