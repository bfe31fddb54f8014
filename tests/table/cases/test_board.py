"""Where cards lie, who sees which lines, and the city's board."""

import pytest

from campaigns.changes import log
from campaigns.models import Case, Relation, Spot, Subject
from campaigns.recaps.absence import missed
from exchange.archive.actions import import_campaign
from exchange.archive.format import CampaignFile
from exchange.archive.parsing.parse import read
from rules.common.refusal import Refusal
from table.board.layout import CARD_HEIGHT, CARD_WIDTH
from table.board.queries import MAX_CARDS, city_board
from tests.campaigns.people.verbs import add
from tests.exchange.archive.tables import export
from tests.support import cast
from tests.support.cast import act, do
from tests.support.factories import RelationFactory, SubjectFactory, ThreadFactory
from tests.table.cases.verbs import board, card, clue, fresh, lines, places, shared_case


def overlapping(points):
    points = list(points)
    pairs = ((one, other) for at, one in enumerate(points) for other in points[:at])
    return [(a, b) for a, b in pairs if abs(a[0] - b[0]) < CARD_WIDTH and abs(a[1] - b[1]) < CARD_HEIGHT]


def test_cards_stay_put_and_new_ones_find_free_space(gm, owner, teammate, case):
    first, _, _ = (clue(gm, text, to="all") for text in "ABC")
    listed = len(log.listed(fresh(gm)).entries)
    before = places(teammate, case)
    do(owner, "move_card", case=case.id, card=card(owner, case, "B"), x=450, y=120)
    assert places(teammate, case) == places(gm, case) == {**before, "B": (450, 120)}
    assert len(log.listed(fresh(gm)).entries) == listed
    deletion = do(gm, "delete_clue", clue=first)
    for text in "DEFGH":
        clue(gm, text, to="all")
    assert len(places(owner, case)) == 7
    do(gm, "undo", entry=deletion.id)
    after = places(owner, case)
    assert [after[text] for text in "ABC"] == [before["A"], (450, 120), before["C"]]
    assert [pair for pair in overlapping(after.values()) if not set(pair) <= {after[text] for text in "ABC"}] == []


def test_a_card_that_nobody_has_moved_stays_when_an_older_one_comes_out(gm, owner, hero, case):
    older = clue(gm, "Older", case=case)
    clue(gm, "Newer", to="all")
    for text in ("Told first", "Told second"):
        clue(gm, text, to=[hero])
    before = places(owner, case)
    do(gm, "reveal", id=older, to=[hero])
    assert before.items() < places(owner, case).items()
    do(gm, "reveal", id=older, to="all")
    assert before.items() < places(owner, case).items() and overlapping(places(owner, case).values()) == []


def test_hidden_cards_leave_no_mark_on_where_others_lie(gm, owner, teammate, hero, ally):
    def played(with_secrets):
        case = shared_case(gm)
        for text in "ABCD":
            if with_secrets:
                clue(gm, f"Prepared {text}", case=case)
                clue(gm, f"Told {text}", to=[hero])
                do(gm, "move_card", case=case.id, card=card(gm, case, f"Prepared {text}"), x=300, y=0)
                do(owner, "move_card", case=case.id, card=card(owner, case, f"Told {text}"), x=0, y=240)
            clue(gm, text, to="all")
            assert places(gm, case) and places(owner, case)
        do(gm, "edit_case", case=case.id, closed=True)
        return places(teammate, case)

    assert played(with_secrets=True) == played(with_secrets=False)


def test_a_line_shows_to_whoever_sees_both_cards(gm, owner, teammate, hero, case):
    clue(gm, "Public", to="all")
    told = clue(gm, "Private", to=[hero])
    ends = {"source": card(owner, case, "Private"), "target": card(owner, case, "Public")}
    theory = do(owner, "connect_cards", **ends, text="Linked?").data["connection"]
    assert do(owner, "connect_cards", **ends, text="Linked?").data["connection"] == theory
    fact = do(gm, "connect_cards", **ends, text="points to").data["connection"]
    assert (lines(owner, case), lines(teammate, case)) == (["Linked?"], [])
    do(gm, "edit_connection", connection=fact, secret=False)
    do(owner, "tell_others", id=told)
    assert lines(teammate, case) == ["Linked?", "points to"]
    with pytest.raises(Refusal, match="Only whoever wrote"):
        do(teammate, "delete_connection", connection=theory)
    do(teammate, "pin_to_case", case=case.id, id=told, pinned=False)
    assert lines(owner, case) == []
    do(owner, "pin_to_case", case=case.id, id=told)
    assert lines(owner, case) == ["Linked?", "points to"]


def test_a_merge_keeps_the_strings_and_brings_no_hidden_card_out(gm, owner, case):
    ann, anna, otto = (add(gm, name, revealed=True) for name in ("Ann", "Anna", "Otto"))
    killer = add(gm, "The killer")
    clue(gm, "Mud", to="all")
    for one in (ann, anna, killer):
        do(gm, "pin_to_case", case=case.id, id=one.id)
    do(gm, "pin_to_case", case=case.id, id=otto.id, pinned=False)
    mud = card(gm, case, "Mud")
    do(owner, "connect_cards", source=card(owner, case, "Ann"), target=mud, text="Hers?")
    do(gm, "connect_cards", source=card(gm, case, "The killer"), target=mud, text="left", secret=False)
    do(gm, "merge_people", subject=ann.id, into=anna.id)
    do(gm, "merge_people", subject=killer.id, into=otto.id)
    assert (sorted(places(owner, case)), lines(owner, case)) == (["Anna", "Mud"], ["Hers?"])


