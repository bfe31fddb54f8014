"""Putting people, clues and handouts into a scene, inside any action."""

from collections.abc import Sequence

from campaigns.changes.recorder import Change
from campaigns.models import Clue, Handout, Scene, SceneLink, Subject
from campaigns.scenes.staging import set_presence
from rules.common.refusal import Refusal, invalid

MAX_LINKS = 100  # in one scene

Linked = Subject | Clue | Handout
# By the field of a link that holds one.
MODELS: dict[str, type[Linked]] = {"subject": Subject, "clue": Clue, "handout": Handout}


def link(change: Change, scene: Scene, row: Linked) -> None:
    """Add something, unless it is there. Someone who joins the staged scene's cast steps on stage."""
    if isinstance(row, Subject) and row.kind == Subject.Kind.CHARACTER:
        raise invalid(f"{row.title} is a player's character, and is in every scene.", "name")
    held = {str(row._meta.model_name): row}
    if scene.links.filter(**held).exists():
        return
    if scene.links.count() >= MAX_LINKS:
        raise Refusal(f"A scene holds {MAX_LINKS} people, clues and handouts at most. Take one out first.", 413)
    change.create(SceneLink(scene=scene, **held))
    if isinstance(row, Subject) and change.campaign.scene_id == scene.id:
        set_presence(change, row, True)


def unlink(change: Change, found: SceneLink) -> None:
    if found.subject and change.campaign.scene_id == found.scene_id:
        set_presence(change, found.subject, False)
    change.delete(found)


def set_links(change: Change, scene: Scene, field: str, ids: Sequence[str]) -> None:
    """Make these the scene's things of one kind."""
    for gone in scene.links.exclude(**{field: None}).exclude(**{f"{field}__in": ids}):
        unlink(change, gone)
    for pk in ids:
        link(change, scene, MODELS[field].objects.find(change.seat, pk))
