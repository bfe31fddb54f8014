"""A foe's attack: cover, allies, numbers, armor, and what the log gives away."""

import pytest

from campaigns.models import Entry
from rules.common.refusal import Refusal
from tests.support import cast
from tests.support.cast import act, do, make, post, sheet_of
from tests.table.fights.verbs import ORDERLY, add_foes, newest_detail


@pytest.fixture
def otto(gm):
    return do(gm, "add_person", name="Otto", damage="8", in_scene=True).subject_id


@pytest.mark.parametrize(("cover", "halved", "lost"), [(0, False, 8), (1, False, 7), (0, True, 4), (2, True, 3)])
def test_an_attack_meets_cover_and_a_defender(gm_client, campaign, owner, teammate, otto, cover, halved, lost):
    hero, guard = make(owner), make(teammate, name="Wren")
    if halved:
        act(teammate, guard, "hold", id="defend", amount=1)
        act(teammate, guard, "use", step="pool:defend:1", answers={"pool:defend:1~who": hero})
    post(gm_client, campaign, "attack", subject=otto, character=hero, cover=cover)
    assert sheet_of(owner, hero).hp == 17 - lost


def test_the_log_sets_the_name_of_what_is_lent_apart(gm, owner, otto):
    hero = make(owner)
    act(owner, hero, "hold", id="defend", amount=1)
    assert "Holds 1 “Next hit halved”." in act(owner, hero, "use", step="pool:defend:1").detail
    assert "Spent 1 “Next hit halved”." in do(gm, "attack", subject=otto, character=hero).detail


def test_several_attackers_deal_one_blow_with_the_strongests_tags(gm, gm_client, campaign, owner):
    hero, group = make(owner), add_foes(gm)
    hound = add_foes(gm, "umf/threats/hellhound", 1, hidden=True)
    fields = {"attackers": 3, f"joined_by.{hound}": 1, "amount": 6, "cover": 2}
    post(gm_client, campaign, "attack", subject=group, character=hero, **fields)
    assert sheet_of(owner, hero).hp == 17 - 9
    assert newest_detail(owner).startswith("Deckhands hit for 9.")
    assert Entry.objects.latest("seq").text == "Deckhands ×3 and Hellhound: 6, +3 for their numbers."
    assert not Entry.objects.visible_to(owner).filter(text__contains="Hellhound").exists()


@pytest.mark.parametrize(
    ("written", "asked", "lost"),
    [
        ({"piercing": 1}, {}, 7),
        ({"piercing": 1}, {"piercing": 0}, 6),
        ({}, {"ignores_armor": True}, 8),
        ({"tags": "messy, Ignores Armour"}, {}, 8),
        ({"tags": "ignores armor"}, {"ignores_armor": False}, 6),
    ],
)
def test_piercing_and_ignoring_armor_as_written_or_as_asked(gm, owner, otto, written, asked, lost):
    hero = make(owner)
    do(gm, "edit_person", subject=otto, **written)
    do(gm, "attack", subject=otto, character=hero, cover=2, **asked)
    assert sheet_of(owner, hero).hp == 17 - lost


def test_the_fallen_do_not_join_in(gm, owner):
    hero, group = make(owner), add_foes(gm)
    do(gm, "harm_foe", group=group, amount=3)
    with pytest.raises(Refusal, match="only 3 standing"):
        do(gm, "attack", subject=group, character=hero, attackers=4)


def test_a_group_is_named_in_the_log_only_while_it_is_revealed(gm, owner):
    hero, group = make(owner), add_foes(gm, hidden=True)
    assert do(gm, "attack", subject=group, character=hero, amount=1).detail.startswith("Something hit for 1.")
    do(gm, "edit_foes", group=group, revealed=True)
    do(gm, "attack", subject=group, character=hero, amount=2)
    hid = do(gm, "edit_foes", group=group, revealed=False)
    assert newest_detail(owner).startswith("Something hit for 2.")
    do(gm, "undo", entry=hid.id)
    do(gm, "remove_foes", group=group)
    assert newest_detail(owner).startswith("Deckhands hit for 2.")


def test_a_kult_group_deals_harm_one_at_a_time_and_makes_its_moves(kult_gm):
    player = cast.owner(kult_gm.campaign)
    marta, group = make(player, archetype="detective"), add_foes(kult_gm, ORDERLY, 3)
    with pytest.raises(Refusal, match="one at a time"):
        do(kult_gm, "attack", subject=group, character=marta, attackers=2)
    do(kult_gm, "attack", subject=group, character=marta)
    do(kult_gm, "make_foe_move", subject=group, move="kult/combat/stun", character=marta)
    waiting = sheet_of(player, marta).state.threats.values()
    assert sorted((threat.harm, threat.knocks_out) for threat in waiting) == [(1, False), (1, True)]
    assert newest_detail(player).endswith("From Night orderlies.")
    do(kult_gm, "edit_foes", group=group, revealed=False)
    assert newest_detail(player).endswith("From something.")
