"""Bringing groups on stage and taking them off, inside any action."""

from django.utils import timezone

from campaigns import topics
from campaigns.changes.recorder import Change
from campaigns.changes.visibility import UNSAID
from campaigns.foes.queries import groups_here, prepared_for
from campaigns.models import FoeGroup, Scene
from rules.models import new_id


def set_fighting(change: Change, fighting: bool) -> None:
    change.watch(change.campaign).fighting = fighting
    change.save(change.campaign, (topics.FOES,))


def send_off(change: Change, group: FoeGroup) -> None:
    change.watch(group).state = FoeGroup.State.GONE
    change.save(group)


def change_scene(change: Change, scene: Scene | None) -> None:
    """The groups on stage leave, and fresh copies of the scene's come on. With none, there is no fight yet."""
    for group in groups_here(change.seat):
        send_off(change, group)
    arriving = prepared_for(change.seat, scene) if scene else []
    for group in arriving:
        group.id, group.scene, group.state, group.created = new_id(), None, FoeGroup.State.HERE, timezone.now()
        change.create(group)
    set_fighting(change, bool(arriving))


def tell_screens(change: Change) -> None:
    """Has the players' screens catch up with a change that only the GM's log describes."""
    change.log_also(text=UNSAID, kind="foes", quiet=True)
