import json

import pytest

from campaigns.changes import log
from campaigns.changes.perform import perform
from campaigns.homebrew import rules_of
from campaigns.models import Entry, Portrait, Subject, Thread
from characters.models import SheetNote
from characters.queries import member
from exchange.archive.actions import Arrival, ImportCharacter
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import add
from tests.exchange.archive.tables import LUCK, brew, brew_luck, bring, export, sent
from tests.support import cast
from tests.support.cast import act, make

# Each test plays a campaign first.
pytestmark = pytest.mark.extended


def luck_of(seat, character):
    return next(move for move in member(seat, character).sheet.all_moves if move.name == "Press Your Luck")


def hold(seat, character):
    return [counter.value for counter in member(seat, character).sheet.counters if counter.name == "Luck"]


def test_a_homebrew_move_rolls_after_moving(either):
    game = either.gm.campaign.game
    player = cast.owner(cast.gm(game, "Elsewhere").campaign)
    hero, skipped = bring(player, export(either.owner, either.hero))
    moved, was = member(player, hero), member(either.owner, either.hero)
    assert (moved.subject.seat_id, moved.state, skipped) == (player.id, was.state, [])
    assert hero != either.hero and rules_of(player.campaign).tables.get("homebrew/omens") is None
    before = hold(player, hero)[0]
    act(player, hero, "roll", move=LUCK, faces=[6, 6] if game == "umf" else [10, 10], bonus=9)
    assert hold(player, hero) == [min(before + 3, 9)]
    assert SheetNote.objects.get(character=hero, private=True).text == "DIARY"
    assert Portrait.objects.filter(subject=hero).exists()


def test_a_different_rule_of_the_same_id_is_left_alone(table, gm, owner):
    brew_luck(gm, hold=1)
    local = make(gm, LUCK, name="Local")
    file = export(table.owner, table.hero)
    hero, _ = bring(owner, file)
    gm.campaign = owner.campaign
    assert luck_of(owner, hero).id != LUCK == luck_of(gm, local).id
    assert luck_of(owner, hero).text == luck_of(table.owner, table.hero).text
    for seat, character in ((owner, hero), (gm, local)):
        act(seat, character, "roll", move=luck_of(seat, character).id, faces=[6, 6])
    assert (hold(owner, hero), hold(gm, local)) == ([6], [1])
    assert [line.text for _, line in member(owner, hero).sheet.lines(luck_of(owner, hero).lists[0].id)] == ["Sam, $40"]
    assert luck_of(owner, hero).lists[0].id != "debts"
    count = len(rules_of(owner.campaign).moves)
    again, _ = bring(owner, file)
    assert luck_of(owner, again) == luck_of(owner, hero) and len(rules_of(owner.campaign).moves) == count


def test_a_file_changes_no_rule_for_the_rest_of_the_table(table, owner):
    file = json.loads(export(table.owner, table.hero))
    official = rules_of(owner.campaign)
    strays = [{"id": "umf/ghost/possession", "name": "Changed"}, {"id": "umf/basic/win", "name": "Win"}]
    strays.append({"id": "homebrew/gambler/haunt", "name": "Haunt", "pools": [{"id": "poltergeist", "name": "Mine"}]})
    file["homebrew"]["moves"] += strays
    file["homebrew"]["wordings"] = [{"id": "umf/ghost/possession", "words": [{"at": "name", "text": "Changed"}]}]
    file["characters"][0]["sheet"]["moves"] |= {move["id"]: {} for move in strays}
    _, skipped = bring(owner, file)
    now = rules_of(owner.campaign)
    assert "official rules can only be reworded" in skipped[1] and "“poltergeist” is taken" in skipped[0]
    assert skipped[2:] == ["Homebrew that isn't this character's own to bring: 2 in all."]
    assert now.common == official.common and now.pools["poltergeist"] == official.pools["poltergeist"]
    assert now.moves["umf/ghost/possession"].name == "Possession"


def test_a_homebrew_playbook_comes_with_what_it_names(gm, stranger):
    playbook = {"id": "gambler", "name": "Gambler", "signature": LUCK, "base_hp": 7}
    for seat, hp in ((gm, 7), (stranger, 1)):
        brew_luck(seat)
        brew(seat, playbooks=[{**playbook, "base_hp": hp}], moves=[{"id": "homebrew/gambler/fold", "name": "Fold"}])
    hero = make(gm, playbook="gambler")
    file = export(gm, hero)
    assert [move["id"] for move in json.loads(file)["homebrew"]["moves"]] == [LUCK]
    moved, _ = bring(stranger, file)
    assert member(stranger, moved).sheet.max_hp == member(gm, hero).sheet.max_hp
    assert luck_of(stranger, moved) and rules_of(stranger.campaign).playbooks["gambler"].base_hp == 1


@pytest.mark.parametrize("revealed", [True, False])
def test_ties_meet_only_people_whom_the_table_knows(table, gm, owner, revealed):
    anna = add(gm, "anna forth", revealed=revealed)
    hero, _ = bring(owner, export(table.owner, table.hero))
    ties = {tie.text: tie.about for tie in Thread.objects.visible_to(owner).filter(owner=hero, kind="entanglement")}
    assert (ties["She knows what I did."] == anna) is revealed
    assert ties["We go way back."].kind == "npc"
    assert Subject.objects.get(pk=anna.id).revealed is revealed


def test_its_log_goes_before_the_tables_own(table, gm, owner):
    add(gm, "Otto", revealed=True)
    hero, _ = bring(owner, export(table.owner, table.hero))
    listed = log.listed(owner, size=100).entries
    assert listed[0].text == listed[-1].text == "Hero North joined the party"
    assert sum(entry.kind == "roll" for entry in listed) == 1
    assert Entry.objects.filter(subject=hero, kind="roll", audience="gm").count() == 1
    assert len(log.since(owner, "start", 100)) <= 2


def test_another_games_character_is_refused(table):
    with pytest.raises(Refusal, match="is for Urban/Modern/Fantasy, and this table plays KULT"):
        bring(cast.gm("kult", "Elsewhere"), export(table.owner, table.hero))


def test_homebrew_written_while_the_file_is_read_is_not_replaced(table, owner):
    file = sent(export(table.owner, table.hero))
    arrival = Arrival(owner, file)
    first, _ = bring(owner, file)
    count = len(rules_of(owner.campaign).moves)
    second = perform(owner, ImportCharacter(arrival=arrival)).subject_id
    assert luck_of(owner, second) == luck_of(owner, first) and len(rules_of(owner.campaign).moves) == count
