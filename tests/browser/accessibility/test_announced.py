"""The map, the board, the editor and a reveal's card, by keyboard alone and as a screen reader meets them."""

from itertools import combinations

from playwright.sync_api import expect

from campaigns.models import Connection, Pin
from tests.browser.accessibility.keys import LISTEN, button, heard, press, reach
from tests.browser.idle import caught_up, idle
from tests.campaigns.city.verbs import add_map
from tests.campaigns.people.verbs import add
from tests.support import cast
from tests.table.cases.verbs import card, clue, shared_case
from tests.table.journal.verbs import write


def listening(page):
    caught_up(page).evaluate(LISTEN)
    return page


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_the_map_and_the_editor(gm, desktop):
    pier = add(gm, "Pier Nine", kind="place")
    cast.do(gm, "add_pin", map=add_map(gm, "Downtown").id, opens=pier.id, x=0.5, y=0.5)
    page = listening(desktop(gm, f"{gm.campaign.url}city"))
    pin = page.get_by_role("group", name="Downtown. Arrow keys move the map").get_by_role("button", name="Pier Nine")
    press(pin, "Shift+ArrowDown")
    assert heard(page, 1)[0].startswith("50% across, 51% down.")
    idle(page).keyboard.press("Enter")
    assert round(Pin.objects.get(subject=pier).y, 2) == 0.51
    page.wait_for_function("() => heard.join().includes('The dossier pane shows Pier Nine.')")
    expect(page.locator("#dossier").get_by_role("heading", name="Pier Nine")).to_be_visible()
    expect(pin).to_be_focused()

    note = write(gm, "The third body")
    page.goto(f"{note.url}?edit")
    box = listening(page).get_by_role("textbox", name="Text", exact=True)
    reach(box)
    page.keyboard.type("At [[pier")
    assert heard(page, 1) == ["Links to choose from. Up and Down move, Enter picks, and Escape closes."]
    chosen = page.get_by_role("listbox", name="Links").get_by_role("option", name="Pier Nine", selected=True)
    expect(box).to_have_attribute("aria-activedescendant", chosen.get_attribute("id"))
    page.keyboard.press("Enter")
    expect(box).to_have_value("At [[Pier Nine]]")

    idle(page).goto(f"{gm.campaign.url}handouts")
    press(button(listening(page), "Write a page"))
    reach(page.get_by_role("textbox", name="What it says"))
    page.keyboard.type("Come **alone**.")
    press(page.get_by_role("toolbar", name="Formatting").get_by_role("button", name="Preview"))
    page.wait_for_function("() => heard.join().includes('The preview is open')")
    expect(page.get_by_role("region", name="Preview")).to_contain_text("Come alone.")


def test_the_board_and_a_card(gm, desktop, elsewhere):
    case = shared_case(gm)
    for text in ("Frost", "A token"):
        cast.do(gm, "pin_to_case", case=case.id, id=clue(gm, text, to="all"))
    owner = cast.owner(gm.campaign)
    hero = cast.make(owner)
    frost, token = (card(owner, case, text) for text in ("Frost", "A token"))
    for pk, x in ((frost, 0), (token, 420)):
        cast.do(owner, "move_card", case=case.id, card=pk, x=x, y=0)
    for text in ("Both came out of the river on the same night", "The ferryman was paid with one of them"):
        cast.do(gm, "connect_cards", source=token, target=frost, text=text, secret=False)
    page = listening(desktop(owner, case.url))

    press(button(page, "String a theory from Frost"))
    press(page.get_by_role("combobox", name="To", exact=True), "A")
    reach(page.get_by_label("Your theory"))
    page.keyboard.type("The same hand left both of them behind")
    page.keyboard.press("Enter")
    group = page.get_by_role("group", name="Frost", exact=True)
    expect(group).to_have_accessible_description(
        "Hero North’s theory: The same hand left both of them behind → A token. "
        "Drag a card, or use the arrow keys, to move it. Drag its + to string a theory."
    )
    assert Connection.objects.filter(character=hero).count() == 1
    labels = [one.bounding_box() for one in idle(page).locator(".board-words").all()]
    assert len(labels) == 3 and not any(overlap(*pair) for pair in combinations(labels, 2))
    press(group, "ArrowUp")
    page.wait_for_function("() => heard.join().includes('Moved. It is left of A token')")

    page.set_viewport_size({"width": 1100, "height": 420})
    expect(group).to_be_in_viewport()

    elsewhere(gm, "choose_readers", id=clue(gm, "Wet boots."), to=[hero])
    risen = page.get_by_role("dialog", name="Only you can see this: A clue")
    expect(risen).to_be_focused()
    expect(risen).to_have_accessible_description("Wet boots.")
    expect(risen.locator("[inert]")).to_have_count(0)
    press(risen.get_by_role("button", name="Close"))
    expect(group).to_be_focused()
