"""Carrying a plan out. Its rows are stored out of sight in batches, and arrive in one short transaction."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from django.db import IntegrityError, models, transaction
from pydantic import InstanceOf

from campaigns.changes.locking import locked_seat
from campaigns.changes.perform import Action, Change, perform
from campaigns.jobs.batches import in_batches, query_sized
from campaigns.jobs.purges import erase
from campaigns.models import Campaign, Row, Whereabouts
from campaigns.pictures.intake import PORTRAIT_SIDE, as_portrait
from campaigns.pictures.storage import file_for, read_file
from campaigns.quota import check_room
from campaigns.space.measuring import ROW_BYTES, measure
from exchange.archive.staging import hold, staged, store
from exchange.delivery.drafts import FACT_COLUMNS
from exchange.delivery.models import DELIVERED, Delivery
from exchange.delivery.plan import Plan, Report, deliveries_in
from exchange.delivery.progress import Progress
from exchange.delivery.settling import settle
from rules.common.refusal import Refusal

# It is given the report and the id of the log entry, inside the transaction that makes the import count.
Finish = Callable[[Report, str], object]

_ATTEMPTS = 3
_FACTS = (*FACT_COLUMNS, Whereabouts)


class _Stale(Exception):
    """The campaign has changed under the plan."""


def deliver(make_plan: Callable[[], Plan], progress: Progress, finish: Finish) -> None:
    faces: dict[str, bytes] = {}
    for _ in range(_ATTEMPTS):
        plan = make_plan()
        if plan.is_empty:
            with transaction.atomic():
                locked_seat(plan.seat)
                finish(plan.report(), "")
            return None
        plan.check_rows()
        for portrait, picture_id in progress.through("Making portraits", plan.work.faces):
            if picture_id not in faces:
                faces[picture_id] = as_portrait(read_file(file_for(picture_id, PORTRAIT_SIDE) or ""))
            portrait.image = faces[picture_id]
        try:
            return _carry_out(plan, progress, finish)
        except _Stale:
            # The next plan would take this one's links for the campaign's own.
            settle(plan.prefix)
    raise Refusal("What this would update keeps being changed here. Nothing was stored. Try again when it is quiet.")


def _carry_out(plan: Plan, progress: Progress, finish: Finish) -> None:
    campaign, work, holder = plan.seat.campaign, plan.work, Campaign()
    delivery = Delivery(id=plan.prefix, campaign_id=campaign.id, holder=holder.id)
    rows = sorted(work.new, key=lambda row: DELIVERED.index(type(row)))
    # Whatever reads from a row of the campaign's to those that point at it would find these early.
    joining = [row for row in rows if any(_ends_here(row, plan.prefix))]
    waiting = [row for row in rows if not any(_ends_here(row, plan.prefix))]
    for row in waiting:
        row.campaign_id = holder.id
    for rewrite in work.rewrites:
        rewrite.campaign_id, rewrite.delivery_id = campaign.id, delivery.id
    stored: list[models.Model] = [*waiting, *work.rewrites, *plan.linker.index(work.new, work.retold)]
    check_room(campaign, sum(map(_size, (*stored, *joining))))

    def write(batch: list[models.Model]) -> None:
        hold(holder)
        store(batch)

    with staged(holder):
        delivery.save(force_insert=True)
        # Each model finds its own size of batch.
        for _, alike in groupby(progress.through("Storing", stored), type):
            in_batches(alike, write)
        arrive = _Arrive(plan=plan, holder=holder, joining=joining, finish=partial(finish, plan.report()))
        perform(plan.seat, arrive)
    erase(holder.id)
    settle(delivery.id)
    measure(campaign)


def _size(row: models.Model) -> int:
    return ROW_BYTES + sum(len(value) for value in vars(row).values() if isinstance(value, str | bytes))


def _ends_here(row: Row, prefix: str) -> Iterator[tuple[type[Row], str]]:
    """The rows of the campaign's own that a row points at."""
    for key in row._meta.concrete_fields:
        if key.related_model in DELIVERED and (pk := getattr(row, key.attname)) and not pk.startswith(prefix):
            yield key.related_model, pk


class _Arrive(Action):
    gm_only = True
    plan: InstanceOf[Plan]
    holder: InstanceOf[Campaign]
    joining: list[InstanceOf[Row]]
    # It is given the id of the log entry.
    finish: Callable[[str], object]

    def apply(self, change: Change) -> None:
        hold(self.holder)
        delivery = change.watch(Delivery.objects.get(pk=self.plan.prefix))
        if deliveries_in(change.campaign.id) != self.plan.after or not delivery.rewrite(change, "before", "after"):
            raise _Stale
        delivery.move_in()
        self._change_own_rows(change)
        delivery.is_in, delivery.entry = True, change.entry.id
        change.save(delivery)
        change.log(self.plan.words, kind="prep", audience="gm")
        self.finish(change.entry.id)

    def _change_own_rows(self, change: Change) -> None:
        """Store the little that can't wait out of sight."""
        work, moved = self.plan.work, []
        for row, column, to in work.settings:
            now = type(row).objects.filter(pk=row.pk, **{column: getattr(row, column)}).first()
            if now is None:
                raise _Stale
            setattr(change.watch(now), column, to)
            change.save(now)
            moved.append(now)
        for row in work.deleted:
            if not type(row).objects.filter(pk=row.pk).exists():
                raise _Stale
            change.delete(row)
        ends = defaultdict(set)
        for model, pk in (end for row in (*self.joining, *moved) for end in _ends_here(row, self.plan.prefix)):
            ends[model].add(pk)
        for model, ids in ends.items():
            if sum(model.objects.filter(pk__in=batch).count() for batch in query_sized(ids)) < len(ids):
                raise _Stale
        facts = [row for row in self.joining if type(row) in _FACTS]
        for row in facts:
            row.campaign_id = change.campaign.id
        try:
            # These leave with the rest of the import. The others take the place of rows that an undo brings back.
            store(facts)
            change.create_all([row for row in self.joining if type(row) not in _FACTS])
        except IntegrityError:
            raise _Stale from None
