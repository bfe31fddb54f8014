"""The secrecy walk: every address that can be read, with every id that could stand in it."""

import json
import re
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.urls import resolve

from campaigns.models import Campaign, Entry
from campaigns.seats.access import seats_for
from exchange.models import Post
from rules.games import GAMES
from rules.games.kult.state import DISADVANTAGES
from tests.guards.access.actions import ACTION_CALLS
from tests.guards.access.calls import CALLS
from tests.guards.access.planted import planted
from tests.guards.access.visitor import ANYONE, Visitor, post, taken_back, text_of
from tests.guards.access.world import GM_ONLY, OWNER_ONLY, World
from tests.support import cast
from tests.support.cast import act, do
from tests.support.games import DRAWN_APART
from tests.support.streams import opening_of, updates_in
from tests.table.verbs import cursor_for

# Each of these stands in turn wherever a listed call names the first.
ALIKE = {
    "npc": ("npc", "hidden", "hero", "informant"),
    "map": ("map", "told_map", "gm_map"),
    "faction": ("faction", "cabal"),
    "clue": ("clue", "told_clue", "gm_clue"),
    "handout": ("handout", "told_handout", "gm_handout"),
    "case": ("case", "told_case", "gm_case"),
    "lead": ("lead", "gm_lead"),
    "theory": ("theory", "fact"),
    "tie": ("tie", "secret_tie"),
    "roll": ("roll", "secret_roll", "gm_dice"),
    "note": ("note", "private", "prep", "told_note"),
    "card": ("card", "told"),
    "luck": ("luck", "flaw", "brewed", "table"),
}
# Drawn afresh for each reply.
_RANDOM = re.compile(
    r'(csrf-token" content|csrfmiddlewaretoken" value|name="tray" value)="\w+"|hold-[0-9a-f]{6}|DTSTAMP:\w+'
)
_MARKER = re.compile(r"ZQ[A-Z]+|D977")
# A random id can hold the dice's marker by chance.
_ID = re.compile(r"[0-9a-f]{12,}")
# The costliest pages, which every game shares.
_SHARED = re.compile(r"/(city|people|maps|board|cases|notes|handouts|scenes)\b")


def addresses(world):
    """From the list of calls, which test_matrix.py holds to the URL configuration."""
    found, ids = [], world.ids
    for call in CALLS:
        if call.method == "GET" and call.game in ("", world.game) and not _is_static(call):
            found.append(call.filled(world).url)
            for name in sorted(call.names & ALIKE.keys()):
                found += [call.filled(world, **{name: ids[other]}).url for other in ALIKE[name]]
    sheet, table, api = f"/ch/{ids['hero']}/", world.campaign.url, f"/api/v1/campaigns/{world.campaign.id}/"
    found += [f"{sheet}build/{step.id}" for step in GAMES[world.game].build_steps]
    found += [f"/ch/{ids['ally']}/{page}" for page in ("", "build/review", "add-move?q=zqflaw", "roll?assisting=true")]
    keys = {"gear": ["gear"], "move": ["luck", "flaw"], "secret": ["dark"], "trait": ["flaw"], "counter": ["pool"]}
    for folder in ("sheet", GAMES[world.game].templates):
        for drawer in (settings.ASSETS / "templates" / folder / "drawers").iterdir():
            found += [f"{sheet}open/{drawer.stem}?key={ids.get(key, '')}" for key in keys.get(drawer.stem, [""])]
    for who in (sheet, f"/ch/{ids['ally']}/"):
        found += [f"{who}open/trait?key=disadvantage", f"{who}open/found-moves?key=zqfla"]
    found += [f"{table}people?{query}" for query in ("q=zqim", "tag=zqtag", "show=secret", "show=scene", "kind=place")]
    found += [f"{table}city?q={words}" for words in ("zq", "zqali")] + [f"{table}people?status=zqstatus"]
    for words in (
        "zq",
        "zqnam",
        "zqunt",
        "zqpri",
        "zqdia",
        "zqfla",
        "zqbea",
        "zqtab",
        "zqtol",
        "zqinf",
        "zqcas",
        "mister",
        "heist",
    ):
        found.append(f"{table}search/hits?q={words}")
    found.append(f"{api}search?q=zq")
    found += [f"{table}log/older?before={ids['gm_dice']}x", f"{table}files/vault?edition=players"]
    return list(dict.fromkeys(found))


