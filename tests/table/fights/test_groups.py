import pytest

from campaigns import topics
from campaigns.changes.perform import Action, perform
from campaigns.foes.queries import groups_here, prepared_for, standing
from campaigns.foes.staging import change_scene
from campaigns.models import Campaign, Entry, FoeGroup, Scene, Subject
from rules.common.refusal import Refusal
from tests.support.cast import act, do, hero_north, make
from tests.support.factories import SceneFactory
from tests.table.fights.verbs import DECKHAND, add_foes, heard_since, hp_of


class ChangeScene(Action):
    scene: str | None = None

    def apply(self, change):
        change_scene(change, Scene.objects.filter(pk=self.scene).first())
        change.log("The scene changes.")


def test_each_member_is_hurt_alone_and_nobody_becomes_an_npc(gm, owner):
    group = add_foes(gm)
    assert do(gm, "harm_foe", group=group, member=3, amount=2).text == "Dealt 2 to Deckhand 3."
    assert do(gm, "harm_foe", group=group, member=4, amount=9).text == "Deckhand 4 is down."
    assert hp_of(group) == [3, 3, 1, 0]
    assert standing(owner) == [("Deckhands", 3)]
    assert not Subject.objects.exists()


def test_armor_piercing_and_several_hits(gm):
    group = add_foes(gm, "umf/threats/crooked-cop", 3)
    do(gm, "harm_foe", group=group, member=1, amount=3, hits=2)
    do(gm, "harm_foe", group=group, member=2, amount=3, piercing=1)
    do(gm, "harm_foe", group=group, member=3, amount=3, ignores_armor=True)
    assert hp_of(group) == [4, 4, 3]


def test_undoing_an_early_wound_keeps_the_later_ones(gm):
    group = add_foes(gm)
    first = do(gm, "harm_foe", group=group, member=1, amount=2)
    do(gm, "harm_foe", group=group, member=1, amount=2)
    do(gm, "harm_foe", group=group, member=2, amount=1)
    do(gm, "undo", entry=first.id)
    assert hp_of(group) == [1, 2, 3, 3]


def test_numbers_can_change_under_wounds(gm):
    group = add_foes(gm, "umf/threats/bouncer", 2)
    do(gm, "harm_foe", group=group, member=2, amount=5)
    do(gm, "edit_foes", group=group, hp_max=2, count=3)
    assert hp_of(group) == [2, 0, 2]
    do(gm, "heal_foe", group=group, member=2, amount=1)
    assert hp_of(group) == [2, 1, 2]
    do(gm, "edit_foes", group=group, count=1)
    with pytest.raises(Refusal, match="no Bouncer 2"):
        do(gm, "harm_foe", group=group, member=2, amount=1)
    do(gm, "edit_foes", group=group, count=2)
    assert hp_of(group) == [2, 2]


def test_screens_hear_only_of_what_they_show(gm, spectator):
    group, hidden = add_foes(gm), add_foes(gm, hidden=True)

    def heard(kind, **fields):
        before = Entry.objects.latest("seq")
        do(gm, kind, **fields)
        return any(topics.FOES in entry.topics for entry in heard_since(spectator, before))

    assert not heard("harm_foe", group=group, member=1, amount=1)
    assert not heard("harm_foe", group=hidden, member=1, amount=3)
    assert not heard("edit_foes", group=group, armor=0, moves="Lurk")
    assert heard("harm_foe", group=group, member=1, amount=3)
    assert heard("undo", entry=Entry.objects.filter(text="Deckhand 1 is down.").latest("seq").id)
    assert heard("edit_foes", group=hidden, revealed=True)
    assert heard("remove_foes", group=group)
    assert standing(spectator) == [("Deckhands", 3)]


def test_groups_vanish_with_the_scene_and_the_prep_stays_whole(gm, owner, campaign):
    scene, passing = SceneFactory(campaign=campaign), add_foes(gm, "umf/threats/bouncer", 2)
    prepared = add_foes(gm, scene=scene.id)
    add_foes(gm, "umf/threats/undertow", 1, scene=scene.id, hidden=True)
    assert standing(owner) == [("Bouncers", 2)]
    with pytest.raises(Refusal, match="Stage the scene first"):
        do(gm, "harm_foe", group=prepared, amount=1)
    perform(gm, ChangeScene(scene=scene.id))
    assert (standing(owner), gm.campaign.fighting) == ([("Deckhands", 4)], True)
    with pytest.raises(Refusal, match="left the scene"):
        do(gm, "harm_foe", group=passing, amount=1)
    here = groups_here(gm)[0].id
    do(gm, "harm_foe", group=here, amount=2)
    left = perform(gm, ChangeScene())
    assert (groups_here(gm), gm.campaign.fighting) == ([], False)
    assert [group.label for group in prepared_for(gm, scene)] == ["Deckhands ×4", "The Undertow"]
    assert hp_of(prepared) == [3, 3, 3, 3]
    do(gm, "undo", entry=left.id)
    assert (groups_here(gm)[0].id, hp_of(here)) == (here, [1, 3, 3, 3])


