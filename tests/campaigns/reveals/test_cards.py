import pytest

from campaigns.changes import log
from campaigns.changes.announcing import event_for
from campaigns.models import Subject
from campaigns.reveals.cards import latest_public
from rules.common.refusal import Refusal
from tests.campaigns.reveals.verbs import cards, clue, heard, now, told
from tests.support import cast
from tests.support.cast import do, make, post
from tests.table.verbs import open_page


def test_cards_queue_once_each_and_stay_closed(gm, owner, teammate, hero):
    first, second = clue(gm, "One."), clue(gm, "Two.")
    do(gm, "reveal", id=first, to=[hero])
    do(gm, "reveal", id=second, to="all")
    do(gm, "reveal", id=first, to="gm")
    again = do(gm, "reveal", id=first, to=[hero])
    assert cards(owner) == ["One.", "Two."]
    before = heard(teammate)
    do(owner, "close_card", entry=again.id)
    do(owner, "close_card", entry=again.id)
    assert heard(teammate) == before
    do(gm, "reveal", id=first, to="all")
    assert (cards(owner), cards(teammate)) == (["Two."], ["Two.", "One."])


def test_closing_all_late_spares_what_came_since(gm, owner):
    entries = [do(gm, "reveal", id=clue(gm, text), to="all") for text in ("One.", "Two.", "Three.")]
    do(owner, "close_card", entry=entries[1].id, earlier=True)
    assert cards(owner) == ["Three."]


def test_a_card_says_what_its_thing_says_now_and_goes_with_it(gm, owner):
    pk = clue(gm, "A slip.")
    do(gm, "reveal", id=pk, to="all")
    do(gm, "edit_clue", clue=pk, text="Mended.")
    assert (cards(owner), told(owner)) == (["Mended."], ["Revealed: Mended."])
    do(gm, "delete_clue", clue=pk)
    assert (cards(owner), told(owner)) == ([], [])
    assert "Mended" not in log.stream(now(owner), "start").text


def test_a_later_arrival_gets_the_cards_that_their_character_was_there_for(gm, owner, spare):
    do(gm, "reveal", id=clue(gm, "Last week."), to="all")
    do(gm, "start_session")
    do(gm, "reveal", id=clue(gm, "Tonight."), to="all")
    late = cast.teammate(gm.campaign)
    cast.make(late, name="Brand New")
    assert (cards(late), cards(owner)) == ([], ["Last week.", "Tonight."])
    Subject.objects.filter(pk=spare).update(seat=late)
    assert cards(late) == ["Tonight."]


def test_the_tv_gets_the_newest_reveal_that_everyone_still_sees(gm, hero):
    assert latest_public(gm.campaign_id) is None
    pks = [clue(gm, text) for text in ("Stays.", "Hidden again.", "Undone.", "Private.")]
    entries = [do(gm, "reveal", id=pk, to=[hero] if pk == pks[-1] else "all") for pk in pks]
    do(gm, "undo", entry=entries[2].id)
    assert latest_public(gm.campaign_id).card.words == "Hidden again."
    do(gm, "reveal", id=pks[1], to=[hero])
    assert latest_public(gm.campaign_id).card.words == "Stays."


def test_a_whisper_is_for_its_sender_its_hearers_and_the_gm(gm, owner, teammate, third, spectator, hero, ally, wren):
    do(teammate, "lend_sheet", subject=ally, seat=third.id)
    cursor, seats = do(owner, "whisper", text="Evening.", to="all").id, (gm, owner, teammate, third, spectator)
    whisper = do(owner, "whisper", text="Follow me.", to=[ally])
    do(owner, "whisper", text="I pocket it.", to="gm")
    assert [told(seat)[1:] for seat in seats] == [*[["Follow me.", "I pocket it."]] * 2, ["Follow me."], [], []]
    assert [cards(seat) for seat in seats] == [[], [], ["Follow me."], [], []]
    assert [len(log.unread(now(seat), cursor)) for seat in (owner, teammate, third)] == [0, 1, 0]
    assert ["Follow me." in log.stream(now(seat), cursor).text for seat in seats] == [True] * 3 + [False] * 2
    assert not event_for(whisper).reaches(third.id, False)
    do(owner, "undo", entry=whisper.id)
    assert cards(teammate) == []
    with pytest.raises(Refusal, match="Spectators"):
        do(spectator, "whisper", text="Hello.", to="all")


def test_the_whisper_drawers_chips_reach_just_those_ticked(gm, owner_client, teammate, hero, ally):
    def send(*ticked):
        return post(owner_client, gm.campaign, "whisper", text=f"To {len(ticked)}.", to=["", "", *ticked]).status_code

    assert [send(), send("gm"), send("gm", ally)] == [422, 200, 200]
    assert (told(gm), told(teammate)) == (["To 1.", "To 2."], ["To 2."])


@pytest.mark.parametrize("to_all", [False, True])
def test_words_that_are_undone_leave_everyone_elses_log(gm, owner, teammate, browser_of, hero, ally, to_all):
    said, phone = do(owner, "whisper", text="I am the killer.", to="all" if to_all else [ally]), browser_of(teammate)
    catch_up = open_page(phone, teammate, f"{gm.campaign.url}log")
    undoing = do(owner, "undo", entry=said.id)
    assert 'id="log"' in (html := catch_up()) and "killer" not in html + event_for(undoing).data
    assert "killer" not in log.stream(now(teammate), "start").text
    assert [told(seat) for seat in (gm, owner, teammate)] == [["I am the killer."]] * 2 + [[]]


def test_a_reply_goes_to_a_player_who_has_two_characters(gm, owner, teammate, browser_of, hero, ally):
    make(owner, name="Second Self")
    do(owner, "whisper", text="Follow me.", to=[ally])
    assert f"whisper?to={hero}" in browser_of(teammate).get(f"{gm.campaign.url}log").text


def test_a_card_with_only_a_name_offers_to_open_its_thing(gm, owner_client, hero):
    do(gm, "reveal", id=clue(gm, "Mud."), to="all")
    case = do(gm, "open_case", title="The Gold Box").data["thing"]
    do(gm, "reveal", id=case, to="all")
    page = owner_client.get(f"/ch/{hero}/").text
    assert page.count("Open it</a>") == 1 and f'/cases/{case}">Open it</a>' in page
