"""Adding a ready mission when one of its names is taken."""

import pytest

from campaigns.homebrew import rules_of
from campaigns.models import Profile, Role, Secret, Subject
from tests.campaigns.people.verbs import add
from tests.support import cast
from tests.support.cast import do

SOURCE = "umf/the-revelation"


@pytest.fixture
def actor(campaign):
    return next(one for one in rules_of(campaign).missions[SOURCE].actors if one.look and one.secrets and one.role)


def test_a_hidden_namesake_gets_the_look_and_the_secrets_once(gm, actor):
    known = add(gm, actor.name, secrets=["My own"])
    entry = do(gm, "drop_in_mission", source=SOURCE)
    notes = Profile.objects.get(subject=known).notes
    do(gm, "drop_in_mission", source=SOURCE)
    known = Subject.objects.get(name=actor.name)
    assert (known.tagline, known.profile.role, known.profile.notes) == (actor.look, actor.role, notes)
    assert [one.text for one in known.secrets.order_by(*Secret.ORDER)] == ["My own", *actor.secrets]
    assert actor.name in entry.detail


def test_a_known_namesake_keeps_what_was_written_and_shows_players_nothing_new(gm, owner, actor):
    known = add(gm, actor.name, revealed=True, role="Barista", notes="Mine")
    entry = do(gm, "drop_in_mission", source=SOURCE)
    profile = Profile.objects.get(subject=known)
    assert (profile.subject.tagline, profile.role, Secret.objects.visible_to(owner).count()) == ("", "Barista", 0)
    assert all(words in profile.notes for words in ("Mine", actor.look, actor.role))
    do(gm, "undo", entry=entry.id)
    assert (Profile.objects.get().notes, Secret.objects.count()) == ("Mine", 0)


def test_a_players_character_is_not_cast_for_its_name(gm, owner, actor):
    cast.make(owner, name=actor.name)
    do(gm, "drop_in_mission", source=SOURCE)
    assert Role.objects.get(subject__name=actor.name).subject.kind == actor.kind
