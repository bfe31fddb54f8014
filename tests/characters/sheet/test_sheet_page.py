"""What the sheet shows, and to whom."""

import gzip
import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.changes.perform import perform
from campaigns.models import Subject
from characters.sheet.note_actions import WriteNote
from characters.sheet.tie_actions import AddWish, Entangle
from tests.support import sheets
from tests.support.cast import act, make, sheet_of
from tests.support.playtest import book, move_id


def words(response, part=None):
    """The text of a reply, or of its element with that id."""
    assert response.status_code == 200
    html = response.content.decode()
    if part:
        start = re.search(rf'<(\w+) id="{part}"[^>]*>', html)
        depth, html = 1, html[start.end() :]
        for tag in re.finditer(rf"<(/?){start[1]}\b", html):
            depth += -1 if tag[1] else 1
            if not depth:
                html = html[: tag.start()]
                break
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


@pytest.fixture
def hero(owner):
    return sheets.hero_north(owner)


@pytest.fixture
def show(owner_client):
    return lambda character, part=None: words(owner_client.get(f"/ch/{character}/"), part)


def test_hero_north_has_the_books_numbers(hero, show):
    assert "HP 17 / 17 Armor 0 XP 0 / 8" in show(hero, "vitals")
    assert "Load 5 / 9" in show(hero, "gear")
    assert show(hero, "moves").count("Pending") == 1
    assert "Make rent" in show(hero, "wishes")


@pytest.mark.parametrize(
    ("debility", "shown"),
    [
        ("weakened", "STR −2 8 DEX −1 12 Weakened −1"),
        ("dazed", "INT 0 13 WIS +1 16 Dazed −1"),
        ("miserable", "CON −1 9 CHA 0 15 Miserable −1"),
    ],
)
def test_a_debility_stands_under_the_two_stats_that_it_lowers(hero, owner, show, debility, shown):
    act(owner, hero, "debility", name=debility, marked=True)
    assert shown in show(hero, "stats")


def test_roll_buttons_follow_a_debility(hero, owner, show):
    assert "Poltergeist Psychic Roll WIS +2" in show(hero, "moves")
    act(owner, hero, "debility", name="dazed", marked=True)
    assert "Poltergeist Psychic Roll WIS +1" in show(hero, "moves")


def test_hold_is_pinned_only_while_there_is_some(hero, owner, show):
    assert "Poltergeist" not in show(hero, "vitals")
    act(owner, hero, "hold", name="Poltergeist", amount=2)
    assert "Poltergeist 2" in show(hero, "vitals")


def test_each_is_offered_their_own_way_of_dying(hero, owner, show):
    vampire = sheets.vampire(owner)
    assert "Last Breath" not in show(hero, "waiting")
    for character in (hero, vampire):
        act(owner, character, "damage", amount=30)
    assert "Last Breath Roll" in show(hero, "waiting")
    assert "Vampiric Advantages Roll" in show(vampire, "waiting")
    assert "Last Breath Roll" not in show(vampire, "waiting")


def test_last_breath_is_offered_again_only_after_fresh_damage(hero, owner, show):
    def offered_after(kind, **fields):
        act(owner, hero, kind, **fields)
        return "Last Breath Roll" in show(hero, "waiting")

    breath = {"move": move_id("Last Breath"), "faces": [5, 5]}
    assert offered_after("damage", amount=30)
    assert not offered_after("roll", **breath)
    assert "Fresh damage calls for another" in show(hero, "waiting")
    assert offered_after("damage", amount=1)
    assert not offered_after("roll", **breath)
    assert not offered_after("heal", amount=1)
    assert offered_after("heal", amount=-1)


def test_level_up_appears_at_level_plus_seven_and_retire_at_the_top(hero, owner, show):
    act(owner, hero, "xp", amount=7)
    assert "Level up" not in show(hero, "waiting")
    act(owner, hero, "xp", amount=1)
    assert "Level up" in show(hero, "waiting")
    act(owner, hero, "numbers", level=10)
    act(owner, hero, "xp", amount=9)
    assert show(hero, "waiting").endswith("Retire")


