"""The party reaches the pier: one tap puts a prepared scene on every screen."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Scene
from characters.queries import active
from table.demo.script import start_demo
from tests.browser.idle import caught_up
from tests.support import cast
from tests.support.cast import do

# The demo's staged place, and its next scene with that one's place, known face, group and clue.
SCENES = {
    "umf": ("Pier Nine", "Below decks", "The Eastland", "Elliot", "Walking corpses", "The safe locks"),
    "kult": ("Ward Seven", "The cold room", "The Cellar", "The Orderly", "Night orderlies", "One drawer is warm"),
}
LOADED = "(image) => image.complete && image.naturalWidth > 0"


@pytest.mark.parametrize("game", SCENES)
def test_one_tap_stages_a_scene_on_every_screen_and_one_undo_takes_it_back(game, desktop, phone):
    last, name, place, known, group, clue = SCENES[game]
    gm = start_demo(game)
    scene = Scene.objects.get(campaign=gm.campaign, name=name)
    do(gm, "cast_in_scene", scene=scene.id, name="ZQLURKER")
    table = desktop(gm, gm.campaign.url, viewport={"width": 1280, "height": 720})
    player = phone(active(gm)[0].subject.seat, gm.campaign.url)
    tv = desktop(cast.spectator(gm.campaign), gm.campaign.url)
    screens = player.locator("#scene-strip"), tv.locator("#tv-scene")

    table.get_by_role("button", name=f"Stage {name}, and reveal {place}").click()
    for screen in screens:
        for words in (place, known, group):
            expect(screen).to_contain_text(words)
        picture = screen.locator("img.picture")
        expect(picture).to_have_attribute("src", f"{scene.picture_url}?w=960")
        screen.page.wait_for_function(LOADED, arg=picture.element_handle())
        caught_up(screen.page)
        assert "ZQLURKER" not in screen.page.content() and name not in screen.page.content()
    for words in ("ZQLURKER", group):
        expect(table.locator("#foes")).to_contain_text(words)
    expect(table.locator("#tonight-finds li").first).to_contain_text(clue)
    assert table.taps == 1 and table.url.endswith(gm.campaign.url)

    table.locator("#undo-bar").get_by_role("button", name="Undo").click()
    for screen in (*screens, table.locator("#banner")):
        expect(screen).to_contain_text(last)
        expect(screen).not_to_contain_text(place)


def test_a_scene_is_made_on_the_spot_and_filled_in_from_the_table(desktop, gm, campaign, spectator):
    do(gm, "add_mission", name="The dig")
    table, tv = desktop(gm, campaign.url), desktop(spectator, campaign.url)
    drawer = table.locator("#drawer")
    table.get_by_role("button", name="Set the scene").click()
    drawer.get_by_label("Where is it?").fill("The Blue Heron")
    table.keyboard.press("Enter")
    expect(tv.get_by_role("heading", name="The Blue Heron")).to_be_visible()

    table.get_by_role("button", name="On every screen").click()
    drawer.get_by_label("The line under its name").fill("Last call")
    drawer.get_by_label("Notes").fill("ZQNOTES")
    drawer.get_by_label("Mission").select_option(label="None")
    for label, text in (("Add someone by name", "ZQLURKER"), ("Write a clue", "ZQCLUE")):
        drawer.get_by_label(label, exact=True).fill(text)
        table.keyboard.press("Enter")
    for words in ("ZQNOTES", "ZQLURKER", "ZQCLUE"):
        expect(table.locator(".desk")).to_contain_text(words)
    drawer.get_by_role("button", name="Add foes").click()
    drawer.locator("#found-foes .item .btn").first.click()
    expect(drawer.locator("#prepared-foes .item")).to_have_count(1)
    expect(tv.locator("#tv-scene")).to_contain_text("Last call")
    assert "ZQ" not in tv.locator("body").text_content() and Scene.objects.get().mission is None
    drawer.get_by_role("button", name="Take it down").click()
    expect(tv.get_by_role("heading", name=campaign.name)).to_be_visible()


def test_a_scene_reveals_its_place_until_that_box_alone_is_unticked(phone, gm):
    scene = Scene.objects.get(pk=do(gm, "add_scene", place_name="The crypt").data["scene"])
    page = phone(gm, scene.url)
    page.get_by_label("The line under its name").fill("Somewhere cold")
    expect(page.locator("#undo-bar")).to_contain_text("Scene changed")
    expect(page.locator("#stage-it")).to_have_text("Stage it, and reveal The crypt")
    page.get_by_label("Staging reveals this place").uncheck()
    expect(page.locator("#stage-it")).to_have_text("Stage it")


def test_a_crowded_table_keeps_the_total_the_faces_and_the_title_in_view(desktop, phone, gm, owner, spectator):
    for number in range(8):
        hero = cast.make(owner, name=f"Sister Perpetua of the Lower Wacker Mission {number}")
    place = "The Abandoned Municipal Waterworks Pumping Station Number Fourteen"
    do(gm, "add_scene", place_name=place, caption="A little after the last train, " * 3, stage=True)
    for threat in ("deckhand", "bouncer", "guard-dog", "plague-rat", "redcap"):
        do(gm, "add_foes", threat=f"umf/threats/{threat}", count=2)
    cast.act(owner, hero, "dice", dice="8d6")
    tv = desktop(spectator, gm.campaign.url, viewport={"width": 1920, "height": 1080})
    expect(tv.locator("body")).to_have_attribute("data-fresh", "roll")
    expect(tv.locator(".tv-total")).to_be_in_viewport(ratio=1)
    faces, party = tv.locator("#faces").bounding_box(), tv.locator("#tv-party").bounding_box()
    face = tv.locator("#faces .avatar").last.bounding_box()
    assert face["width"] == pytest.approx(face["height"], abs=1) and faces["y"] + faces["height"] <= party["y"]
    assert tv.locator("#tv-party h2").first.evaluate("(name) => name.scrollHeight - name.clientHeight") < 14
    tv.set_viewport_size({"width": 1280, "height": 720})
    assert tv.locator("#tv-party").bounding_box()["height"] < 720 * 0.4

    table = phone(gm, gm.campaign.url, viewport={"width": 360, "height": 640})
    tools, title = table.locator(".banner-tools").bounding_box(), table.locator("#banner h2").bounding_box()
    assert tools["y"] + tools["height"] <= title["y"]
    table.locator("#foes").get_by_role("button", name="Attack").first.tap()
    joined = table.locator(".joined-group").first
    expect(joined).not_to_have_css("font-weight", "700")
    joined.locator("select").select_option("1")
    expect(joined).to_have_css("font-weight", "700")
