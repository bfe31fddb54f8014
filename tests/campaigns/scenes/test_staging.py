import pytest

from campaigns.changes import log
from campaigns.foes.queries import groups_here
from campaigns.jobs.purges import erase
from campaigns.models import Campaign, Entry, Profile, Scene, Subject
from campaigns.scenes.stage import staged_scene
from campaigns.seats import seating
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import picture
from tests.campaigns.pictures.verbs import give_picture
from tests.campaigns.reveals.verbs import heard
from tests.support import cast
from tests.support.cast import do
from tests.support.factories import MissionFactory
from tests.table.verbs import open_page


def fresh(seat):
    seat.campaign = Campaign.objects.get(pk=seat.campaign_id)
    return seat


def shown(seat):
    stage = staged_scene(fresh(seat))
    return stage and (stage.title, stage.caption, [face.label for face in stage.faces])


def read(seat):
    return [entry.text for entry in log.listed(fresh(seat)).entries if not entry.undone]


def on_stage(gm):
    names = Profile.objects.filter(in_scene=True).values_list("subject__name", flat=True)
    return {*names, *(group.title for group in groups_here(gm))}


def test_staging_shows_the_place_and_known_faces_and_tells_the_gm_what_stays_hidden(gm, owner, spectator, pier):
    entry = do(gm, "stage_scene", scene=pier.scene, reveal=pier.place)
    assert shown(owner) == shown(spectator) == ("Pier Nine", "Ten to three", ["Silas Crane", "Deckhands ×4"])
    assert entry.text == "Staged MARKER ambush, and revealed Pier Nine."
    assert "MARKER Quill" in entry.detail and "Undertow" in entry.detail
    assert read(owner)[0] == "Revealed: Pier Nine"
    assert not Entry.objects.visible_to(owner).filter(text__contains="MARKER").exists()


def test_one_undo_brings_back_the_last_scene_with_its_wounds_and_hides_the_place(gm, owner, pier):
    joe = do(gm, "add_person", name="Big Lou", revealed=True).subject_id
    do(gm, "add_scene", place_name="The Heron", cast=[joe], stage=True)
    dogs = do(gm, "add_foes", threat="umf/threats/guard-dog", count=2).data["foes"]
    do(gm, "harm_foe", group=dogs, member=1, amount=99)
    before = shown(owner), on_stage(gm), read(owner)
    entry = do(gm, "stage_scene", scene=pier.scene, reveal=pier.place)
    assert not on_stage(gm) & before[1]
    do(gm, "undo", entry=entry.id)
    assert (shown(owner), on_stage(gm), read(owner)) == before
    assert not Subject.objects.get(pk=pier.place).revealed and Scene.objects.get(pk=pier.scene).played is None


@pytest.mark.parametrize("why", ["not offered", "switched off", "moved since"])
def test_a_place_that_the_gm_wasnt_told_of_stays_hidden_with_its_picture(gm, owner, owner_client, pier, why):
    if why == "switched off":
        do(gm, "edit_scene", scene=pier.scene, reveals_place=False)
    if why == "moved since":
        do(gm, "edit_scene", scene=pier.scene, place_name="MARKER crypt")
    place = Scene.objects.get(pk=pier.scene).place
    give_picture(gm, place)
    entry = do(gm, "stage_scene", scene=pier.scene, reveal="" if why == "not offered" else pier.place)
    assert shown(owner)[:2] == ("Ten to three", "") and staged_scene(owner).backdrop.picture_url == ""
    assert place.name in entry.detail and not Subject.objects.filter(kind="place", revealed=True).exists()
    assert place.name not in owner_client.get(f"{gm.campaign.url}log").text


def test_each_character_sees_the_place_and_the_faces_that_they_know(gm, owner, teammate, pier):
    hero = cast.make(owner)
    for pk in (pier.place, pier.hidden):
        do(gm, "reveal", id=pk, to=[hero])
    do(gm, "stage_scene", scene=pier.scene)
    assert shown(owner) == ("Pier Nine", "Ten to three", ["MARKER Quill", "Silas Crane", "Deckhands ×4"])
    assert shown(teammate) == ("Ten to three", "", ["Silas Crane", "Deckhands ×4"])


def test_a_scenes_picture_opens_for_players_only_while_it_is_staged(gm, owner_client, pier):
    give_picture(gm, Scene.objects.get(pk=pier.scene))
    address = Scene.objects.get(pk=pier.scene).picture_url
    statuses = [owner_client.get(address).status_code]
    for verb in ("stage_scene", "unstage_scene"):
        do(gm, verb, scene=pier.scene)
        statuses.append(owner_client.get(address).status_code)
    assert statuses == [404, 200, 404]


