"""Each character's colour and face."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from campaigns.changes.perform import perform
from campaigns.models import Subject
from campaigns.people.actions import SetPortrait
from rules.common.words import initials
from tests.campaigns.people.verbs import picture
from tests.support.cast import do, make
from tests.support.factories import PortraitFactory, SubjectFactory


def colours(campaign):
    return [one.colour for one in Subject.objects.filter(campaign=campaign, kind="character").order_by("created")]


def face(client, character):
    return re.search(r'<span class="avatar avatar-56.*?</span>', client.get(f"/ch/{character}/").text, re.DOTALL)[0]


def test_a_new_character_takes_a_free_colour_and_its_player_can_change_it(campaign, owner, teammate, owner_client):
    hero, _ = make(owner), make(teammate)
    assert colours(campaign) == ["teal", "rose"]
    chosen = do(owner, "choose_colour", character=hero, colour="lime")
    make(teammate)
    assert colours(campaign) == ["lime", "rose", "teal"]
    assert "who-lime" in face(owner_client, hero)
    do(owner, "undo", entry=chosen.id)
    assert "who-teal" in face(owner_client, hero)


def test_a_face_follows_its_portrait_through_undo(owner, owner_client):
    hero = make(owner)
    assert 'data-initials="HN"' in face(owner_client, hero)
    assert "<img" not in face(owner_client, hero)
    perform(owner, SetPortrait(subject=hero, image=picture()))
    pictured = face(owner_client, hero)
    assert owner_client.get(re.search(r'src="([^"]+)"', pictured)[1])["Content-Type"] == "image/webp"
    removed = do(owner, "remove_portrait", subject=hero)
    assert "<img" not in face(owner_client, hero)
    do(owner, "undo", entry=removed.id)
    assert face(owner_client, hero) == pictured


def test_released_characters_are_given_colours_and_keep_their_portraits(campaign, stranger):
    party = [SubjectFactory(campaign=campaign, character=True) for _ in range(9)]
    SubjectFactory(campaign=stranger.campaign, character=True)
    PortraitFactory(campaign=campaign, subject=party[1])
    import_module("campaigns.migrations.0005_colours_and_faces").give_faces(apps, None)
    assert colours(campaign) == ["teal", "rose", "amber", "blue", "lime", "coral", "pink", "silver", "teal"]
    assert colours(stranger.campaign) == ["teal"]
    assert list(Subject.objects.exclude(portrait_version="")) == [party[1]]


@pytest.mark.parametrize(
    ("name", "letters"),
    [("Joe van Kessler", "JK"), ("The Undertow", "U"), ("“Big” lou", "BL"), ("élan", "É"), ("…", "?"), ("", "?")],
)
def test_initials(name, letters):
    assert initials(name) == letters
