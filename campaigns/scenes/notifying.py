"""Telling players' screens of a change to the stage that only the GM's log describes."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from campaigns import topics
from campaigns.changes.recorder import Change
from campaigns.foes.queries import standing
from campaigns.models import Campaign, Scene, Seat, Subject
from campaigns.models.audience import EVERYONE, Readers


@contextmanager
def watching_stage(change: Change) -> Iterator[None]:
    """Notify just those whose stage is changed inside the block, since even an empty message is a trace."""
    before = _shown(change.campaign)
    yield
    after = _shown(change.campaign)
    for thing in before.keys() | after.keys():
        then, now = before.get(thing, Readers()), after.get(thing, Readers())
        if concerned := then.beyond(now) | now.beyond(then):
            change.touch(topics.SCENE)
            change.notify(concerned.characters)
            if concerned.everyone:
                change.notify_everyone()


def _shown(campaign: Campaign) -> dict[Hashable, Readers]:
    """Each thing that the stage shows, with those who see it."""
    shown: dict[Hashable, Readers] = {tuple(standing(Seat.onlooker(campaign.id))): EVERYONE}
    if campaign.scene_id:
        scene = Scene.objects.select_related("place").get(pk=campaign.scene_id)
        shown[scene.id, scene.caption, scene.picture_id] = EVERYONE
        if scene.place and scene.place.kind == Subject.Kind.PLACE:
            shown[scene.place.id] = scene.place.readers
        here = Subject.objects.filter(campaign=campaign, kind=Subject.Kind.NPC, profile__in_scene=True)
        shown |= {npc.id: npc.readers for npc in here}
    return shown