def test_ending_the_fight_clears_the_fallen_and_counts_once(gm, gm_client, campaign):
    fallen, left = add_foes(gm, count=1), add_foes(gm, "umf/threats/bouncer", 2)
    do(gm, "harm_foe", group=fallen, amount=3)
    assert "Attack d8+2" in gm_client.get(campaign.url).text
    assert do(gm, "end_fight").text == "The fight is over."
    assert [group.id for group in groups_here(gm)] == [left]
    html = gm_client.get(campaign.url).text
    assert "Attack d8+2" not in html and "A black suit" in html
    with pytest.raises(Refusal, match="over already"):
        do(gm, "end_fight")


def test_a_players_damage_reaches_one_of_a_group_once(gm, gm_client, campaign, owner):
    group, hero = add_foes(gm, "umf/threats/bouncer", 2), hero_north(owner)
    blow = act(owner, hero, "roll", move="Volley", faces=[6, 4])
    amount, drawer = blow.data["damage"]["amount"], f"{campaign.url}log/{blow.id}/deal"
    assert "Bouncer 2" in gm_client.get(drawer).text
    do(gm, "deal_blow", entry=blow.id, subject=group, member=2, amount=amount)
    assert amount and hp_of(group) == [6, 6 - amount]
    assert "Already dealt to Bouncer 2." in gm_client.get(drawer).text
    with pytest.raises(Refusal, match="just been dealt"):
        do(gm, "deal_blow", entry=blow.id, subject=group, member=1, amount=amount)


def test_a_scene_holds_thirty_groups(gm, campaign):
    FoeGroup.objects.bulk_create(FoeGroup(campaign=campaign, name="Rat") for _ in range(30))
    with pytest.raises(Refusal, match="30 groups"):
        add_foes(gm)


def test_a_fight_survives_export_and_a_players_file_has_only_names(gm, owner, program_of):
    hero, group = make(owner), add_foes(gm)
    add_foes(gm, "umf/threats/undertow", 1, hidden=True)
    do(gm, "harm_foe", group=group, member=2, amount=1)
    do(gm, "attack", subject=group, character=hero, amount=1)
    path = f"/api/v1/campaigns/{gm.campaign_id}/export"
    (seen,) = program_of(owner).get(path).json()["foes"]
    assert (seen["name"], seen["damage"], seen["lost"], seen["moves"]) == ("Deckhand", "", {}, "")
    made = program_of(gm).post("/api/v1/campaigns/import", program_of(gm).get(path).content, "application/json")
    assert (made.status_code, made.json()["skipped"]) == (201, [])
    copy = FoeGroup.objects.exclude(campaign=gm.campaign).get(name="Deckhand")
    assert (hp_of(copy.id), copy.campaign.fighting) == ([3, 2, 3, 3], True)
    assert Entry.objects.get(campaign=copy.campaign, kind="damage").data["attacking_group"] == copy.id


def test_reinforcements_join_the_line_and_can_be_taken_back(gm):
    group = add_foes(gm, count=2)
    do(gm, "harm_foe", group=group, member=2, amount=1)
    more = do(gm, "add_foes", threat=DECKHAND, count=2)
    assert (more.data["foes"], hp_of(group)) == (group, [3, 2, 3, 3])
    do(gm, "undo", entry=more.id)
    assert hp_of(group) == [3, 2]
    assert len({group, add_foes(gm, count=19), add_foes(gm, hidden=True)}) == 3


def test_outside_a_fight_the_gm_counts_those_who_stand(gm, gm_client, campaign):
    group = add_foes(gm)
    Campaign.objects.update(fighting=False)
    do(gm, "harm_foe", group=group, member=1, amount=99)
    assert "<small>×3</small>" in gm_client.get(campaign.url).text
