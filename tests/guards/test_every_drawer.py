"""Every drawer can be kept live, and every form that edits a stored text merges it.

The drawers are found by following each page's buttons, and each drawer's, and from the access matrix.
"""

import re
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.urls import resolve
from jinja2 import Environment

from campaigns.models import Entry
from tests.guards.access.calls import CALLS
from tests.guards.access.planted import planted
from tests.guards.access.visitor import ANYONE, Visitor, post, taken_back
from tests.guards.test_every_live_page import drawn, page_class
from tests.support.cast import HTMX, act
from tests.support.games import DRAWN_APART

TEMPLATES = Path(__file__).parents[2] / "templates"
# These replies hold a key that is stored only as a digest, or a file that has just been sent.
SHOWN_ONCE = {"make_key", "spectator_link", "look_over_list", "look_over_import"}
# Their texts are a new thing's, or say how to do something. Nothing stored is edited.
NOT_EDITS = "[data-reset], [data-write-in], [data-roll], [id^=keep-], #take-move, #move-choices, #use-step"
NOT_EDITS += ", #concept, #save-concept"
NOT_HTML = r"pdf|export|stream|vault|\.\w+$|^/rules"
NO_DRAWER = r"^/(demo|import|own-game|start|solo)$|/(do|demo)$"
TEXTS = "textarea, input[type=text]"


def soup(html):
    return BeautifulSoup(html, "html.parser")


def kind_of(url):
    """What tells one drawer from another, whichever row it is about."""
    match, query = resolve(urlsplit(url).path), parse_qs(urlsplit(url).query)
    return match.url_name, match.kwargs.get("name"), *sorted(query)


def explore(visitor, urls):
    """The pages and drawers at these addresses, and the drawers that they open, by address."""
    found, kinds, waiting = {}, set(), list(urls)
    while waiting:
        url = waiting.pop(0)
        is_page = page_class(url)
        if not is_page and kind_of(url) in kinds:
            continue
        reply = visitor.read(url, **({} if is_page else HTMX))
        if reply.status_code == 200 and (is_page or b'id="drawer-title"' in reply.content):
            kinds.add(kind_of(url))
            found[url] = reply
            opening = soup(reply.text).select("[hx-get]:not([hx-target], [hx-swap])")
            waiting += [button["hx-get"] for button in opening]
    return found


def live_part(html):
    page = soup(drawn(html))
    for still in page.select("[data-still]"):
        still.decompose()
    return str(page)


def drawer_faults(visitor, url, reply):
    address, page = reply.get("UMF-Drawer") or url, soup(reply.text)
    if live_part(visitor.read(address, **HTMX).text) != live_part(reply.text):
        yield "is different when it is asked for again"
    for box in page.select(TEXTS):
        if not (box.get("id") or box.find_parent(id=True)):
            yield f"has no id by which a redraw could find the box {box['name']}"
    for form in page.select("form[hx-get]"):
        query, target = urlencode({box["name"]: "an" for box in form.select("input")}), form["hx-target"]
        asked = (f"{urlsplit(one).path}?{query}" for one in (url, form["hx-get"]))
        whole, part = (soup(drawn(visitor.read(one, **HTMX).text)) for one in asked)
        if whole.select_one(target).text.split() != (part.select_one(target) or part).text.split():
            yield "would lose the results of its search"


def value_of(box):
    return box.text if box.name == "textarea" else box.get("value", "")


def values_in(form):
    ticked = form.select("input[name]:not([type=checkbox], [type=radio]), input[checked], textarea")
    values = {box["name"]: value_of(box) for box in ticked}
    chosen = ((box, box.select_one("[selected]") or box.option) for box in form.select("select"))
    return values | {box["name"]: option["value"] for box, option in chosen}


