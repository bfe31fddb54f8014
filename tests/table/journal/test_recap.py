import pytest

from campaigns.models import Beat, Seat, Secret, Thread
from campaigns.recaps.absence import missed
from campaigns.recaps.queries import public_recap, recap_for
from tests.campaigns.people.verbs import add
from tests.support import cast
from tests.support.cast import do
from tests.support.factories import TodoFactory


def thread(seat, text, **fields):
    return do(seat, "add_thread", text=text, **fields).data["thread"]


def end(gm):
    do(gm, "end_session", answers=[False] * 3)


@pytest.fixture
def hero(owner):
    return cast.make(owner)


@pytest.fixture
def evening(gm, owner, hero):
    do(gm, "drop_in_mission", source="umf/the-revelation")
    desire = do(owner, "add_wish", character=hero, kind="desire", text="Make rent").data["thread"]
    do(gm, "start_session")
    for _ in range(3):
        cast.act(owner, hero, "roll", stat="wis", faces=[4, 4])
    add(gm, "Vex", look="Ash-grey suit", revealed=True)
    do(gm, "use_thread", thread=thread(owner, "The missing key"))
    do(gm, "use_thread", thread=thread(gm, "MARKER thread", secret=True))
    do(gm, "undo", entry=do(gm, "use_thread", thread=thread(gm, "A slip")).id)
    do(gm, "tick_beat", beat=Beat.objects.filter(kind="danger").order_by(*Beat.ORDER)[0].id)
    for text in ("Make bail", "Leave town"):
        do(owner, "edit_thread", thread=desire, text=text)
    cast.act(owner, hero, "xp", amount=8)
    cast.act(owner, hero, "level_up", score="str")
    do(gm, "write_session", session=1, title="Low Tide", text="We met [[Vex|a stranger]].", shared=True)
    end(gm)


def test_the_copy_tells_the_story_without_rolls_slips_or_secrets(campaign, evening):
    *story, level = public_recap(campaign.id, 1).split("\n\n")
    assert story == [
        "## Session 1: Low Tide",
        "We met a stranger.",
        "**Came to light**\n- Revealed: Vex (Ash-grey suit)",
        "**Threads pulled**\n- Thread used: The missing key",
        "**Changed desires**\n- Hero North · Desire changed: Leave town",
    ]
    assert level.startswith("**Levels and moves**\n- Hero North reached level 2")


def test_the_gm_also_gets_secrets_danger_and_debts(campaign, evening, gm, gm_client, owner_client):
    TodoFactory(campaign=campaign, kind="niche-move", text="MARKER owed")
    sections = recap_for(gm, 1).sections
    assert [line.secret for line in sections["Threads pulled"]] == [False, True]
    assert len(sections["Danger advanced"]) == 1
    page = gm_client.get(f"{campaign.url}journal").text
    for words in ("MARKER thread", "MARKER owed", "Writing a niche move", "Stale threads", "Spotlight", "Advance"):
        assert words in page
    assert "MARKER" not in owner_client.get(f"{campaign.url}journal").text


def test_what_is_hidden_again_leaves_the_players_recap(campaign, gm):
    vex, ash = add(gm, "Vex", revealed=True), add(gm, "Ash", revealed=True, secrets=["Owes the mob"])
    key = thread(gm, "The key")
    do(gm, "use_thread", thread=key)
    do(gm, "edit_secret", secret=Secret.objects.get().id, revealed=True)
    do(gm, "add_relation", source=ash.id, target=add(gm, "Bo", revealed=True).id, text="loves", secret=False)
    words = ("Vex", "The key", "Owes the mob", "loves")
    assert all(word in public_recap(campaign.id, 0) for word in words)
    do(gm, "edit_person", subject=vex.id, revealed=False)
    do(gm, "edit_thread", thread=key, secret=True)
    do(gm, "edit_secret", secret=Secret.objects.get().id, revealed=False)
    do(gm, "edit_relation", relation=ash.relations.get().id, secret=True)
    assert not [word for word in words if word in public_recap(campaign.id, 0)]


def test_a_players_own_secret_stays_out_of_what_they_copy(campaign, gm, owner):
    do(gm, "use_thread", thread=thread(owner, "My sister", secret=True))
    assert recap_for(owner, 0).sections["Threads pulled"][0].secret
    assert Thread.objects.get().text not in public_recap(campaign.id, 0)


def test_a_clue_that_is_passed_on_is_told_once_and_the_write_up_not_at_all(gm, owner):
    hero, clue = cast.make(owner), do(gm, "add_clue", text="Mud").data["thing"]
    do(gm, "reveal", id=clue, to=[hero])
    do(owner, "tell_others", id=clue)
    do(gm, "write_session", session=0, text="It rained.")
    do(gm, "reveal", id=recap_for(gm, 0).write_up.id, to="all")
    assert recap_for(owner, 0).sections["Came to light"] == [("Told by Hero North: Mud", "", False)]


def numbers_missed(seat):
    return [recap.number for recap in missed(Seat.objects.get(pk=seat.pk))]


def test_whoever_took_no_part_is_told_until_they_have_caught_up(teammate, evening, gm, owner):
    assert (numbers_missed(owner), numbers_missed(teammate), numbers_missed(gm)) == ([], [1], [])
    entry = do(teammate, "catch_up")
    assert numbers_missed(teammate) == []
    do(teammate, "undo", entry=entry.id)
    assert numbers_missed(teammate) == [1]


def test_a_character_marked_away_comes_back_to_a_recap_on_the_sheet(gm, owner, hero, owner_client):
    do(gm, "start_session", away=[hero])
    cast.act(owner, hero, "xp", amount=1)
    add(gm, "Vex", revealed=True)
    assert "While you were away" not in owner_client.get(f"/ch/{hero}/").text
    do(gm, "roll_in_secret", dice="d6")
    do(gm, "start_session")  # Nobody pressed End.
    assert "While you were away" in owner_client.get(f"/ch/{hero}/").text
    do(owner, "catch_up")
    add(gm, "Ash", revealed=True)
    end(gm)
    assert numbers_missed(owner) == [2]
