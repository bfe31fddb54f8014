import json

import pytest

from campaigns.changes import log
from campaigns.clues.queries import clues_for
from campaigns.models import Campaign, Relation, Subject, Thread
from campaigns.recaps.queries import public_recap, recap_for
from campaigns.seats.claim_actions import ask_for
from campaigns.web.address import url
from rules.common.refusal import Refusal
from table.search.queries import find
from tests.campaigns.people.verbs import add
from tests.campaigns.pictures.verbs import give_picture
from tests.campaigns.reveals.verbs import cards, clue, heard, known_to, now, secret, sees, told
from tests.exchange.archive.tables import bring, export, restore
from tests.support import cast
from tests.support.cast import HTMX, do, post
from tests.support.factories import SceneFactory


def tie(gm, source, target):
    do(gm, "add_relation", source=source, text="owes", target=target)
    return Relation.objects.get(source=source, target=target).id


KINDS = {
    "place": lambda gm: add(gm, "The Pier", kind="place").id,
    "secret": lambda gm: secret(gm, add(gm, "Anna", revealed=True).id),
    "tie": lambda gm: tie(gm, add(gm, "Anna", revealed=True).id, add(gm, "Bo", revealed=True).id),
    "note": lambda gm: do(gm, "add_note", title="The ledger").data["note"],
    "clue": clue,
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_goes_from_the_gm_to_one_to_all_and_back(gm, owner, teammate, spectator, hero, ally, kind):
    pk, seats = KINDS[kind](gm), (owner, teammate, spectator)
    do(owner, "lend_sheet", subject=hero, seat=teammate.id)
    quiet = heard(teammate), heard(spectator)
    assert known_to(gm, pk) == "gm"
    shown = do(gm, "reveal", id=pk, to=[hero])
    assert [sees(seat, pk) for seat in seats] == [True, False, False]
    assert [len(cards(seat)) for seat in seats] == [1, 0, 0]
    assert (heard(teammate), heard(spectator)) == quiet
    with pytest.raises(Refusal) as refused:
        do(teammate, "tell_others", id=pk)
    assert refused.value.status == 404

    passed = do(owner, "tell_others", id=pk)
    assert known_to(gm, pk) == "all" and all(sees(seat, pk) for seat in seats)
    assert [len(cards(seat)) for seat in seats] == [0, 1, 0]
    assert told(spectator)[-1].startswith("Told by Hero North")
    do(owner, "undo", entry=passed.id)
    assert known_to(gm, pk) == [hero] and cards(teammate) == [] and "Told" not in str(told(teammate))
    do(gm, "undo", entry=shown.id)
    assert not any(sees(seat, pk) for seat in seats)


def test_one_who_knows_cannot_tell_that_another_was_told(gm, owner, teammate, hero, ally, owner_client):
    pk, page = clue(gm), f"{gm.campaign.url}clues"
    do(gm, "reveal", id=pk, to=[hero])
    before = heard(owner)
    second = do(gm, "reveal", id=pk, to=[hero, ally])
    assert sees(teammate, pk) and "Only you<" in owner_client.get(page).text
    do(gm, "undo", entry=second.id)
    assert heard(owner) == before and not sees(teammate, pk)


def test_telling_someone_who_knew_looks_like_telling_someone_who_did_not(gm, owner, teammate, third, hero, ally, wren):
    pk = clue(gm)
    do(gm, "reveal", id=pk, to=[hero, ally])
    do(teammate, "close_card", entry=do(gm, "whisper", text="Hush.", to=[ally]).id, earlier=True)
    before = heard(third)
    knew = do(owner, "tell_others", id=pk, to=[ally])
    assert heard(third) == before
    did_not = do(owner, "tell_others", id=pk, to=[wren])
    assert (knew.text, knew.quiet) == (did_not.text, did_not.quiet)
    assert (cards(teammate), cards(third)) == ([], ["Frost in the case."])
    do(owner, "undo", entry=knew.id)
    assert known_to(gm, pk) == sorted([hero, ally, wren])


def test_a_fact_waits_for_both_of_its_ends(gm, owner, teammate, hero, ally):
    anna, bo = add(gm, "Anna").id, add(gm, "Bo").id
    debt, before = tie(gm, anna, bo), heard(teammate)
    do(gm, "reveal", id=debt, to="all")
    do(gm, "reveal", id=anna, to=[hero])
    assert not sees(owner, debt) and heard(teammate) == before
    do(gm, "reveal", id=bo, to="all")
    assert told(owner) == ["Revealed: Anna", "Revealed: Bo", "Revealed: Anna owes Bo"]
    assert told(teammate) == ["Revealed: Bo"]
    before = heard(teammate)
    do(owner, "tell_others", id=debt, to=[ally])
    assert not sees(teammate, debt) and heard(teammate) == before
    do(owner, "tell_others", id=debt, to=[ally], with_ends=True)
    assert sees(teammate, debt) and known_to(gm, anna) == sorted([hero, ally])


def test_the_released_switches_mean_everyone_and_not_everyone(gm, owner, hero):
    anna = add(gm, "Anna").id
    hidden, debt = secret(gm, anna), tie(gm, anna, hero)
    for pk in (anna, hidden, debt):
        do(gm, "reveal", id=pk, to=[hero])

    def switch(public):
        do(gm, "edit_person", subject=anna, revealed=public)
        do(gm, "edit_secret", secret=hidden, revealed=public)
        do(gm, "edit_relation", relation=debt, secret=not public)
        return [known_to(gm, pk) for pk in (anna, hidden, debt)]

    assert [switch(False), switch(True), switch(False)] == [[[hero]] * 3, ["all"] * 3, ["gm"] * 3]


def test_those_who_know_hear_of_every_change_and_of_nothing_behind_the_screen(gm, owner, teammate, hero, ally):
    anna = add(gm, "Anna").id
    do(gm, "reveal", id=anna, to=[hero])
    others = heard(teammate)

    def is_heard(kind, **fields):
        before, entry = heard(owner), do(gm, kind, **fields)
        done, _ = heard(owner), do(gm, "undo", entry=entry.id)
        return done > before, heard(owner) > done

    assert is_heard("edit_person", subject=anna, notes="A ghost.") == (False, False)
    assert is_heard("add_secret", subject=anna, text="A ghost.") == (False, False)
    assert is_heard("add_thread", about=anna, text="Who is she?", secret=True) == (False, False)
    assert is_heard("add_thread", about=anna, text="Who is she?") == (True, True)
    assert is_heard("edit_person", subject=anna, name="Annie") == (True, True)
    assert is_heard("reveal", id=anna, to="gm") == (True, True)
    assert is_heard("delete_person", subject=anna) == (True, True)
    assert heard(teammate) == others and sees(owner, anna)


def test_knowledge_follows_a_claim(gm, owner, spare):
    pk = clue(gm)
    do(gm, "reveal", id=pk, to=[spare])
    do(gm, "whisper", text="You saw it first.", to=[spare])
    claim = ask_for(gm.campaign, spare, "Nell", "0" * 64, "A phone")
    do(gm, "answer_claim", claim=claim.id, approve=True)
    nell = Subject.objects.get(pk=spare).seat
    assert cards(nell) == ["Frost in the case.", "You saw it first."]
    assert sees(nell, pk) and not sees(owner, pk)


def test_a_deleted_character_leaves_the_audience_and_returns_to_it(gm, owner, hero, ally):
    pk = clue(gm)
    do(gm, "reveal", id=pk, to=[hero])
    gone = do(owner, "delete_character", character=hero)
    assert known_to(gm, pk) == "gm" and not sees(owner, pk)
    do(gm, "reveal", id=pk, to=[ally])
    do(owner, "undo", entry=gone.id)
    assert known_to(gm, pk) == sorted([hero, ally])


def test_a_merge_joins_the_audiences_and_gives_no_secret_away(gm, owner, teammate, third, hero, ally, wren):
    grey, crane = add(gm, "Mister Grey").id, add(gm, "Silas Crane").id
    greys, cranes = secret(gm, grey, "He limps."), secret(gm, crane, "He drowned.")
    for pk, to in ((greys, "all"), (cranes, "all"), (grey, "all"), (grey, [hero]), (crane, [ally])):
        do(gm, "reveal", id=pk, to=to)
    do(teammate, "add_thread", text="Why the wet coat?", about=crane)
    merged = do(gm, "merge_people", subject=grey, into=crane)
    assert known_to(gm, crane) == sorted([hero, ally]) and told(third) == []
    assert (known_to(gm, greys), known_to(gm, cranes)) == ([hero], [ally])
    assert not Thread.objects.visible_to(owner).exists() and Thread.objects.visible_to(teammate).exists()
    do(gm, "undo", entry=merged.id)
    assert [known_to(gm, pk) for pk in (grey, crane, greys)] == [[hero], [ally], "all"]


def test_a_player_keeps_their_thread_about_someone_who_is_hidden_again(gm, owner, teammate, hero, ally):
    anna = add(gm, "Anna").id
    do(gm, "reveal", id=anna, to=[hero])
    do(owner, "entangle", character=hero, name="anna", text="She saved me.")
    do(gm, "reveal", id=anna, to="gm")
    do(gm, "edit_person", subject=anna, name="The Drowned Queen")
    assert Thread.objects.visible_to(owner).get().about_name(now(owner)) == "Anna"
    assert not Thread.objects.visible_to(teammate).exists()


def test_recaps_and_search_are_each_readers_own(gm, owner, teammate, hero, ally):
    do(gm, "reveal", id=clue(gm), to=[hero])
    lines = recap_for(now(owner), 0).sections["Came to light"]
    assert [(line.text, line.secret) for line in lines] == [("Revealed: Frost in the case.", True)]
    assert "Came to light" not in recap_for(now(teammate), 0).sections and "Frost" not in public_recap(
        gm.campaign_id, 0
    )
    found = [[hit.title for hit in find(now(seat), "frost") if hit.kind == "clue"] for seat in (owner, teammate)]
    assert found == [["Frost in the case."], []]


def test_knowledge_follows_both_kinds_of_export(gm, owner, teammate, hero, ally, stranger):
    do(gm, "reveal", id=clue(gm), to=[hero, ally])
    do(gm, "reveal", id=add(gm, "Anna").id, to=[hero])
    do(gm, "reveal", id=secret(gm, hero, "He was adopted."), to=[ally])
    assert [one["known_to"] for one in json.loads(export(now(owner)))["clues"]] == [[hero]]
    copy, _ = restore(export(now(gm)))
    anna = Subject.objects.get(campaign=copy.campaign, name="Anna")
    assert [copy.party[pk].name for pk in anna.known_to] == ["Hero North"]

    assert b"adopted" not in export(now(gm), hero) and b"Frost" not in export(now(teammate), hero)
    player, other = cast.owner(stranger.campaign), cast.teammate(stranger.campaign)
    bring(player, export(now(gm), hero))
    found = [
        [hit.title for hit in find(now(seat), word) if hit.kind in ("clue", "npc")]
        for seat in (player, other)
        for word in ("frost", "anna")
    ]
    assert found == [["Frost in the case."], ["Anna"], [], []]


def test_the_drawer_sends_only_the_chips_that_were_changed(gm, owner, gm_client, hero, ally, wren):
    pk = clue(gm)
    assert post(gm_client, gm.campaign, "choose_readers", id=pk).status_code == 422
    post(gm_client, gm.campaign, "choose_readers", id=pk, to=[hero])
    do(owner, "tell_others", id=pk, to=[ally])
    post(gm_client, gm.campaign, "choose_readers", id=pk, ticked=[hero], to=[wren])
    assert known_to(gm, pk) == sorted([ally, wren])
    do(gm, "reveal", id=pk, to="all")
    post(gm_client, gm.campaign, "choose_readers", id=pk, ticked=[ally, wren], to=[ally, wren, hero])
    assert known_to(gm, pk) == "all"


def test_no_chip_ticked_tells_nobody(gm, owner_client, hero):
    pk = clue(gm)
    do(gm, "reveal", id=pk, to=[hero])
    assert post(owner_client, gm.campaign, "tell_others", id=pk, to="").status_code == 422
    assert known_to(gm, pk) == [hero]


def test_only_this_tables_characters_can_be_told(gm, hero, stranger):
    for to in (add(gm, "Anna").id, cast.make(stranger), "nobody"):
        with pytest.raises(Refusal, match="isn't a character at this table"):
            do(gm, "reveal", id=clue(gm), to=[hero, to])
    with pytest.raises(Refusal, match="whom everyone knows"):
        do(gm, "reveal", id=hero, to="gm")


def test_the_gm_reads_as_any_one_character(gm, owner, gm_client, hero, spare):
    second, url = cast.make(owner, name="Second Self"), gm.campaign.url
    for pk, text in ((hero, "HERO"), (second, "SECOND"), (spare, "SPARE")):
        do(gm, "reveal", id=clue(gm, f"{text}CLUE"), to=[pk])
    do(gm, "write_sheet_note", character=spare, text="SPAREDIARY", private=True)

    def read_as(pk):
        gm_client.get(f"{url}view-as/stop")
        gm_client.post(f"{url}view-as", {"seat": pk}, headers=HTMX)
        text = "".join(gm_client.get(page).text for page in (f"{url}clues", f"{url}log", f"/ch/{spare}/"))
        return [word for word in ("HEROCLUE", "SECONDCLUE", "SPARECLUE", "SPAREDIARY") if word in text]

    assert read_as(hero) == ["HEROCLUE"]
    assert read_as(owner.id) == ["HEROCLUE", "SECONDCLUE"]
    assert read_as(spare) == ["SPARECLUE", "SPAREDIARY"]
    assert post(gm_client, gm.campaign, "whisper", text="Boo.", to="all").status_code == 403


def test_a_clue_says_where_it_was_found_only_to_those_who_know_the_place(gm, owner, teammate, hero, ally):
    pier, pk = add(gm, "Pier Nine", kind="place"), clue(gm)
    Campaign.objects.filter(pk=gm.campaign_id).update(scene=SceneFactory(campaign=gm.campaign, place=pier))
    do(gm, "reveal", id=pier.id, to=[hero])
    do(gm, "reveal", id=pk, to=[hero, ally])
    assert [clues_for(now(seat))[0].place for seat in (owner, teammate)] == [pier, None]


def test_a_player_is_told_when_the_gm_shows_their_note(gm, owner, owner_client, hero, ally):
    pk = do(owner, "add_note", title="My doubts").data["note"]
    before = heard(owner)
    do(gm, "reveal", id=pk, to=[ally])
    page = owner_client.get(f"{gm.campaign.url}journal/notes/{pk}")
    assert heard(owner) > before and "the GM and others" in page.text


def test_a_merge_shows_no_hidden_places_picture_to_those_who_know_the_other(gm, hero):
    lair, pier = add(gm, "The Lair", kind="place"), add(gm, "The Pier", kind="place")
    give_picture(gm, lair)
    do(gm, "reveal", id=pier.id, to=[hero])
    do(gm, "merge_people", subject=lair.id, into=pier.id)
    assert Subject.objects.get(pk=pier.id).picture_id is None


def test_an_attacker_is_named_only_to_those_who_know_them(gm, owner, teammate, hero, ally):
    def newest(seat):
        return [one.text if one.kind == "recognised" else one.detail[:20] for one in log.listed(now(seat)).entries[:2]]

    anna = add(gm, "Anna").id
    do(gm, "reveal", id=anna, to=[hero])
    before = heard(teammate)
    do(gm, "attack", subject=anna, character=ally, amount=2)
    do(gm, "edit_person", subject=anna, name="The nurse")
    assert newest(owner) == ["That was The nurse.", "Something hit for 2."]
    assert newest(teammate)[0] == "Something hit for 2." and heard(teammate) == before + 1
    do(gm, "reveal", id=anna, to="gm")
    assert newest(owner) == newest(teammate)


def test_the_drawer_still_saves_when_a_restored_clue_lists_a_deleted_character(gm, gm_client, hero, ally, stranger):
    pk = clue(gm)
    do(gm, "reveal", id=pk, to=[hero])
    gone = do(gm, "delete_clue", clue=pk)
    do(gm, "delete_character", character=hero)
    do(gm, "undo", entry=gone.id)
    assert hero not in gm_client.get(url("who_knows", gm.campaign_id, pk)).text
    assert post(gm_client, gm.campaign, "choose_readers", id=pk, ticked=[cast.make(stranger)]).status_code == 422


def test_where_a_clue_was_found_is_in_the_gms_export_alone(gm, owner, hero):
    do(gm, "add_scene", place_name="The morgue", reveals_place=False, stage=True)
    do(gm, "reveal", id=clue(gm), to="all")
    copy, _ = restore(export(now(gm)))
    assert [one.place.name for one in clues_for(now(copy))] == ["The morgue"]
    assert Subject.objects.get(campaign=gm.campaign, kind="place").id.encode() not in export(now(owner))
