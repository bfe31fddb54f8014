"""An NPC's attack meets cover, and whatever an ally has lent against the next hit."""

import pytest

from tests.support.cast import act, do, make, post, sheet_of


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
