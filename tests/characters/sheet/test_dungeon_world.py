"""What a Dungeon World sheet adds to the generic pages, and how it meets undo and the archive."""

import re
from html import unescape

import pytest

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from campaigns.models import Mission
from characters.models import Character
from characters.sheet.actions import NewCharacter, Outline
from rules.engine.building.concepts import FromConcept
from rules.games import GAMES
from table.demo.script import start_demo
from tests.support import cast
from tests.support.cast import act, sheet_of
from tests.table.homebrew.verbs import upload

pytestmark = pytest.mark.sqlite

PREPARE, CAST = "dw/wizard/prepare-spells", "dw/wizard/cast-a-spell"
MISSILE, UNSEEN = "dw/wizard/magic-missile", "dw/wizard/invisibility"


@pytest.fixture
def gm(db):
    return cast.gm("dw", "The Drowned Bell")


def made(seat, playbook):
    build = FromConcept(concept=f"dw/concept/{playbook}")
    return perform(seat, NewCharacter(outline=Outline(name=playbook.title()), build=build, ready=True)).subject_id


def forget(seat, wizard, spell):
    return act(seat, wizard, "roll", move=CAST, faces=[3, 3], answers={"cast": spell}, chosen=["weak:2"])


def test_the_sheet_shows_what_the_class_has_and_nothing_of_another_game(owner, browser_of):
    wizard = made(owner, "wizard")
    page = browser_of(owner).get(f"/ch/{wizard}/").text
    wanted = ("Unravel part of a magical mystery", "Shaky", "Ready to cast", "Eat and sleep", "<small>d4</small>")
    assert [words for words in wanted if words not in page] == []
    assert [words for words in ("Talents", "Getting by", "Sunset", "What are you afraid of") if words in page] == []


def test_an_attacks_tray_offers_its_damage_without_a_roll(owner, browser_of):
    fighter, client = made(owner, "fighter"), browser_of(owner)
    attack, guard = (client.get(f"/ch/{fighter}/roll?move=dw/basic/{one}").text for one in ("volley", "defend"))
    assert "With what?" in client.get(re.search(r'hx-get="([^"]+)">Just deal damage', attack)[1]).text
    assert "/use?" not in guard


@pytest.mark.extended
@pytest.mark.parametrize("playbook", ["cleric", "ranger"])
def test_every_step_and_drawer_opens(owner, browser_of, playbook):
    hero, client = made(owner, playbook), browser_of(owner)
    act(owner, hero, "xp", amount=8)
    steps = [f"build/{step.id}" for step in GAMES["dw"].build_steps]
    drawers = ["coin", "xp", "edit", "damage", "number?key=damage", "details?key=alignment", "list?key=dw-bonds"]
    drawers += [f"prepare?key={move}" for move in sheet_of(owner, hero).moves]
    pages = [*steps, "add-move", "level-up", *(f"open/{one}" for one in drawers)]
    assert {page: status for page in pages if (status := client.get(f"/ch/{hero}/{page}").status_code) != 200} == {}


def test_undoing_one_lost_spell_leaves_the_other_lost(owner):
    wizard = made(owner, "wizard")
    first, _ = forget(owner, wizard, MISSILE), forget(owner, wizard, UNSEEN)
    perform(owner, Undo(entry=first.id))
    assert sheet_of(owner, wizard).state.forgotten == {f"wizard:{UNSEEN}": 1}


def test_undoing_a_preparation_loses_the_spell_again(owner):
    wizard = made(owner, "wizard")
    forget(owner, wizard, MISSILE)
    before = sheet_of(owner, wizard).state
    perform(owner, Undo(entry=act(owner, wizard, "prepare_spells", move=PREPARE, spells=[MISSILE] * 2).id))
    assert sheet_of(owner, wizard).state == before and before.forgotten


def test_a_campaign_comes_back_from_its_file_whole(gm, owner, program_of, client):
    wizard = made(owner, "wizard")
    forget(owner, wizard, MISSILE)
    file = program_of(gm).get(f"/api/v1/campaigns/{gm.campaign_id}/export").content
    reply = client.post("/api/v1/campaigns/import", file, "application/json")
    assert reply.status_code == 201
    states = list(Character.objects.values_list("state", flat=True))
    assert len(states) == 2 and states[0] == states[1] and states[0]["forgotten"] and states[0]["kit"]


