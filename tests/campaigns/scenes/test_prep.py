import pytest

from campaigns.deleted.queries import deletions_for
from campaigns.models import Beat, Campaign, FoeGroup, Scene, SceneLink, Subject
from campaigns.scenes.queries import scratchpad_text, tonights_finds, tonights_scenes
from campaigns.scenes.stage import staged_scene
from rules.common.refusal import Refusal
from table.search.queries import find
from tests.exchange.archive.tables import export, restore
from tests.support import cast
from tests.support.cast import do, post
from tests.support.factories import BeatFactory, MissionFactory, SceneFactory


def test_a_released_missions_line_still_ticks_off_and_becomes_a_scene_with_all_its_words(gm, gm_client):
    words = "A crumbling asylum, due to be knocked down with people still in it."
    line = BeatFactory(campaign=gm.campaign, kind="scene", text=words)
    do(gm, "undo", entry=do(gm, "tick_beat", beat=line.id).id)
    entry = do(gm, "scene_from_line", beat=line.id)
    scene = Scene.objects.get(mission=line.mission)
    assert (scene.name, scene.notes) == ("A crumbling asylum, due to be knocked down with people…", words)
    assert f"stage-{scene.id}" in gm_client.get(f"{gm.campaign.url}missions/{line.mission_id}").text
    with pytest.raises(Refusal):
        do(gm, "scene_from_line", beat=line.id)
    do(gm, "undo", entry=entry.id)
    assert Beat.objects.get().text == words and not Scene.objects.exists()


def test_tonight_lists_this_missions_scenes_with_the_unplayed_first(gm):
    now, other = MissionFactory.create_batch(2, campaign=gm.campaign)
    SceneFactory(campaign=gm.campaign, name="Elsewhere", mission=other)
    ids = {name: do(gm, "add_scene", name=name, mission=now.id).data["scene"] for name in "ABCD"}
    do(gm, "add_scene", name="Loose")
    do(gm, "move_scene", scene=ids["D"], by=-1)
    for name in "AB":
        do(gm, "stage_scene", scene=ids[name])
    assert [card.scene.name for card in tonights_scenes(gm, now.id, 9)] == ["D", "C", "Loose", "A"]


def test_staging_lists_that_scenes_clues_first_until_everyone_has_them(gm, pier):
    do(gm, "add_clue", text="Newer")
    assert [one.label for one in tonights_finds(gm, 9)] == ["Newer", "MARKER boots"]
    do(gm, "stage_scene", scene=pier.scene)
    (boots,) = tonights_finds(gm, 1)
    assert boots.label == "MARKER boots"
    do(gm, "reveal", id=boots.id, to="all")
    assert [one.label for one in tonights_finds(gm, 9)] == ["Newer"]


def test_the_stage_button_says_which_place_it_reveals(gm, gm_client, pier):
    assert "Stage MARKER ambush, and reveal Pier Nine" in gm_client.get(gm.campaign.url).text
    do(gm, "reveal", id=pier.place, to="all")
    assert "and reveal" not in gm_client.get(gm.campaign.url).text


def test_typed_names_find_who_exists_and_make_the_rest_in_secret(gm, owner, gm_client, pier):
    cast.make(owner, name="Hero North")
    for name in ("silas crane", "Big Lou"):
        post(gm_client, gm.campaign, "cast_in_scene", scene=pier.scene, name=name)
    post(gm_client, gm.campaign, "edit_scene", scene=pier.scene, place_name="THE PIER NINE")
    assert SceneLink.objects.exclude(subject=None).count() == 3 and Subject.objects.filter(kind="place").count() == 1
    assert not Subject.objects.get(name="Big Lou").revealed
    assert post(gm_client, gm.campaign, "cast_in_scene", scene=pier.scene, name="Hero North").status_code == 422


def test_a_deleted_scene_comes_back_whole_and_the_staged_one_cant_go(gm, pier):
    entry = do(gm, "delete_scene", scene=pier.scene)
    assert [one.what for one in deletions_for(gm).items] == ["MARKER ambush"] and not FoeGroup.objects.exists()
    do(gm, "undo", entry=entry.id)
    assert (SceneLink.objects.count(), FoeGroup.objects.count()) == (3, 2)
    do(gm, "stage_scene", scene=pier.scene)
    with pytest.raises(Refusal, match="Take it down"):
        do(gm, "delete_scene", scene=pier.scene)


def test_only_the_gm_finds_a_scene_or_the_scratchpad_or_has_them_in_a_file(gm, owner, pier):
    do(gm, "write_scratchpad", text="MARKER watchman")
    do(gm, "stage_scene", scene=pier.scene, reveal=pier.place)
    owner.campaign = Campaign.objects.get(pk=gm.campaign_id)
    assert (find(gm, "ambush")[0].kind, find(gm, "watchman")[0].title) == ("scene", "Scratchpad")
    assert not [hit for hit in find(owner, "MARKER") if hit.kind in ("scene", "note")]
    assert b"MARKER" not in export(owner)
    copy, _ = restore(export(gm))
    stage = staged_scene(copy)
    assert (stage.title, stage.scene.notes, stage.scene.links.count()) == ("Pier Nine", "MARKER notes", 3)
    assert stage.scene.id != pier.scene and scratchpad_text(copy) == "MARKER watchman"


def test_two_gms_write_on_the_scratchpad_at_once(gm, gm_client, browser_of):
    first = do(gm, "write_scratchpad", text="One\nTwo\nThree")
    for client, text in ((gm_client, "Uno\nTwo\nThree"), (browser_of(cast.co_gm(gm.campaign)), "One\nTwo\nTres")):
        post(client, gm.campaign, "write_scratchpad", text=text, **{"was.text": "One\nTwo\nThree"})
    assert scratchpad_text(gm) == "Uno\nTwo\nTres" and first.audience == "gm"


def test_a_program_prepares_stages_and_reads_a_scene(gm, owner, program_of):
    api, player, home = program_of(gm), program_of(owner), f"/api/v1/campaigns/{gm.campaign_id}"
    place = do(gm, "add_person", name="Pier Nine", kind="place").subject_id
    npc = do(gm, "add_person", name="Silas", revealed=True).subject_id

    def send(method, path, **body):
        return getattr(api, method)(path, body, content_type="application/json")

    made = send("post", f"{home}/scenes", name="The ambush", place=place, cast=[npc])
    scene = f"/api/v1/scenes/{made.json()['id']}"
    assert made.status_code == 201 and not player.get(f"{home}/stage").json()["staged"]
    assert send("post", f"{home}/scenes", name="Bad", place=npc).status_code == 422
    assert send("post", f"{home}/actions", type="stage_scene", scene=made.json()["id"], reveal=place).status_code == 200
    seen = player.get(f"{home}/stage").json()
    assert (seen["title"], seen["faces"]) == ("Pier Nine", [{"id": npc, "name": "Silas", "standing": 1}])
    assert player.get(scene).status_code == 404
    changed = send("patch", scene, place=None, caption="Fog").json()
    assert (changed["place"], changed["cast"], changed["staged"]) == (None, [npc], True)
    assert api.delete(scene).status_code == 409
