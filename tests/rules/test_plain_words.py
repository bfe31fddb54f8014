"""No page or PDF prints a formula, a field path or a regular expression, and the reference has what the book has."""

import re
from html import unescape

import pytest
from django.template import engines

from campaigns.changes.perform import perform
from characters.models import Character
from characters.queries import member
from characters.sheet.actions import NewCharacter
from exchange.exporters.paper import documents
from rules import library
from rules.games import GAMES
from rules.reference import search
from rules.reference.links import rule_url
from tests.support import cast
from tests.support.playtest import Party, book, move_id

pytestmark = pytest.mark.django_db

MACHINERY = re.compile(
    "|".join(
        (
            r"\b(?:min|max|half|dice|held|cap|has|state|chose|toggled|tagged)\(",  # a formula as it is written
            r"\b[a-z]+_[a-z]+\b|[=!<>]=|\d \* ",
            r"\(1 if |the (?:higher|lower) of \S+ and|\(\(|\dd\(",  # or read out sign by sign
            r"\b(?:umf|kult|homebrew)/[a-z]|\b[a-z]+\.\d+\.[a-z]+|\{[a-z-]+\}",  # an id, a field path, a blank
            r"\[a-z|\^\[|\\[dwsx]",  # a regular expression
            r"\b[A-Z]\w+\([a-z_]+=",  # Python
        )
    )
)


def words(html):
    text = re.sub(r"<(script|style|svg)\b.*?</\1>|<[^>]+>", " ", html, flags=re.DOTALL)
    return " ".join(unescape(text).replace("\u2060", "").split())


def machinery(html):
    text = words(html)
    return [text[max(0, found.start() - 40) : found.end() + 40] for found in MACHINERY.finditer(text)]


def render(source, **context):
    return engines.all()[0].from_string(source).render(context)


def move_page(name):
    rules = library.catalogue("umf")
    source = '{% from "rules/move.html" import full_move %}{{ full_move(move, rules, game) }}'
    return words(render(source, move=rules.move(move_id(name)), rules=rules, game=GAMES["umf"]))


def page(client, section, rule_id):
    return words(client.get(rule_url(library.catalogue("umf"), section, rule_id)).text)


@pytest.mark.parametrize(
    "printed",
    [
        "choose 1 + (1 if you chose “Mortal form”)",
        "write in the higher of 1 and ((1 if you have Degree) + 1)",
        "heal 1d(base HP)",
        "held('grit') == 0",
        "heal max_hp",
        "moves.0.roll",
        "umf/basic/volley",
        "should match ^[a-z0-9]",
        "Known as {reputation}",
    ],
)
def test_the_check_sees_machinery(printed):
    assert machinery(f"<p>{printed}</p>")


@pytest.mark.parametrize("game", GAMES)
def test_no_page_of_the_reference_prints_machinery(client, game):
    rules = library.catalogue(game)
    sections = ("moves", "paths", "playbooks", "articles", "spells", "gear", "gm_lists", "tables", "foe_tiers")
    addresses = {rule_url(rules, one, key).partition("#")[0] for one in sections for key in rules.sections[one]}
    assert len(addresses) > 20
    assert {address: found for address in addresses if (found := machinery(client.get(address).text))} == {}