def form_faults(visitor, form):
    """Each stored text is saved as if it had been typed over something else."""
    boxes = [box for box in form.select(TEXTS) if value_of(box).strip()]
    names = {box["name"] for box in form.select("input[name]:not([type=hidden]), textarea, select")}
    saves_itself = form.has_attr("data-autosave")
    if (len(names) > 1 if saves_itself else boxes) and not form.has_attr("data-changes"):
        yield "needs data-changes"
    for name in (box["name"] for box in boxes):
        typed = {name: "d4", "changed": name, f"was.{name.replace('.', ':')}": "d20"}
        with taken_back():
            reply = visitor.send(post(ANYONE, form["hx-post"], values_in(form) | typed))
        if reply.status_code != 409 or reply.json()["error"].get("field") != name:
            yield f"overwrites somebody else's {name}"


def faults_in(visitor, found):
    seen = set()
    for url, reply in found.items():
        if not page_class(url):
            yield from (f"{kind_of(url)} {fault}" for fault in drawer_faults(visitor, url, reply))
        for form in soup(reply.text).select(f"form[hx-post]:not({NOT_EDITS})"):
            if (key := (kind_of(url), form.get("id"))) not in seen:
                seen.add(key)
                yield from (f"{key} {fault}" for fault in form_faults(visitor, form))


def faults_after_posts(world, visitor, calls):
    for call in calls:
        with taken_back():
            reply = visitor.send(call.filled(world))
            name = kind_of(call.filled(world).url)[0]
            if reply.get("HX-Retarget") != "#drawer" or name in SHOWN_ONCE:
                continue
            if "UMF-Drawer" not in reply:
                yield f"{name} fills the drawer and gives no drawer_url"
            elif live_part(visitor.read(reply["UMF-Drawer"], **HTMX).text) != live_part(reply.text.split("<hx-")[0]):
                yield f"{name} gives a drawer_url that draws something else"


@pytest.fixture
def templates_used(monkeypatch):
    used = set()

    def noting(real):
        def find(*args, **kwargs):
            template = real(*args, **kwargs)
            used.add(template.name)
            return template

        return find

    for method in ("get_template", "select_template"):
        monkeypatch.setattr(Environment, method, noting(getattr(Environment, method)))
    return used


def furnished(game):
    world = planted(game)
    hero = world.ids["hero"]
    act(world.owner, hero, "describe", details={"eyes": "Grey", "drive": "To know", "face": "Long"})
    act(world.owner, hero, "choose", move=world.ids["luck"], note="Twice so far")
    return world


def faults_in_game(game):
    world = furnished(game)
    visitor = Visitor(world.gm)
    calls = [call for call in CALLS if call.game in ("", game) and "gm" in call.who and "/api/" not in call.url]
    reads = [call.filled(world).url for call in calls if call.method == "GET" and not re.search(NOT_HTML, call.url)]
    entries = Entry.objects.count()
    found = explore(visitor, reads)
    assert Entry.objects.count() == entries, "Drawing a drawer must change nothing."
    faults = [*faults_in(visitor, found)]
    posts = [call for call in calls if call.method == "POST" and not re.search(NO_DRAWER, call.url)]
    return [*faults, *faults_after_posts(world, visitor, posts)]


@pytest.mark.extended
@pytest.mark.sqlite
def test_every_drawer_is_live_and_every_stored_text_is_merged(db, templates_used):
    faults = []
    for game in DRAWN_APART:
        with taken_back():
            faults += faults_in_game(game)
    drawers = (path for path in TEMPLATES.rglob("*.html") if "{{ drawer_head(" in path.read_text())
    unreached = {path.relative_to(TEMPLATES).as_posix() for path in drawers} - templates_used
    # The home page has no seat, so nothing on it is live.
    faults += (f"{name} was never opened" for name in unreached - {"campaigns/started.html"})
    assert not faults, "\n".join(sorted(set(faults)))


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_form_that_overwrites_is_found(db, monkeypatch):
    world = planted("umf")
    visitor = Visitor(world.gm)
    found = explore(visitor, [f"/threads/{world.ids['thread']}/edit"])
    assert list(faults_in(visitor, found)) == []
    monkeypatch.setattr("rules.common.revising.merge", lambda base, mine, theirs, **_: [mine])
    assert ["overwrites somebody else's text" in fault for fault in faults_in(visitor, found)] == [True]