def sample_of(world, urls):
    """Leaves out the pages of the city, the cases and the notes, unless they are about the owner's character."""
    return [url for url in urls if world.ids["hero"] in url or not _SHARED.search(url)]


def _is_static(call):
    """The public reference and the API's description, which know no campaign."""
    return call.who == ANYONE and call.url.startswith(("/rules/", "/api/", "/offline/rules"))


def walk(visitor, urls, cursor=None):
    """What each address says; and for a live page, what a poll and its stream bring it from `cursor` on."""
    said = {}
    for url in urls:
        response = visitor.read(url, **{"Last-Event-ID": "start"})
        said[url] = _whole(response)
        if cursor and response.status_code == 200 and hasattr(resolve(urlsplit(url).path).func, "page"):
            table = response.wsgi_request.seats[0].campaign.url
            live = {"HX-Request": "true", "HX-Current-URL": url, "UMF-Cursor": cursor}
            said[f"{url} live"] = _whole(polled := visitor.read(f"{table}refresh", **live))
            seat = re.search(r'data-seat="([\w-]+)"', response.text)
            sent = opening_of(visitor, table, page=url, after=cursor, **({"seat": seat[1]} if seat else {}))
            # A stream that only told the page to ask would have nothing to give away.
            assert bool(updates_in(sent)) == ("UMF-Entries" in polled), url
            # JSON escapes the quotation marks around what is drawn afresh.
            said[f"{url} stream"] = _RANDOM.sub("", sent.decode().replace('\\"', '"'))
    return said


def _whole(response):
    told = [
        response.get(name, "") for name in ("Location", "HX-Redirect", "UMF-Entries", "Content-Disposition", "ETag")
    ]
    return _RANDOM.sub("", f"{response.status_code} {told} {text_of(response)}")


def markers_in(said):
    """Where each marker is first found. An address's own words may be echoed, so those are in lower case."""
    found = {}
    for url, text in said.items():
        for marker in _MARKER.findall(_ID.sub("", text).replace("d977", "D977")):
            found.setdefault(marker, url)
    return found


# A sweep is whole in the first game, and a sample in the others unless it is slow.
SIZES = [
    (DRAWN_APART[0], "whole"),
    *((game, "sample") for game in DRAWN_APART[1:]),
    *(pytest.param(game, "whole", marks=pytest.mark.slow) for game in DRAWN_APART[1:]),
]


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize(("game", "size"), SIZES)
def test_no_secret_shows_or_even_changes_what_others_are_shown(db, game, size):
    world = World(game)
    if game == "kult":
        # A lent sheet opens more pages, in the game whose sheets hold the most secrets.
        do(world.owner, "lend_sheet", subject=world.ids["hero"], seat=world.teammate.id)
    others = {name: Visitor(getattr(world, name)) for name in ("teammate", "spectator")}
    others["stranger"] = Visitor(cast.stranger(game))
    gm, owner = Visitor(world.gm), Visitor(world.owner)

    with taken_back():
        urls = addresses(world.plant())
        # A sample need only meet the secrets that are this game's own.
        urls, spared = (urls, set()) if size == "whole" else (sample_of(world, urls), {*GM_ONLY, *OWNER_ONLY})
        # The GM goes first, so that whatever is cached is cached with the secrets in it.
        assert set(markers_in(walk(gm, urls, "start"))) - spared == {*GM_ONLY, *world.owners_markers} - spared
        seen = markers_in(walk(owner, urls))
        assert {marker: url for marker, url in seen.items() if marker in GM_ONLY} == {}
        assert set(seen) - spared == set(world.owners_markers) - spared
        shown = {name: walk(visitor, urls, "start") for name, visitor in others.items()}
        assert {name: found for name, said in shown.items() if (found := markers_in(said))} == {}

    # With the secrets gone, the same addresses say the same to the letter: no count, gap or error gave one away.
    for name in ("teammate", "spectator"):
        bare = walk(others[name], urls, "start")
        differing = [f"{url} {_difference(bare[url], text)}" for url, text in shown[name].items() if text != bare[url]]
        assert not differing, "\n".join((name, *differing))


