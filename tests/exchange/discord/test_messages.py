import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from campaigns.notes.actions import WriteSession
from campaigns.people.actions import AddPerson, EditPerson
from campaigns.seats.seating import start_campaign
from campaigns.threads.actions import AddThread, UseThread
from characters.rolls.actions import Retotal
from exchange.discord import delivery
from exchange.discord.actions import ConnectDiscord
from exchange.discord.delivery import deliver
from exchange.discord.wording import pieces
from exchange.models import Post
from rules.engine.rolls.resolve import Roll
from table.sessions.actions import EndSession, StartSession
from tests.exchange.discord.stand_in import ADDRESS
from tests.support.cast import act, make

pytestmark = pytest.mark.usefixtures("connected")


def roll(owner, hero, **more):
    return act(owner, hero, "roll", stat="wis", faces=[3, 4], **more)


def test_a_roll_waits_in_the_queue_and_then_arrives_once(owner, hero, discord):
    roll(owner, hero)
    assert discord.requests == []
    deliver()
    deliver()
    assert discord.said == ["**Hero North rolled Defy Danger: 9** · Partial hit\nDice: 3 4, +2 WIS."]
    assert discord.requests[0][2]["allowed_mentions"] == {"parse": []}


def test_kult_rolls_and_free_dice_arrive(discord):
    gm = start_campaign("Elysium", "kult")
    perform(gm, ConnectDiscord(address=ADDRESS))
    character = make(gm, name="Ines", archetype="detective", attributes={"reason": 2})
    act(gm, character, "roll", move="Investigate", faces=[9, 5])
    total = act(gm, character, "dice", dice="2d6").data["public"]["dice"]["total"]
    deliver()
    assert discord.said[0].startswith("**Ines rolled Investigate: 16**")
    assert discord.said[1].startswith(f"**Ines rolled 2d6: {total}**")


def test_a_level_arrives_and_small_changes_do_not(owner, hero, discord):
    act(owner, hero, "xp", amount=8)
    act(owner, hero, "damage", amount=2)
    act(owner, hero, "level_up", score="str")
    deliver()
    assert [text.split("\n")[0] for text in discord.said] == ["**Hero North reached level 2**"]


def test_a_secret_roll_is_never_queued(owner, hero):
    entry = roll(owner, hero, secret=True)
    perform(owner, Retotal(entry=entry.id, roll=Roll(stat="wis", bonus=1)))
    perform(owner, Undo(entry=entry.id))
    assert not Post.objects.exists()


def test_markup_and_mentions_in_a_name_stay_text(owner, discord):
    roll(owner, make(owner, name="@everyone <@1> **[a](http://b)** ||c||\n# `d`"))
    deliver()
    assert discord.said[0].startswith(r"**\@everyone \<\@1\> \*\*\[a\](http\://b)\*\* \|\|c\|\| \# \`d\` rolled")


def test_a_new_total_and_an_undo_rewrite_the_message(owner, hero, discord):
    entry = roll(owner, hero)
    deliver()
    perform(owner, Retotal(entry=entry.id, roll=Roll(stat="wis", bonus=1)))
    deliver()
    assert [text.split("\n")[0] for text in discord.said] == ["**Hero North rolled Defy Danger: 10** · Strong hit"]
    perform(owner, Undo(entry=entry.id))
    deliver()
    assert discord.said == ["*Undone: Hero North's roll.*"]
    assert all(body["allowed_mentions"] == {"parse": []} for _, _, body in discord.requests)


def test_a_roll_undone_in_time_is_never_sent(owner, hero, discord):
    perform(owner, Undo(entry=roll(owner, hero).id))
    deliver()
    assert discord.requests == []


def test_a_roll_undone_while_on_its_way_is_taken_down(owner, hero, discord, monkeypatch):
    entry, send = roll(owner, hero), delivery.send

    def undo_meanwhile(webhook, post):
        if not post.message:
            perform(owner, Undo(entry=entry.id))
        return send(webhook, post)

    monkeypatch.setattr(delivery, "send", undo_meanwhile)
    deliver()
    assert [method for method, _, _ in discord.requests] == ["POST", "DELETE"] and discord.said == []


def test_a_recap_holds_what_players_see_and_follows_it(gm, discord):
    perform(gm, StartSession())
    marta = perform(gm, AddPerson(name="Marta *Voss*")).subject_id
    perform(gm, EditPerson(subject=marta, revealed=True))
    perform(gm, UseThread(thread=perform(gm, AddThread(text="The mayor is a ghoul", secret=True)).data["thread"]))
    perform(gm, WriteSession(session=1, text="It rained **hard**. " * 150))
    end = perform(gm, EndSession(answers=[True, False, False]))
    assert not Post.objects.filter(text__regex="ghoul|rained").exists()
    deliver()
    assert discord.said[1].startswith("## Session 1\n") and r"Marta \*Voss\*" in discord.said[1]
    perform(gm, WriteSession(session=1, shared=True))
    deliver()
    assert len(discord.said) == 3 and " ".join(discord.said).count("**hard**") == 150
    perform(gm, WriteSession(session=1, shared=False))
    perform(gm, EditPerson(subject=marta, revealed=False))
    deliver()
    assert discord.said == ["## Session 1\nThe session is over."]
    perform(gm, Undo(entry=end.id))
    deliver()
    assert discord.said == []


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(["a", "🎲", r"\*", " ", "\n"]), st.integers(1, 1500)), max_size=8))
def test_pieces_fit_and_lose_nothing(runs):
    text = "".join(part * times for part, times in runs)
    cut = pieces(text)
    assert all(0 < len(piece.encode("utf-16-le")) <= 4000 and not piece.endswith("\\") for piece in cut)
    assert "".join("".join(cut).split()) == "".join(text.split())