@pytest.mark.extended
def test_every_kind_of_page_that_the_demo_links_to_opens(db, browser_of):
    gm = start_demo("dw")
    client, waiting, seen = browser_of(gm), [gm.campaign.url], {}
    while waiting:
        address = waiting.pop()
        # One address of each shape is enough.
        shape = re.sub(r"[0-9a-f]{8,}|(?<==)[^&]*|(?<=homebrew-rule/).*|(?<=concept/).*", "", address)
        if shape not in seen:
            reply = client.get(address, follow=True)
            seen[shape] = reply.status_code
            links = re.findall(r'(?:href|hx-get)="(/ch?/[^"#]+)', reply.text) if "html" in reply["Content-Type"] else []
            # Rolling one part again sends the generator's form too.
            waiting += [unescape(link) for link in links if not re.search(r"\.(pdf|zip)|/events|roll\?part=", link)]
    assert len(seen) > 50 and {shape: status for shape, status in seen.items() if status >= 400} == {}


def test_the_gms_plans_are_called_fronts(gm, gm_client):
    entry = cast.do(gm, "add_mission", name="The Salt Road")
    assert entry.text == "Front added: The Salt Road"
    pages = ("", "missions", f"missions/{Mission.objects.get().id}", "table/mission", "search/hits?q=salt", "scenes")
    for page in pages:
        reply = gm_client.get(gm.campaign.url + page)
        assert reply.status_code == 200
        assert re.findall(r"(?i).{0,20}\bmissions?\b", re.sub(r"<[^>]*>", " ", reply.text)) == [], page


def test_the_city_is_called_the_world(gm, gm_client, owner_client):
    for client, path in ((gm_client, "city"), (gm_client, "missions"), (gm_client, "board"), (owner_client, "case")):
        words = re.sub(r"<[^>]+>", " ", client.get(gm.campaign.url + path, follow=True).text)
        assert "World" in words and not re.search(r"(?i)\bcity\b", words), path


def test_homebrew_offers_a_class_and_no_playbook(gm, gm_client):
    assert "New class" in gm_client.get(f"{gm.campaign.url}homebrew").text


def test_the_invitation_names_the_game(gm, client):
    assert "A game of Dungeon World" in client.get(f"/join/{gm.campaign.join_code}").text


def test_a_session_opens_without_waiting_for_answers(gm, owner, gm_client):
    made(owner, "fighter")
    cast.do(gm, "start_session")
    assert "Nobody has anything to answer" in gm_client.get(f"{gm.campaign.url}start-session").text


def test_the_spells_drawer_leads_to_preparing(owner, owner_client):
    drawer = owner_client.get(f"/ch/{made(owner, 'wizard')}/open/spells").text
    assert "Magic Missile" in drawer and "Prepare spells" in drawer


def test_the_spells_drawer_passes_over_spells_that_cannot_be_prepared_yet(gm, gm_client, owner, owner_client):
    choice = {"id": "prepared", "label": "Hymns", "kind": "spell", "lists": ["cleric"], "budget": 1}
    hymns = {"id": "homebrew/choir/hymns", "name": "Hymns", "choices": [{**choice, "if": "level > 2"}]}
    sent = upload(gm_client, gm.campaign, {"paths": [{"id": "homebrew/choir", "name": "Choir"}], "moves": [hymns]})
    assert sent.status_code == 200, sent.text
    wizard = made(owner, "wizard")
    act(owner, wizard, "take_move", move=hymns["id"])
    assert owner_client.get(f"/ch/{wizard}/open/spells").text.count("Prepare spells") == 1


def test_a_level_offers_new_moves_before_the_starting_ones(owner, owner_client):
    cleric = made(owner, "cleric")
    act(owner, cleric, "xp", amount=8)
    page = owner_client.get(f"/ch/{cleric}/level-up").text
    assert page.index("Chosen One") < page.index("Divine Guidance")
    asking = unescape(re.search(r'hx-get="([^"]*chosen-one[^"]*)"', page)[1])
    assert "Cleric class" in owner_client.get(asking).text