@pytest.mark.extended
@pytest.mark.sqlite
def test_table_between_sessions_gives_no_secret_away(db):
    world = World("umf")
    owner, teammate, url = Visitor(world.owner), Visitor(world.teammate), f"{world.campaign.url}party"

    def read_by(visitor):
        # With no entry for the end, the whole evening counts as news.
        Campaign.objects.update(session_started=None)
        return walk(visitor, [url], "start")

    with taken_back():
        world.plant()
        assert not set(markers_in(read_by(owner))) & set(GM_ONLY)
        planted = read_by(teammate)
    assert all(heading in planted[url] for heading in ("Previously", "New since you looked", "Open leads"))
    assert markers_in(planted) == {} and planted == read_by(teammate)


def _difference(one, other):
    at = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
    return one[max(0, at - 60) : at + 60], other[max(0, at - 60) : at + 60]


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_write_that_names_a_secret_is_answered_as_if_there_were_none(either):
    world, hidden = either, ("hidden", "secret", "secret_tie", "gm_thread", "own_thread", "prep", "private", "mission")
    hidden += ("beat", "role", "todo", "claim", "key", "gm_dice", "secret_roll")
    hidden += ("told_handout", "gm_handout", "told_page")
    hidden += ("informant", "told_clue", "gm_clue", "told_note", "told")
    hidden += ("passage",)
    hidden += ("scene", "scene_link", "scene_line")
    teammate, tried = Visitor(world.teammate), 0
    for call in (*CALLS, *ACTION_CALLS):
        if call.method != "GET" and call.game in ("", world.game):
            for name in call.names & {*hidden, *ALIKE} - {"luck"}:
                for secret in {name, *ALIKE.get(name, ())} & set(hidden):
                    with taken_back():
                        real, none = (
                            teammate.send(call.filled(world, hero=world.ids["ally"], **{name: pk}))
                            for pk in (world.ids[secret], "0" * 16)
                        )
                    assert (real.status_code, real.content) == (none.status_code, none.content), (str(call), secret)
                    tried += 1
    assert tried > 30


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_borrowed_sheet_gives_no_hold_on_its_secrets(db):
    world = planted("kult")
    ids, borrower = world.ids, Visitor(world.teammate)
    do(world.owner, "lend_sheet", subject=ids["hero"], seat=world.teammate.id)
    before = Entry.objects.count()
    tries = [
        *({"type": kind, "move": ids["flaw"]} for kind in ("roll", "drop_move", "choose", "take_trait", "take_move")),
        {"type": "write_trait", "kind": "disadvantage", "move": ids["flaw"], "name": "Cured"},
        {"type": "hold", "id": ids["pool"], "amount": -1, "gm": True},
        {"type": "erase", "key": ids["dark"]},
        {"type": "dark_secret", "key": ids["dark"], "name": "Nothing"},
    ]
    for fields in tries:
        for url in (f"/ch/{ids['hero']}/do", f"/api/v1/characters/{ids['hero']}/actions"):
            response = borrower.send(post(ANYONE, url, fields))
            assert response.status_code >= 400 and not _MARKER.search(text_of(response)), fields
    rolled = borrower.send(post(ANYONE, f"/ch/{ids['hero']}/roll", move=ids["flaw"], go=True))
    assert rolled.status_code >= 400 and not _MARKER.search(text_of(rolled))
    assert Entry.objects.count() == before