def test_a_board_comes_through_an_export_as_it_lay(gm, owner, case):
    for text in "AB":
        clue(gm, text, to="all")
    do(owner, "move_card", case=case.id, card=card(owner, case, "A"), x=-77, y=901)
    do(owner, "connect_cards", source=card(owner, case, "A"), target=card(owner, case, "B"), text="Linked?")
    file, skipped = read(CampaignFile, export(fresh(gm)))
    new_gm = import_campaign(file)
    copy = Case.objects.get(campaign=new_gm.campaign)
    assert (places(new_gm, copy), lines(new_gm, copy), skipped) == (places(gm, case), ["Linked?"], [])


def test_kults_board_carries_relations_and_keeps_dark_secrets_dark(db):
    gm = cast.gm("kult")
    owner, teammate = cast.owner(gm.campaign), cast.teammate(gm.campaign)
    hero, case, sam = cast.make(owner, archetype="detective"), shared_case(gm), add(gm, "Sam", revealed=True)
    act(owner, hero, "relation", name="sam", strength=2)
    act(owner, hero, "dark_secret", name="Guilty of Crime")
    for pk in (hero, sam.id):
        do(owner, "pin_to_case", case=case.id, id=pk)
    drawn = {seat: [(one.text, one.target.title) for one in board(seat, case).lines] for seat in (owner, teammate)}
    assert drawn == {owner: [("Relation 2", "Sam"), ("hides", "Guilty of Crime")], teammate: [("Relation 2", "Sam")]}


def test_the_citys_board_joins_ties_and_entanglements_and_players_get_their_part(gm, owner, hero):
    anna, otto = add(gm, "Anna", revealed=True), add(gm, "Otto")
    ThreadFactory(campaign=gm.campaign, text="I owe her", kind="entanglement", owner_id=hero, about=anna)
    do(gm, "add_relation", source=otto.id, text="guards", target=anna.id, secret=False)
    whole, theirs = city_board(gm), city_board(owner, otto.id)
    assert [(line.text, line.readers.everyone) for line in whole.lines] == [("guards", False), ("I owe her", True)]
    assert ([one.title for one in theirs.cards], theirs.centre, theirs.total) == (["Hero North", "Anna"], None, 2)


def test_a_large_city_is_drawn_a_neighbourhood_at_a_time(gm):
    people = Subject.objects.bulk_create(SubjectFactory.build_batch(600, campaign=gm.campaign))
    Relation.objects.bulk_create(
        RelationFactory.build(campaign=gm.campaign, source=people[number // 8], target=people[number])
        for number in range(1, 600)
    )
    whole = city_board(gm)
    assert len(whole.cards) == MAX_CARDS and overlapping((one.x, one.y) for one in whole.cards) == []
    near = {one.thing for one in city_board(gm, people[599].id).cards}
    assert near == {people[1], people[9], *people[72:80], *people[592:]}
    do(gm, "move_card", centre=people[599].id, card=people[74].id, x=5, y=7)
    moved = city_board(gm, people[599].id).by_id[people[74].id]
    assert (moved.x, moved.y) == (5, 7) and Spot.objects.count() == len(near)


def test_the_citys_board_keeps_the_arrangement_that_it_was_first_seen_in(gm, gm_client):
    anna, _, otto = (add(gm, name) for name in ("Anna", "Bea", "Otto"))
    address, first = f"{gm.campaign.url}board", {one.title: (one.x, one.y) for one in city_board(gm).cards}
    assert 'id="keep-cards"' in gm_client.get(address).text
    do(gm, "move_card", card=otto.id)
    do(gm, "add_relation", source=anna.id, text="guards", target=otto.id)
    assert {one.title: (one.x, one.y) for one in city_board(gm).cards} == first
    assert 'id="keep-cards"' not in gm_client.get(address).text


@pytest.mark.parametrize("opener", ["gm", "player"])
def test_what_was_found_before_any_case_lands_on_the_first(gm, owner, teammate, hero, opener):
    clue(gm, "Mud", to="all"), clue(gm, "Ash", to=[hero]), clue(gm, "Unfound")
    if opener == "gm":
        first = shared_case(gm)
    else:
        first = Case.objects.get(pk=do(owner, "open_case", title="Who?").data["thing"])
    assert [sorted(places(seat, first)) for seat in (gm, owner, teammate)] == [["Ash", "Mud"], ["Ash", "Mud"], ["Mud"]]
    assert places(gm, shared_case(gm, "The next")) == {}


def test_a_look_at_the_citys_board_is_no_part_in_a_session(gm, owner, hero):
    do(gm, "start_session")
    add(gm, "Anna", revealed=True)
    do(owner, "move_card", card=hero)
    do(gm, "end_session", answers=[False] * 3)
    assert Spot.objects.filter(layer=owner.id).count() == 2 and len(missed(fresh(owner))) == 1