def test_a_card_waits_until_it_is_put_aside(owner, show):
    vampire = sheets.vampire(owner)
    act(owner, vampire, "state", id=book().moves[move_id("Vampiric Advantages")].states[0].id, on=True)
    act(owner, vampire, "time", event="sunset")
    cards = sheet_of(owner, vampire).state.cards
    assert cards
    for key, card in cards.items():
        assert book().moves[card.move].name in show(vampire, "waiting")
        act(owner, vampire, "dismiss_card", key=key)
    assert show(vampire, "waiting") == ""


def test_an_empty_draft_lists_its_gaps(owner, show):
    draft = sheets.draft(owner)
    assert "Play now" in show(draft, "waiting")
    assert "A background" in show(draft, "loose-ends")


def test_every_link_on_a_draft_leads_somewhere(owner, owner_client):
    draft = sheets.draft(owner)
    act(owner, draft, "xp", amount=8)
    links = set(re.findall(r'href="(/(?:ch|people)/[^"]+)"', owner_client.get(f"/ch/{draft}/").content.decode()))
    assert {f"/ch/{draft}/level-up", f"/ch/{draft}/add-move", f"/ch/{draft}/build/look"} <= links
    assert {owner_client.get(link, follow=True).status_code for link in links} == {200}


def test_only_the_gm_can_confirm_a_pending_move(hero, show, gm_client):
    assert "Confirm" not in show(hero, "moves")
    assert "Confirm" in words(gm_client.get(f"/ch/{hero}/"), "moves")


def test_private_notes_reach_the_player_and_the_gm_alone(hero, owner, teammate, show, gm_client, teammate_client):
    perform(owner, WriteNote(character=hero, private=True, text="I kept the key"))
    assert "I kept the key" in show(hero)
    assert "I kept the key" in words(gm_client.get(f"/ch/{hero}/"))
    assert "I kept the key" not in words(teammate_client.get(f"/ch/{hero}/"))
    Subject.objects.filter(pk=hero).update(lent_to=teammate)
    borrowed = words(teammate_client.get(f"/ch/{hero}/"))
    assert "You have borrowed Olive’s sheet" in borrowed
    assert "I kept the key" not in borrowed


def test_another_players_sheet_has_no_button_that_changes_it(hero, owner, teammate_client, owner_client):
    act(owner, hero, "damage", amount=30)
    acting = re.compile(r'<button[^>]*(hx-post="/ch/|/roll\?|/use\?)|<textarea')
    assert acting.search(owner_client.get(f"/ch/{hero}/").content.decode())
    seen = teammate_client.get(f"/ch/{hero}/")
    assert not acting.search(seen.content.decode())
    assert "Olive plays this character" in words(seen, "whose")


def test_a_stranger_finds_nothing(hero, stranger_client):
    assert stranger_client.get(f"/ch/{hero}/").status_code == 404
    assert stranger_client.get(f"/ch/{hero}/open/damage").status_code == 404


@pytest.mark.parametrize("who", ["owner_client", "gm_client", "teammate_client"])
def test_queries_stay_at_ten_however_much_is_on_it(hero, owner, request, who):
    client = request.getfixturevalue(who)

    def count():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/ch/{hero}/").status_code == 200
        return len(queries)

    before = count()
    for number in range(8):
        perform(owner, Entangle(character=hero, name=f"Contact {number}", text="Owes me"))
        perform(owner, AddWish(character=hero, kind="desire", text=f"Wish {number}"))
        act(owner, hero, "write_gear", name=f"Thing {number}")
        act(owner, hero, "roll", stat="wis")
    assert count() == before <= 10


