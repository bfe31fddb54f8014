import re
from html import unescape

import pytest
from django.template import engines

from rules import library
from rules.games import GAMES
from rules.packs import loading
from rules.packs.catalogue import Catalogue
from rules.reference.links import rule_url
from tests.support.games import DRAWN_APART
from tests.support.terms import unmarked

pytestmark = pytest.mark.django_db
SHOWN = ("moves", "paths", "playbooks", "articles", "spells", "gear", "gm_lists", "tables", "foe_tiers")


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", unmarked(html))).replace("\u2060", "").split())


def with_moves(*moves):
    return Catalogue(*library.catalogue("umf").packs, loading.validate({"game": "umf", "moves": list(moves)}))


def full_move(move, rules):
    template = engines.all()[0].from_string(
        '{% from "rules/move.html" import full_move %}{{ full_move(move, rules, game) }}'
    )
    return template.render({"move": move, "rules": rules, "game": GAMES["umf"]})


@pytest.mark.parametrize("game", DRAWN_APART)
def test_every_rule_is_on_a_page_that_links_lead_to(client, game, django_assert_num_queries):
    rules = library.catalogue(game)
    assert len(rules.moves) >= 11
    pages, waiting = {}, {f"/rules/{game}/"}
    with django_assert_num_queries(0):
        while waiting:
            address = waiting.pop()
            response = client.get(address)
            assert response.status_code == 200, address
            pages[address] = response.text
            waiting |= set(re.findall(rf'href="(/rules/(?:{game}/[^"#.]*|credits/)?)["#]', response.text)) - set(pages)
    for address, page in pages.items():
        ids = re.findall(r' id="([^"]+)"', page)
        assert len(ids) == len(set(ids)), address
    for section in SHOWN:
        for rule in rules.sections[section].values():
            address, _, anchor = rule_url(rules, section, rule.id).partition("#")
            assert rule.name in unescape(pages[address]), rule.id
            assert not anchor or f'id="{anchor}"' in pages[address], rule.id


@pytest.mark.parametrize("address", ["chess/", "chess/hits/", "umf/paths/nope/", "umf/articles/%00/", "kult/spells/"])
def test_what_is_not_there(client, address):
    assert client.get(f"/rules/{address}").status_code == 404


def test_search_works_without_scripts_and_escapes(client):
    assert 'href="/rules/umf/paths/basic/#basic-volley"' in client.get("/rules/umf/hits/?q=voley").text
    assert "Search results" in client.get("/rules/umf/?q=voley").text
    page = client.get("/rules/umf/", {"q": '"><xqzj>'}).text
    assert "Nothing in the rules matches" in page
    assert "<xqzj>" not in page


def test_credits(client):
    page = client.get("/rules/credits/").text
    for name in ("Tam H", "CC BY 4.0", "Sage LaTorra", "Adam Koebel", "Jeremy Strandberg", "unofficial"):
        assert name in page


def test_a_move_in_full():
    rules = with_moves(
        {"id": "homebrew/x/lender", "name": "Lender", "options": [{"text": "Lent", "borrow": ["homebrew/x/lender"]}]},
        {
            "id": "homebrew/x/all",
            "name": "All",
            "text": "Trigger <b>.",
            "roll": {
                "strong": {"text": "Good", "do": [{"do": "gain", "pool": "luck", "amount": 3}]},
                "weak": {"text": "Fair", "borrow": ["homebrew/x/lender"]},
            },
            "options": [{"text": "Own", "if": "has('homebrew/x/lender')"}],
            "buttons": [{"text": "Rest", "do": [{"do": "heal", "amount": "1d6 + level"}]}],
            "pools": [
                {"id": "luck", "name": "Luck", "menu": [{"text": "Buy", "do": [{"do": "spend", "pool": "luck"}]}]}
            ],
            "choices": [{"id": "hue", "label": "Hue", "options": [{"id": "red", "text": "Red"}]}],
            "requires": {"if": "level > 1", "says": "Needs age"},
            "ruling": "So be it.",
            "table": "Count it.",
        },
    )
    html = full_move(rules.moves["homebrew/x/all"], rules)
    assert "Trigger &lt;b&gt;." in html
    for expected in (
        "10+ Good (+3 Luck)",
        "7–9 Fair Options from Lender Lent",
        "The GM makes a move.",
        "Options Own (only if you have Lender)",
        "Rest (heal 1d6 + your level)",
        "Spending Luck Buy (spend 1 Luck)",
        "Hue choose 1 Red",
        "Requirement: Needs age",
        "Our ruling: So be it.",
        "Left to the table: Count it.",
    ):
        assert expected in words(html)


def test_kept_html_belongs_to_one_catalogue_and_never_to_a_draft():
    official = library.catalogue("umf")
    volley = official.moves["umf/basic/volley"]
    before = full_move(volley, official)
    changed = with_moves({"id": volley.id, "name": "Volley", "text": "House rule."})
    assert words(full_move(changed.moves[volley.id], changed)) == "House rule."
    assert words(full_move(changed.moves[volley.id], official)) == "House rule."
    assert full_move(volley, official) == before


def way_back(client, referrer=""):
    page = client.get("/rules/umf/paths/basic/", headers={"Referer": referrer}).text
    return set(re.findall(r'href="([^"]*)">(?:<svg.*</svg>)?Back to your game', page))


def test_the_way_back_lasts_while_the_reader_stays_in_the_reference(client, campaign):
    log = f"{campaign.url}log"
    assert way_back(client) == set()
    assert way_back(client, f"http://testserver{log}") == {log}
    assert way_back(client, "http://testserver/rules/umf/") == {log}
    assert way_back(client, "http://testserver/") == set()
    assert way_back(client, "http://testserver/rules/umf/") == set()


@pytest.mark.parametrize("address", ["https://example.com/c/x/log", "//example.com/c/x/log", "http://[", "/nowhere"])
def test_the_way_back_never_leaves_the_site(client, address):
    assert way_back(client, address) == set()
    client.cookies["rules_way_back"] = address
    assert way_back(client) == set()


def test_the_gm_keeps_the_campaigns_links_in_the_reference(gm_client, campaign):
    page = gm_client.get("/rules/umf/gear/", headers={"Referer": f"http://testserver{campaign.url}"}).text
    assert re.findall(r'aria-current="page">(\w+)</a>', page) == ["Rules"]
    assert f'href="{campaign.url}city"' in page
