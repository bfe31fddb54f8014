"""Moves by intent, and terms on the pages of play."""

import pytest
from bs4 import BeautifulSoup

from characters.queries import everyone
from rules.games import GAMES
from tests.characters.builder.conftest import words
from tests.characters.concepts.test_concept_pages import WOLF, choose
from tests.support import cast
from tests.support.cast import HTMX, act
from tests.support.playtest import book
from tests.table.homebrew.verbs import error, move, upload


def page(client, path):
    response = client.get(path)
    assert response.status_code == 200, path
    return BeautifulSoup(response.text, "html.parser")


def made(client, campaign, concept):
    return choose(client, campaign, concept)["HX-Redirect"]


def rolls(client, home):
    return {one["aria-label"]: one["hx-get"] for one in page(client, f"{home}intents")(class_="btn-roll")}


def test_an_intent_shows_its_own_stats_bonus_with_debilities_and_opens_that_roll(owner, owner_client, campaign):
    """The werewolf has STR 16, DEX 15 and CHA 12, and Weakened is −1 to STR and DEX."""
    home = made(owner_client, campaign, WOLF)
    assert page(owner_client, home).find("a", string="What are you trying to do?")["href"] == f"{home}intents"
    wanted = {"Sneak or dodge: Roll DEX +1", "Persuade or lie: Roll CHA +0", "Fight: Roll STR +2"}
    assert wanted | {"Anything else risky: Roll"} <= rolls(owner_client, home).keys()
    act(owner, everyone(owner)[0].id, "debility", name="weakened", marked=True)
    tray = page(owner_client, rolls(owner_client, home)["Sneak or dodge: Roll DEX +0"])
    assert (tray.h2.text, tray.find(id="tray-stats").find(checked=True)["value"]) == ("Defy Danger", "dex")
    assert [link.text for link in tray.find(class_="words-here")("a")][:2] == ["DEX", "Weakened"]


def test_a_characters_own_moves_stand_under_their_intent_or_after_them_all(owner_client, teammate_client, campaign):
    home = made(owner_client, campaign, "umf/concept/vampire")
    hero = home.split("/")[2]
    listed = words(owner_client.get(f"{home}intents"))
    assert listed.index("What else you can do") < listed.index("Vampiric Thirst") and "Bad Penny" not in listed
    owner_client.post(f"{home}do", {"type": "take_move", "move": "umf/rogue/like-a-bad-penny"}, headers=HTMX)
    names = [one.b.text for one in page(owner_client, f"{home}intents")(class_="intent")]
    assert names[:2] == ["Sneak or dodge", "Like a Bad Penny"] and names.count("Like a Bad Penny") == 1
    found = words(owner_client.get(f"/ch/{hero}/open/found-moves?key=hiding"))
    assert found.index("Like a Bad Penny") < found.index("Defy Danger")
    assert rolls(teammate_client, home) == {}


def test_a_secret_move_is_listed_for_its_holder_alone(kult_gm, browser_of):
    player, other = cast.owner(kult_gm.campaign), cast.teammate(kult_gm.campaign)
    agent = cast.make(player, archetype="agent")
    act(player, agent, "write_trait", kind="disadvantage", name="MARKER", rolls=True)
    assert "MARKER" in browser_of(player).get(f"/ch/{agent}/intents").text
    assert "MARKER" not in words(browser_of(other).get(f"/ch/{agent}/intents"))


def test_a_table_adds_its_own_intents_and_search_finds_them(gm_client, owner_client, campaign):
    home = made(owner_client, campaign, WOLF)
    intent = {"id": "homebrew/dance", "name": "Dance", "move": "umf/basic/defy-danger", "stat": "cha"}
    pack = {"intents": [{**intent, "words": ["tango"]}]}
    assert "Only the GM" in error(upload(owner_client, campaign, pack))[1]
    assert upload(gm_client, campaign, {**pack, "moves": [move("Waltz")]}).status_code == 200
    assert "Dance: Roll CHA +0" in rolls(owner_client, home)
    assert words(owner_client.get(f"{campaign.url}search/hits?q=tango")).startswith("1 found Defy Danger Dance move")
    assert "Leads to Defy Danger" in words(owner_client.get(f"{campaign.url}homebrew-rule/homebrew/dance"))


@pytest.mark.parametrize("game", GAMES)
def test_terms_are_on_every_kind_of_page_never_inside_a_control_and_all_in_the_glossary(db, browser_of, game):
    gm = cast.gm(game)
    player, rules = cast.owner(gm.campaign), book(game)
    client, concept = browser_of(player), next(iter(rules.concepts))
    home = made(client, gm.campaign, concept)
    attack = rules.intents[f"{game}/intent/fight"].move
    client.post(f"{home}do", {"type": "xp", "amount": 1}, headers=HTMX)
    sheet = ["", "intents", f"roll?move={attack}", f"open/move?key={attack}", "open/xp", "open/bonuses"]
    paths = [*(home + end for end in sheet), f"{gm.campaign.url}log", f"{gm.campaign.url}new/concept/{concept}"]
    paths += [f"{home}build/{'traits' if game == 'kult' else 'moves'}", f"/rules/{game}/paths/{attack.split('/')[1]}/"]
    defined = {f"/rules/{game}/terms/#{one['id']}" for one in page(client, f"/rules/{game}/terms/").dl("div")}
    for path in paths:
        links = page(client, path)(class_="term")
        assert links and {link["href"] for link in links} <= defined, path
        assert not [link for link in links if link.find_parent(["a", "button", "label", "summary"])], path