def test_a_long_sheet_is_small_on_the_wire(owner, gm, owner_client):
    elder = sheets.elder_vampire(owner, gm)
    assert len(sheet_of(owner, elder).moves) == 25
    assert len(gzip.compress(owner_client.get(f"/ch/{elder}/").content)) < 25_000


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("share", range(8))
def test_every_move_has_a_card_and_a_drawer(owner, owner_client, share):
    moves = [move for move in book().moves.values() if book().path_of(move).kind != "common"]
    # A move can't share a sheet with the one that it replaces.
    first, second = ([move for move in moves if bool(move.replaces) == replacing] for replacing in (False, True))
    moves = first[share::7] if share < 7 else second
    character = make(owner, *(move.id for move in moves))
    shown = words(owner_client.get(f"/ch/{character}/"), "moves")
    for move in moves:
        assert move.name in shown
        assert move.name in words(owner_client.get(f"/ch/{character}/open/move", {"key": move.id}))
    for counter in sheet_of(owner, character).counters:
        assert counter.name in words(owner_client.get(f"/ch/{character}/open/counter", {"key": counter.id}))
    assert "Any number" in words(owner_client.get(f"/ch/{character}/open/damage"))


@pytest.mark.parametrize(
    ("drawer", "key", "says"),
    [
        ("number", "max_hp", "Playbook +8 Constitution +9 Maximum HP 17"),
        ("number", "max_load", "Carried 5"),
        ("number", "armor", "Armor 0"),
        ("number", "damage", "Damage bonus +0"),
        ("scores", "", "WIS +2 Score 16 gives +2"),
        ("xp", "", "8 XP to level up"),
        ("bonuses", "", "Poltergeist"),
        ("counter", "poltergeist", "What it buys"),
        ("moves", "", "Make Camp"),
        ("found-moves", "vamp out", "Vamp Out Vampire · not on the sheet"),
        ("found-moves", "zzzzqq", "No move matches"),
        ("move", move_id("Tough-Minded"), "Pending the GM’s word"),
        ("add-gear", "", "From the rules"),
        ("list", "talents", "Talents"),
        ("details", "living", "Income"),
        ("spells", "", "Read the spell lists"),
        ("dice", "", "2d6"),
        ("ties", "", "My old partner"),
        ("edit", "", "Maximum load 9"),
    ],
)
def test_drawers(hero, owner_client, teammate_client, drawer, key, says):
    for client in (owner_client, teammate_client):
        assert says in words(client.get(f"/ch/{hero}/open/{drawer}", {"key": key}))


@pytest.mark.parametrize(("address", "status"), [("nothing", 404), ("gear?key=gone", 409), ("move?key=no", 422)])
def test_a_drawer_for_something_that_isnt_there_is_refused(hero, owner_client, address, status):
    assert owner_client.get(f"/ch/{hero}/open/{address}").status_code == status


def test_a_drawer_acts_only_for_those_who_play_the_sheet(hero, owner, owner_client, teammate_client):
    address, form, htmx = (
        f"/ch/{hero}/open/bonuses",
        {"type": "hold", "name": "Luck", "amount": 2},
        {"HX-Request": "true"},
    )
    assert teammate_client.post(address, form, headers=htmx).status_code == 403
    assert "Luck 2" in words(owner_client.post(address, form, headers=htmx))
    assert sheet_of(owner, hero).state.pools == {"own:Luck": 2}


def test_my_sheet_opens_the_only_one_and_otherwise_a_choice(owner, teammate, campaign, owner_client):
    def goes_to():
        return owner_client.get(f"{campaign.url}sheet").url

    assert goes_to() == f"{campaign.url}mine"
    assert words(owner_client.get(goes_to()), "mine") == "You have no character here yet Make a character"
    borrowed = make(teammate, name="Wren")
    Subject.objects.filter(pk=borrowed).update(lent_to=owner)
    assert goes_to() == f"/ch/{borrowed}/"
    make(owner, name="Joe")
    assert goes_to() == f"{campaign.url}mine"
    make(teammate, name="Dallas")
    assert re.fullmatch("Wren Dedicated Joe Dedicated Play and Me .*", words(owner_client.get(goes_to()), "mine"))


def test_the_party_page_puts_ones_own_first(hero, teammate, spectator, campaign, teammate_client, browser_of):
    make(teammate, name="Wren")
    shown = words(teammate_client.get(f"{campaign.url}party"), "party")
    assert re.match("The party .* Wren Dedicated · You .* Hero North Dedicated · Psychic · Olive 17 / 17 HP", shown)
    assert words(browser_of(spectator).get(f"{campaign.url}party"), "party").startswith("The party Hero North")