def test_the_log_follows_a_place_that_is_renamed_or_hidden_again(gm, owner, pier):
    do(gm, "reveal", id=pier.place, to="all")
    do(gm, "stage_scene", scene=pier.scene)
    do(gm, "edit_person", subject=pier.place, name="Pier Ten")
    assert read(owner)[0] == "The scene is Pier Ten."
    do(gm, "reveal", id=pier.place, to="gm")
    assert not any("Pier" in text for text in read(owner))


def test_the_tv_hears_of_each_change_to_the_stage_and_of_its_undoing(gm, spectator, browser_of, pier):
    tv, watch = browser_of(spectator), f"{gm.campaign.url}watch"
    lou = do(gm, "add_person", name="Big Lou", revealed=True).subject_id
    do(gm, "stage_scene", scene=pier.scene, reveal=pier.place)
    other = do(gm, "add_scene", name="Next", caption="Dawn").data["scene"]
    for words, comes, action, fields in (
        ("Big Lou", True, "edit_person", {"subject": lou, "in_scene": True}),
        ("Big Lou", True, "add_to_scene", {"scene": pier.scene, "id": lou}),
        ("Silas", False, "edit_scene", {"scene": pier.scene, "cast": []}),
        ("Silas", False, "clear_scene", {}),
        ("Midnight", True, "edit_scene", {"scene": pier.scene, "caption": "Midnight"}),
        ("Pier Nine", False, "edit_scene", {"scene": pier.scene, "place": ""}),
        ("Pier Nine", False, "unstage_scene", {"scene": pier.scene}),
        ("Dawn", True, "stage_scene", {"scene": other}),
    ):
        for expected in (comes, not comes):
            catch_up = open_page(tv, spectator, watch)
            if expected == comes:
                entry = do(gm, action, **fields)
            else:
                do(gm, "undo", entry=entry.id)
            html = catch_up()
            assert 'id="tv-scene"' in html and (words in html) == expected and "MARKER" not in html, (action, fields)


def test_nobody_hears_of_changes_that_only_the_gm_sees(gm, owner, teammate, pier):
    do(gm, "reveal", id=pier.hidden, to=[cast.make(owner)])
    do(gm, "stage_scene", scene=pier.scene)
    before = heard(owner), heard(teammate)
    do(gm, "edit_scene", scene=pier.scene, name="Another", notes="More")
    do(gm, "cast_in_scene", scene=pier.scene, name="Someone new")
    do(gm, "undo", entry=do(gm, "edit_person", subject=pier.hidden, in_scene=False).id)
    assert (heard(owner), heard(teammate)) == (before[0] + 2, before[1])


def test_a_second_tap_leaves_the_fight_as_it_is_and_staging_again_brings_fresh_foes(gm, pier):
    do(gm, "stage_scene", scene=pier.scene)
    do(gm, "harm_foe", group=groups_here(gm)[0].id, member=1, amount=99)
    with pytest.raises(Refusal, match="already"):
        do(gm, "stage_scene", scene=pier.scene)
    assert groups_here(gm)[0].standing == 3
    do(gm, "unstage_scene", scene=pier.scene)
    assert not on_stage(gm)
    do(gm, "stage_scene", scene=pier.scene)
    assert groups_here(gm)[0].standing == 4


def test_a_late_take_down_or_undo_leaves_a_newer_scene_alone(gm, owner, pier):
    first = do(gm, "stage_scene", scene=pier.scene)
    do(gm, "add_scene", place_name="The Heron", stage=True)
    for action, fields in (("unstage_scene", {"scene": pier.scene}), ("undo", {"entry": first.id})):
        with pytest.raises(Refusal):
            do(gm, action, **fields)
    assert shown(owner) == ("The Heron", "", [])


def test_a_scene_made_on_the_spot_can_keep_those_on_stage_and_is_undone_whole(gm, owner):
    do(gm, "add_person", name="Big Lou", revealed=True, in_scene=True)
    do(gm, "add_foes", threat="umf/threats/deckhand", count=2)
    entry = do(gm, "add_scene", place_name="The Heron", stage=True, keep_cast=True)
    assert shown(owner) == ("The Heron", "", ["Big Lou", "Deckhands ×2"])
    do(gm, "undo", entry=entry.id)
    assert shown(owner) is None and not Scene.objects.exists() and not Subject.objects.filter(kind="place").exists()
    assert on_stage(gm) == {"Big Lou", "Deckhands"}


