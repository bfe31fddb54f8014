import re

import pytest

from tests.support import cast
from tests.support.cast import do


@pytest.fixture
def screen(campaign, spectator, browser_of):
    """screen(part): the words of one part of the TV."""
    client = browser_of(spectator)

    def words(part):
        html = client.get(f"{campaign.url}watch", follow=True).text
        section = re.search(rf'<section id="tv-{part}".*?</section>', html, re.DOTALL)[0]
        return " ".join(re.sub(r"<[^>]*>", " ", section).split())

    return words


def test_who_is_in_the_scene_stays_the_gms_note_until_one_is_staged(gm, screen):
    do(gm, "add_person", name="Anna Forth", revealed=True, in_scene=True)
    assert screen("scene") == "Night Shift"
    do(gm, "add_scene", place_name="The Heron", stage=True, keep_cast=True)
    assert screen("scene") == "The Heron Anna Forth"


def test_four_faces_show_and_only_known_ones_are_counted(gm, screen):
    do(gm, "add_scene", place_name="The Heron", stage=True)
    for name in "ABCDE":
        do(gm, "add_person", name=name, revealed=True, in_scene=True)
    do(gm, "add_person", name="MARKER", in_scene=True)
    do(gm, "add_foes", threat="umf/threats/undertow", hidden=True)
    do(gm, "add_foes", threat="umf/threats/deckhand", count=4)
    assert screen("scene") == "The Heron A B C D +2 more"


def test_a_group_counts_those_standing_and_shows_no_hp(gm, screen):
    group = do(gm, "add_foes", threat="umf/threats/deckhand", count=4).data["foes"]
    do(gm, "harm_foe", group=group, member=4, amount=99)
    do(gm, "harm_foe", group=group, member=3, amount=1)
    assert screen("scene") == "Night Shift Deckhands ×3"


def test_the_last_roll_is_the_last_that_everyone_saw_and_that_stands(gm, owner, screen):
    hero = cast.make(owner)
    cast.act(owner, hero, "roll", move="Defy Danger", stat="dex", faces=[6, 5])
    do(owner, "undo", entry=cast.act(owner, hero, "roll", move="Volley", faces=[1, 1]).id)
    cast.act(owner, hero, "roll", move="Spout Lore", faces=[4, 4], secret=True)
    do(gm, "roll_in_secret", dice="d977")
    assert re.match(r"Hero North Defy Danger .* 10\+ Strong hit", screen("moment"))


def test_only_a_reveal_to_everyone_shows_and_play_moves_it_on(gm, owner, screen):
    hero = cast.make(owner)
    clue = do(gm, "add_clue", text="The boots are warm").data["thing"]
    do(gm, "reveal", id=clue, to=[hero])
    assert screen("moment") == ""
    do(owner, "tell_others", id=clue)
    assert "boots" in screen("moment")
    hidden = do(gm, "reveal", id=clue, to="gm")
    assert screen("moment") == ""
    do(gm, "undo", entry=hidden.id)
    cast.act(owner, hero, "roll", move="Volley", faces=[4, 4])
    assert "boots" not in screen("moment") and "Volley" in screen("moment")


def test_the_party_is_those_who_are_here_with_what_ails_them(gm, owner, teammate, screen):
    hero, joe = cast.make(owner), cast.make(teammate, name="Joe")
    do(gm, "start_session", away=[joe])
    cast.act(owner, hero, "heal", amount=-5)
    cast.act(owner, hero, "debility", name="dazed", marked=True)
    assert screen("party") == "Hero North HP 12 /17 Dazed"
