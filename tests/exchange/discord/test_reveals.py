from io import BytesIO

import pytest
from PIL import Image

from exchange.discord.delivery import deliver
from tests.campaigns.people.verbs import add, picture
from tests.campaigns.pictures.verbs import give_picture
from tests.support.cast import do

pytestmark = pytest.mark.usefixtures("connected")


def sizes(discord):
    return [Image.open(BytesIO(one), formats=["WEBP"]).size for one in discord.pictures]


def test_only_what_everyone_knows_arrives_and_it_follows_the_table(gm, owner, hero, discord):
    anna = add(gm, "Anna *Forth*", look="Cold hands.").id
    do(gm, "set_portrait", subject=anna, image=picture((40, 30)))
    do(gm, "reveal", id=anna, to=[hero])
    do(gm, "whisper", text="She is lying.", to=[hero])
    deliver()
    assert discord.requests == []
    told = do(owner, "tell_others", id=anna)
    deliver()
    assert discord.said == ["**Anna \\*Forth\\*** · Told by Hero North\nCold hands."]
    assert sizes(discord) == [(40, 30)]

    renamed = do(gm, "edit_person", subject=anna, name="A stranger")
    do(gm, "set_portrait", subject=anna, image=picture((20, 50)))
    deliver()
    assert (discord.said, sizes(discord)) == (["**A stranger** · Told by Hero North\nCold hands."], [(20, 50)])
    do(gm, "remove_portrait", subject=anna)
    do(gm, "undo", entry=renamed.id)
    deliver()
    assert "Anna" in discord.said[0] and discord.pictures == []
    do(owner, "undo", entry=told.id)
    deliver()
    assert discord.said == []


def test_a_place_brings_its_picture_and_takes_it_away_when_hidden(gm, hero, discord):
    pier = add(gm, "The Pier", kind="place")
    give_picture(gm, pier)
    do(gm, "reveal", id=pier.id, to="all")
    deliver()
    assert discord.said == ["**The Pier** · Revealed"] and len(sizes(discord)) == 1
    do(gm, "reveal", id=pier.id, to=[hero])
    deliver()
    assert (discord.said, discord.pictures) == ([], [])


def test_a_slip_that_is_undone_in_time_is_never_sent(gm, discord):
    clue = do(gm, "add_clue", text="Frost.").data["thing"]
    do(gm, "undo", entry=do(gm, "reveal", id=clue, to="all").id)
    deliver()
    assert discord.requests == []


def test_the_words_go_alone_if_discord_refuses_the_picture(gm, discord):
    anna = add(gm, "Anna").id
    do(gm, "set_portrait", subject=anna, image=picture())
    do(gm, "reveal", id=anna, to="all")
    discord.script.append((413, {"code": 40005}, {}))
    deliver()
    assert (discord.said, discord.pictures) == (["**Anna** · Revealed"], [])
