"""One player's evening, and a look at the GM's table, in each of the three engines."""

from contextlib import closing

import pytest

from campaigns.models import Connection, Entry, Pin, Seat
from campaigns.seats import seating
from characters.queries import party
from tests.browser.chaos.line import Line
from tests.browser.engines import drivers
from tests.browser.engines.person import Person
from tests.campaigns.city.verbs import add_map, fact
from tests.campaigns.people.verbs import add
from tests.support.cast import do
from tests.table.cases.verbs import card, clue, places, shared_case
from tests.table.journal.verbs import read, write

# Neither Firefox's window nor WebKit's goes as narrow as a phone, but this gets a phone's layout.
PHONE, DESKTOP = (500, 900), (1440, 940)
SAVED = "body:not([data-unsent])"


@pytest.fixture
def line(server):
    with closing(Line(server.port)) as opened:
        yield opened


@pytest.fixture(
    params=[
        # The other browser tests cover Chromium. Here it tells a fault of the test from one of an engine.
        pytest.param("Chromium", marks=pytest.mark.slow),
        *(pytest.param(name, marks=pytest.mark.needs(name)) for name in ("Firefox", "WebKit")),
    ]
)
def browser(request, line, device, tmp_path):
    if request.param == "Chromium":
        yield drivers.Chromium(device())
    else:
        with {"Firefox": drivers.firefox, "WebKit": drivers.webkit}[request.param](tmp_path) as started:
            yield started


def join_and_build(nia, link):
    nia.write("[name=link]", f"Come and play: {link}.\n")
    nia.sees("h1", "Night Shift")
    nia.looks_over("invitation")
    nia.press("button", "Make a character")
    nia.press("main a", "Vampire")
    nia.sees("#primer", "Say what you do")
    nia.looks_over("ready")
    nia.press("button", "Change things")
    nia.press("nav.steps a[href$=look]")
    nia.press("main input[name=name]")
    nia.browser.run("() => document.activeElement.select()")
    nia.browser.type("Nia Vale")
    nia.sees("main input[name=name]", "Nia Vale")
    nia.looks_over("builder")
    nia.press("nav.steps a[href$=review]")
    nia.press("button", "Play now")
    nia.sees(".bar-who", "Nia Vale")
    nia.looks_over("sheet")


def roll(nia, dice):
    dice.load(4, 2)
    nia.press("#stat-dex")
    nia.press("#go")
    nia.sees("#tray-result .sum", "4 die + 2 die")
    nia.looks_over("roll")
    nia.press("#drawer button", "Done")


def play_with_no_signal(nia, line):
    address, hp = nia.browser.run(
        "() => [location.href, parseInt(document.querySelector('#hp .vital-value').innerText)]"
    )
    line.lasting = "dropped"
    for waiting in ("1 change waiting", "2 changes waiting"):
        nia.press("#hp-down")
        nia.sees("#unsent", waiting)
    nia.looks_over("outbox")
    # Now the first tap arrives again and again, and the page isn't told.
    line.lasting = "reply lost"
    nia.browser.go(address)
    nia.sees("#unsent", "2 changes waiting")
    nia.until(lambda: line.met["reply lost"] > 1, "sent twice")
    line.mend()
    nia.sees(f"{SAVED} #hp .vital-value", f"{hp - 2} /")
    taken = [entry.detail.rstrip(".") for entry in Entry.objects.filter(kind="damage").order_by("seq")]
    assert taken == [f"HP {hp} to {hp - 1}", f"HP {hp - 1} to {hp - 2}"]


def write_a_page(nia, seat, note):
    box = ".editor textarea"
    nia.write(box, "Ask [[quil")
    nia.sees("#link-choices [aria-selected=true]", "Marta Quill")
    nia.looks_over("editor")
    nia.browser.type("\n")
    nia.sees(box, "Ask [[Marta Quill]]")
    short = nia.height(box)
    nia.browser.type("\n\n")
    nia.press("[data-format=list]")
    nia.browser.type("\n".join("abcdefghij"))
    text = "Ask [[Marta Quill]]\n\n" + "\n".join(f"- {letter}" for letter in "abcdefghij")
    nia.until(lambda: read(seat, note) == text, "saved")
    # Saving draws the box again, and it must stay grown.
    nia.sees(SAVED)
    nia.until(lambda: nia.height(box) > short, "grown")
    nia.finds("(box) => (box = document.querySelector(box)).scrollHeight <= box.clientHeight + 1", box)


def use_the_map(nia):
    nia.finds("() => document.querySelector('#map-canvas img')?.naturalWidth")
    nia.looks_over("map")
    nia.press("#map-canvas .pin", "Pier Nine")
    nia.sees("#drawer", "Pier Nine")
    nia.looks_over("dossier")


def string_the_board(nia, seat, case):
    frost, token = (f"#card-{card(seat, case, text)}" for text in ("Frost", "A token"))
    before = places(seat, case)["A token"]
    x, y = nia.middle(token)
    nia.browser.press((x, y), (x, y + 30), (x, y + 90))
    nia.until(lambda: places(seat, case)["A token"][1] >= before[1] + 90, "moved")
    end, start = nia.middle(token), nia.middle(f"{frost} .board-plus")
    nia.browser.press(start, (start[0] + 20, start[1] + 20), end)
    nia.finds("() => document.querySelector('#board-lines [data-ends].is-theory')?.getTotalLength()")
    assert Connection.objects.count() == 1
    nia.looks_over("board")


def test_an_evening(browser, line, gm, dice, elsewhere):
    pier, marta = add(gm, "Pier Nine", kind="place", revealed=True), add(gm, "Marta Quill")
    chart, case = add_map(gm, "Downtown"), shared_case(gm)
    do(gm, "reveal", id=chart.id, to="all")
    fact(gm, Pin, "add_pin", to="all", map=chart.id, x=0.5, y=0.5, opens=pier.id)
    for text in ("Frost", "A token"):
        do(gm, "pin_to_case", case=case.id, id=clue(gm, text, to="all"))
    site, nia = f"http://127.0.0.1:{line.server_port}", Person(browser)

    browser.resize(*PHONE)
    browser.go(site)
    nia.looks_over("home")
    join_and_build(nia, f"{site}/join/{gm.campaign.join_code}")
    seat = Seat.objects.get(campaign=gm.campaign, role="player")
    assert [member.name for member in party(gm)] == ["Nia Vale"]
    roll(nia, dice)
    play_with_no_signal(nia, line)

    elsewhere(gm, "reveal", id=marta.id, to="all")
    nia.sees("#reveal", "Marta Quill")
    nia.looks_over("reveal")
    nia.press("#reveal button", "Close")
    nia.sees(f"{SAVED} #main:not([inert])")

    note = write(seat, "The third body")
    browser.go(f"{site}{note.url}?edit")
    write_a_page(nia, seat, note)
    browser.go(f"{site}{gm.campaign.url}city")
    use_the_map(nia)
    browser.go(f"{site}{case.url}/board")
    string_the_board(nia, seat, case)

    browser.resize(*DESKTOP)
    browser.go(site)
    nia.write("[name=link]", f"{site}/key#{seating.issue(gm, 'link')}\n")
    nia.press("button", "Take my seat")
    nia.sees("#party", "Nia Vale")
    nia.sees("#log", "Defy Danger")
    nia.looks_over("table")