def test_the_stage_outlives_its_place_its_mission_and_a_merge(gm, owner, pier):
    mission = MissionFactory(campaign=gm.campaign).id
    do(gm, "edit_scene", scene=pier.scene, mission=mission)
    do(gm, "stage_scene", scene=pier.scene, reveal=pier.place)
    do(gm, "merge_people", subject=pier.hidden, into=pier.known)
    do(gm, "delete_mission", mission=mission)
    gone = do(gm, "delete_person", subject=pier.place)
    assert shown(owner) == ("Ten to three", "", ["Silas Crane", "Deckhands ×4"])
    assert Scene.objects.get().links.exclude(subject=None).count() == 1
    do(gm, "undo", entry=gone.id)
    assert shown(owner)[0] == "Pier Nine"


def test_a_campaign_with_a_staged_scene_can_be_erased(gm, pier):
    do(gm, "stage_scene", scene=pier.scene)
    erase(gm.campaign_id)
    assert not Campaign.objects.exists() and not Scene.objects.exists()


@pytest.mark.parametrize("knows_place", [False, True])
def test_prep_behind_the_staged_scene_and_its_undoing_leave_no_trace(gm, owner, teammate, pier, knows_place):
    mission = MissionFactory(campaign=gm.campaign).id
    do(gm, "reveal", id=pier.place, to=[cast.make(owner)] if knows_place else "gm")
    do(gm, "edit_scene", scene=pier.scene, mission=mission)
    do(gm, "stage_scene", scene=pier.scene)
    deckhands = groups_here(gm)[0].id
    for moves_place, action, fields in (
        (False, "edit_scene", {"scene": pier.scene, "notes": "More"}),
        (False, "delete_mission", {"mission": mission}),
        (False, "harm_foe", {"group": deckhands, "amount": 1}),
        (False, "edit_foes", {"group": deckhands, "notes": "They are paid in silver."}),
        (True, "edit_scene", {"scene": pier.scene, "place_name": "MARKER crypt"}),
        (True, "delete_person", {"subject": pier.place}),
    ):
        before = heard(owner), heard(teammate)
        do(gm, "undo", entry=do(gm, action, **fields).id)
        assert (heard(owner), heard(teammate)) == (before[0] + 2 * (knows_place and moves_place), before[1]), fields


def test_the_tv_hears_when_a_merge_or_a_fallen_foe_changes_the_stage(gm, spectator, browser_of, pier):
    tv, watch = browser_of(spectator), f"{gm.campaign.url}watch"
    lou = do(gm, "add_person", name="Big Lou", revealed=True).subject_id
    dock = do(gm, "add_person", name="The dock", kind="place", revealed=True).subject_id
    do(gm, "stage_scene", scene=pier.scene)
    for words, action, fields in (
        ("Big Lou", "merge_people", {"subject": pier.hidden, "into": lou}),
        ("The dock", "merge_people", {"subject": pier.place, "into": dock}),
        ("Deckhands ×3", "harm_foe", {"group": groups_here(gm)[0].id, "amount": 9}),
    ):
        catch_up = open_page(tv, spectator, watch)
        entry = do(gm, action, **fields)
        assert words in catch_up(), fields
        catch_up = open_page(tv, spectator, watch)
        do(gm, "undo", entry=entry.id)
        assert 'id="tv-scene"' in (html := catch_up()) and words not in html, fields


def test_a_merge_doesnt_say_where_a_scene_was_whose_place_is_hidden_again(gm, owner, pier):
    dock = do(gm, "add_person", name="The dock", kind="place", revealed=True).subject_id
    do(gm, "reveal", id=pier.place, to="all")
    do(gm, "stage_scene", scene=pier.scene)
    do(gm, "unstage_scene", scene=pier.scene)
    do(gm, "reveal", id=pier.place, to="gm")
    before = read(owner)
    do(gm, "merge_people", subject=pier.place, into=dock)
    assert read(owner) == before


def test_a_scenes_picture_is_set_and_removed_through_the_api(gm, owner, client, pier):
    def send(seat, method, body=b""):
        key = {"Authorization": f"Bearer {seating.issue(seat)}"}
        return client.generic(method, f"/api/v1/scenes/{pier.scene}/picture", body, "image/png", headers=key)

    assert [send(owner, "PUT", picture((9, 9))).status_code, send(gm, "PUT", b"words").status_code] == [404, 422]
    address = send(gm, "PUT", picture((9, 9))).json()["picture"]
    assert Scene.objects.get().picture.width == 9 and address.endswith(Scene.objects.get().picture_url)
    assert send(gm, "DELETE").status_code == 204 and Scene.objects.get().picture is None
