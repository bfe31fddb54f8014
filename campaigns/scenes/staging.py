"""Changing what is on stage, inside any action."""

from campaigns import topics
from campaigns.changes.recorder import Change
from campaigns.changes.visibility import reveal_of, scene_words
from campaigns.foes.queries import prepared_for
from campaigns.foes.staging import change_scene
from campaigns.maps.showing import clear_tv
from campaigns.models import Profile, Scene, Subject
from campaigns.models.audience import EVERYONE
from campaigns.people.creation import note_presence, profile_of
from campaigns.reveals.audiences import log_waiting, set_audience
from campaigns.scenes.queries import contents_of
from rules.common.words import listed


def set_presence(change: Change, subject: Subject, here: bool) -> None:
    profile = profile_of(change, subject)
    if profile.in_scene != here:
        profile.in_scene = here
        change.save(profile)
        note_presence(change, subject)


def put_on_stage(change: Change, scene: Scene, *, reveal: bool, keep_groups: bool = False) -> None:
    """Stage a scene and log it. Nothing that is hidden comes to light but its place, and that only with `reveal`."""
    cast, foes = contents_of(scene).cast, prepared_for(change.seat, scene)
    _swap(change, scene, cast)
    clear_tv(change)
    if not keep_groups:
        change_scene(change, scene)
    change.watch(scene).played = change.campaign.session
    change.save(scene)
    place = scene.place
    reveals = place is not None and reveal and not place.is_public
    hidden = [one.title for one in (None if reveals else place, *cast) if one and not one.is_public]
    hidden += [group.title for group in foes if not group.revealed]
    text = f"Staged {scene.name}."
    if place and reveals:
        is_alike = place.title == scene.name
        text = f"Staged and revealed {scene.name}." if is_alike else f"Staged {scene.name}, and revealed {place.title}."
    detail = f"Still hidden: {listed(hidden)}." if hidden else ""
    change.log(text, kind="prep", detail=detail, data={"scene": scene.id}, audience="gm")
    if place and reveals:
        _reveal(change, place)
    _tell_table(change, place if place and place.is_public else None, quiet=reveals)


def take_down(change: Change) -> None:
    _swap(change, None, [])
    change_scene(change, None)
    change.log("The scene is taken down.", kind="prep", audience="gm", quiet=True)
    _tell_table(change, None, quiet=True)


def _swap(change: Change, scene: Scene | None, cast: list[Subject]) -> None:
    for profile in Profile.objects.visible_to(change.seat).filter(in_scene=True).exclude(subject__in=cast):
        change.watch(profile).in_scene = False
        change.save(profile)
    for subject in cast:
        profile = profile_of(change, subject)
        profile.in_scene = True
        change.save(profile)
    change.watch(change.campaign).scene = scene
    # Players' pages redraw the same parts whoever came or went, so that they can't tell if anyone hidden did.
    change.save(change.campaign, (topics.SCENE,))
    change.touch(topics.SUBJECTS, topics.FOES, topics.KNOWN)


def _reveal(change: Change, place: Subject) -> None:
    """Reveal the place with no card, since it is about to be on every screen."""
    before = place.readers
    set_audience(change, place, EVERYONE)
    change.log_also(**reveal_of(place))
    log_waiting(change, place, before)


def _tell_table(change: Change, place: Subject | None, *, quiet: bool) -> None:
    if place:
        change.log_also(text=scene_words(place), kind="scene", subject=place, quiet=quiet)
    else:
        change.log_also(text="The scene has changed.", kind="stage", quiet=True)