@pytest.mark.parametrize("game", GAMES)
def test_no_blank_playbook_or_handout_prints_machinery(game):
    rules = library.catalogue(game)
    printed = [
        documents.basic_moves(rules),
        *(documents.blank_playbook(rules, one) for one in rules.playbooks.values()),
    ]
    assert {one.title: found for one in printed if (found := machinery(one.html))} == {}


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("game", GAMES)
def test_no_move_prints_machinery_on_the_sheet_in_its_drawer_or_on_paper(game, browser_of):
    gm, rules = cast.gm(game, "Everything"), library.catalogue(game)
    build = GAMES[game].actions["playbook"](playbook=next(iter(rules.playbooks)))
    character = perform(gm, NewCharacter(build=build, ready=True)).subject_id
    row = Character.objects.get(pk=character)
    moves = [move for move in rules.moves.values() if not rules.is_borrowed(move.id)]
    own = [move for move in moves if move not in rules.common]
    row.state["moves"] = {move.id: {"order": order, "free": True} for order, move in enumerate(own)}
    row.state["gm_pools"] = dict.fromkeys(rules.pools, 1)
    row.save()
    for mission in rules.missions:
        cast.do(gm, "drop_in_mission", source=mission)
    client, holder = browser_of(gm), member(gm, character)
    assert len(holder.sheet.all_moves) == len(moves) - sum(bool(move.replaces) for move in moves)
    pages = {"sheet": client.get(f"/ch/{character}/").text, "paper": documents.character_sheet(holder).html}
    pages["brief"] = documents.session_brief(gm).html
    for move in moves:
        response = client.get(f"/ch/{character}/open/move", {"key": move.id})
        assert move.name in unescape(response.text)
        pages[move.id] = response.text
    assert {name: found for name, html in pages.items() if (found := machinery(html))} == {}


@pytest.mark.parametrize(
    ("move", "says"),
    [
        ("Community Member", "write in 1, or more with Community Icon"),
        ("Specialized", "write in 1 for each of Degree and Ivory Tower"),
        ("School of Hard Knocks", "choose 1, or 2 with Voice of Experience"),
        ("Made", "choose 2, or more with Basic Self-Improvement or Improved Self-Improvement"),
        ("Hybrid Form", "choose 2, or more with Scent of Fear"),
        ("Major Scarring", "choose up to 1 for each of your new major scars"),
        ("Vampire Survivor", "Loose ends choose any number"),
        ("Trigger", "On a 7–9 with Trigger: The GM also chooses one from Manifest Power."),
        ("Outstanding Warrants", "There is a bounty on you"),
    ],
)
def test_a_moves_page_says(move, says):
    assert says in move_page(move)


@pytest.mark.parametrize(
    ("section", "rule", "says"),
    [
        ("playbooks", "dedicated", "Maximum HP 8 + Constitution Maximum load 10 + STR"),
        ("paths", "umf/ghost", "Talk to the GM before you take one of these moves: see Going supernatural"),
        ("articles", "umf/going-supernatural", "The GM defers to your vision"),
        ("articles", "umf/going-supernatural", "Any move can be reflavored"),
        ("articles", "umf/threads", "An open question: who keeps"),
        ("articles", "umf/gear/tags-armor-and-load", "Ruling: the book doesn't say whether cover adds to armor"),
        ("articles", "umf/example-character", "HP is 8 + 9 = 17"),
        ("articles", "umf/example-entanglements", "Marisol, my sister"),
    ],
)
def test_the_reference_says(client, section, rule, says):
    assert says in page(client, section, rule)


def test_the_generators_example_reads_the_tables_rightly():
    tables = {table.name: table for table in book().tables.values()}
    rolls = re.findall(r"^\| (.+) \| (\d+) \| (.+) \|$", book().articles["umf/example-generators"].text, re.MULTILINE)
    assert len(rolls) == 14
    for name, number, result in rolls:
        rows = zip(tables[name].rows, tables[name].spans, strict=True)
        assert [row.text for row, span in rows if int(number) in span] == [result]


def test_the_example_roll_comes_out_as_told():
    wren = Party().make(playbook="fast", scores={"dex": 16}, gear=["pistol"])
    assert wren.roll("Defy Danger", 2, 4, stat="dex").total == 8
    shot = wren.roll("Volley", 5, 3)
    assert (shot.total, shot.damage.amount, shot.damage.piercing) == (10, 5, 1)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("hold", "Hold, forward and ongoing"),
        ("ongoing", "Hold, forward and ongoing"),
        ("debility", "Debilities"),
        ("debilities", "Debilities"),
        ("advantage", "How to play"),
        ("entanglement", "Sample entanglements, dreads and desires"),
    ],
)
def test_a_search_for_a_term_gives_its_rule_first(typed, first):
    assert search.find(book(), typed)[0].title == first
