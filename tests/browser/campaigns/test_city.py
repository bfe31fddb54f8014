"""Moment 33, and a map from its upload to the TV."""

from playwright.sync_api import expect

from campaigns.models import Clock, Entry, Membership, Pin, Subject, Turf, Whereabouts
from tests.browser.accessibility.audit import faults
from tests.browser.idle import caught_up, idle, settled
from tests.campaigns.city.verbs import add_map, fact
from tests.campaigns.people.verbs import add, picture
from tests.support.cast import do


def pin(page, name):
    return page.locator("#map-canvas").get_by_role("button", name=name)


def test_who_holds_the_harbor(gm, owner, desktop, phone):
    pier, crew, silas = (
        add(gm, name, kind=kind, revealed=True).id
        for name, kind in (("Pier Nine", "place"), ("The Ferrymen", "faction"), ("Silas Crane", "npc"))
    )
    chart = add_map(gm, "Downtown").id
    do(gm, "reveal", id=chart, to="all")
    fact(gm, Pin, "add_pin", to="all", map=chart, x=0.5, y=0.5, opens=pier)
    fact(gm, Whereabouts, "set_whereabouts", to="all", subject=silas, place=pier)
    fact(gm, Turf, "add_turf", to="all", faction=crew, place=pier)
    fact(gm, Membership, "add_member", faction=crew, subject=silas, role="Collector")
    fact(gm, Clock, "set_clock", faction=crew, text="Next, the river runs backwards.")

    screen = caught_up(desktop(gm, gm.campaign.url))
    screen.get_by_role("link", name="City", exact=True).click()
    pin(screen, "Pier Nine").click()
    pane = screen.locator("#dossier")
    expect(pane.locator("#inside")).to_contain_text("Silas Crane")
    expect(pane.locator("#holders")).to_contain_text("The Ferrymen")
    expect(pane.get_by_role("img", name="Clock: 0 of 6")).to_be_visible()
    assert screen.taps == 2
    expect(pane.get_by_role("textbox")).to_have_count(0)
    expect(screen.locator("#city-tree [aria-current]")).to_have_text("Pier Nine")

    # The player's map comes in without a page load, and the open dossier follows the GM.
    Entry.objects.update(closed_by=None)
    player = caught_up(phone(owner, f"{gm.campaign.url}case"))
    player.get_by_role("link", name="City", exact=True).tap()
    pin(player, "Pier Nine").tap()
    expect(player.locator("#drawer #drawn-holders")).to_contain_text("The Ferrymen")
    assert "river runs" not in player.content()
    pane.get_by_role("button", name="Advance the clock").click()
    pane.get_by_role("button", name="Reveal: The clock").click()
    pane.get_by_role("button", name="All", exact=True).click()
    expect(pane.locator(".dossier-panel")).to_have_count(0)
    expect(player.locator("#drawer [aria-label='Clock: 1 of 6']")).to_be_attached()

    pane.get_by_role("link", name="The Ferrymen").click()
    expect(screen.locator("#map-canvas .is-turf")).to_have_text("Pier Nine")
    pane.get_by_role("button", name="Collector", exact=True).click()
    expect(pane.get_by_label("Their part")).to_be_focused()
    pane.get_by_label("Their part").fill("Purser")
    screen.keyboard.press("Enter")
    expect(pane.get_by_role("textbox")).to_have_count(0)
    assert Membership.objects.get().role == "Purser"
    assert not (found := faults(screen)), "\n".join(found)


def test_a_map_is_uploaded_pinned_by_mouse_and_keys_and_shown(gm, spectator, desktop, elsewhere):
    ghouls = [add(gm, f"<b>Ghoul</b> {number}").id for number in (1, 2)]
    screen, tv = caught_up(desktop(gm, f"{gm.campaign.url}city")), desktop(spectator, f"{gm.campaign.url}watch")
    file = {"name": "Old_Town.png", "mimeType": "image/png", "buffer": picture((400, 300))}
    screen.get_by_label("Add a map").set_input_files(file)
    expect(screen.locator(".map summary")).to_have_text("Old Town")
    settled(screen).get_by_role("button", name="Add a pin").click()
    screen.keyboard.press("Enter")
    screen.get_by_label("the new place’s name").fill("The Well")
    screen.keyboard.press("Enter")
    pin(screen, "The Well").press("Shift+ArrowRight")
    idle(screen)
    well = Pin.objects.get()
    assert (round(well.x, 2), round(well.y, 2)) == (0.51, 0.5)
    expect(pin(screen, "The Well")).to_be_focused()
    pin(screen, "The Well").drag_to(screen.locator("#map-canvas"), target_position={"x": 300, "y": 450}, steps=4)
    idle(screen)
    assert Pin.objects.get().x < 0.4

    for ghoul, x in zip(ghouls, (0.8, 0.81), strict=True):
        elsewhere(gm, "add_pin", map=well.map_id, x=x, y=0.5, opens=ghoul)
    pin(screen, "2 pins").press("Enter")
    pin(screen, "<b>Ghoul</b> 2").press("Enter")
    expect(screen.locator("#dossier h2")).to_have_text("<b>Ghoul</b> 2")

    for row in (well.id, well.subject_id):
        elsewhere(gm, "reveal", id=row, to="all")
    screen.get_by_role("button", name="Show players").click()
    expect(tv.locator("#map-canvas .pin")).to_have_text(["The Well"])
    elsewhere(gm, "delete_map", map=well.map_id)
    expect(screen.locator("#city-map")).to_contain_text("That map isn’t here")
    expect(tv.locator("#tv-map")).to_be_hidden()

    screen.get_by_role("link", name="As a list").click()
    settled(screen).get_by_role("button", name="Tick or untick all").click()
    screen.get_by_label("Tick The Well").uncheck()
    elsewhere(gm, "add_person", name="Zed")
    expect(screen.locator("#people")).to_contain_text("Zed")
    screen.locator("#many-verb").select_option("delete")
    screen.get_by_role("button", name="Do it").click()
    expect(screen.locator("#people b")).to_have_text(["The Well", "Zed"])
    assert not Subject.objects.filter(pk__in=ghouls).exists()