SLIPS = [
    ("edit_person", {"subject": "hidden", "revealed": True}),
    ("edit_secret", {"secret": "secret", "revealed": True}),
    ("edit_relation", {"relation": "secret_tie", "secret": False}),
    ("edit_thread", {"thread": "gm_thread", "secret": False}),
    ("edit_note", {"note": "prep", "shared": True}),
    ("write_session", {"session": 1, "shared": True}),
    ("add_person", {"name": "ZQSLIP", "look": "ZQLOOK", "revealed": True}),
    ("add_thread", {"text": "ZQSLIP"}),
    ("add_note", {"title": "ZQSLIP", "shared": True}),
]


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_reveal_that_is_undone_leaves_no_word_behind(world):
    teammate, table, api = Visitor(world.teammate), world.campaign.url, f"/api/v1/campaigns/{world.campaign.id}/"
    urls = [table + page for page in ("log", "files/export", "search/hits?q=zq")]
    urls += [f"{api}log", f"{api}events"]
    cursor = cursor_for(seats_for(teammate.key, "key")[0])
    for kind, fields in SLIPS:
        entry = do(world.gm, kind, **{name: world.ids.get(value, value) for name, value in fields.items()})
        assert markers_in(walk(teammate, urls[-1:], cursor)), f"{kind} showed nothing"
        do(world.gm, "undo", entry=entry.id)
        assert markers_in(walk(teammate, urls[-1:])) == {}, kind
    assert markers_in(walk(teammate, [*urls, f"{table}journal", f"{table}files/vault"], cursor)) == {}


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_demoted_co_gm_keeps_nothing_that_was_cached_for_them(world):
    co_gm, urls = Visitor(world.co_gm), [url for url in addresses(world) if "search" in url or url.endswith("/")]
    assert "ZQNAME" in markers_in(walk(co_gm, urls))
    do(world.gm, "set_role", seat=world.co_gm.id, role="player")
    assert markers_in(walk(co_gm, urls)) == {}


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_gm_who_views_as_a_player_is_shown_no_secret(world):
    gm = Visitor(world.gm)
    gm.cookies["umf_view_as"] = f"{world.campaign.id}.{world.teammate.id}"
    # A stream that names no page is the GM's own, and the page only takes it as a word to ask again.
    urls = [url for url in addresses(world) if not url.startswith("/api/") and "/stream" not in url]
    said = walk(gm, urls) | walk(gm, [f"{world.campaign.url}{page}" for page in ("log", "party", "city")], "start")
    assert markers_in(said) == {} and "Viewing as" in said[f"{world.campaign.url}log"]
    assert "event: update" in said[f"{world.campaign.url}log stream"]


@pytest.mark.extended
@pytest.mark.sqlite
def test_discord_is_told_no_secret(either):
    world, ids = either, either.ids
    do(world.gm, "roll_in_secret", dice="d977")
    do(world.gm, "attack", subject=ids["hidden"], character=ids["hero"])
    do(world.gm, "use_thread", thread=ids["own_thread"])
    act(world.owner, ids["hero"], "roll", move=ids["basic"])
    if world.game == "kult":
        act(world.owner, ids["hero"], "roll", move=ids["flaw"])
        act(world.owner, ids["hero"], "level_up", option="own", note="ZQMEMORY")
    do(world.gm, "end_session", answers=[True, False, True])
    said = dict(Post.objects.filter(campaign=world.campaign).values_list("id", "text"))
    assert markers_in(said) == {} and "The stolen van" in str(said) and "Hero North" in str(said)


@pytest.mark.parametrize("telling", [{"effects": [{"effect": "bonus", "amount": -1}]}, {}])
def test_a_disadvantage_can_have_no_effect_that_would_name_it(db, telling):
    gm = cast.gm("kult")
    move = {"id": "homebrew/limp", "in_path": DISADVANTAGES, "name": "Limp", "summary": "Slow.", "text": "Slow."}
    pack = json.dumps({"game": "kult", "moves": [move | telling]}).encode()
    response = Visitor(gm).send(post(ANYONE, f"{gm.campaign.url}homebrew/upload", pack=pack))
    assert (response.status_code, "would name it" in response.text) == ((422, True) if telling else (200, False))
