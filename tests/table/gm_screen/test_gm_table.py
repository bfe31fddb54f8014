import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from markupsafe import escape

from campaigns.missions.queries import board_for
from campaigns.models import Entry, Todo
from rules.common.refusal import Refusal
from tests.support import cast, sheets
from tests.support.cast import do, post
from tests.support.playtest import book
from tests.table.verbs import open_page


@pytest.fixture
def hero(owner):
    return sheets.hero_north(owner)


def redrawn(html):
    return set(re.findall(r'<hx-partial hx-target="#([\w-]+)" hx-swap="outerMorph"', html))


def test_the_campaigns_address_leads_each_seat_to_its_own_page(
    gm, campaign, owner, owner_client, spectator, browser_of
):
    assert owner_client.get(campaign.url).url == f"{campaign.url}new"
    draft = sheets.draft(owner)
    assert owner_client.get(campaign.url).url == f"/ch/{draft}/build/playbook"
    cast.act(owner, draft, "play_now")
    assert owner_client.get(campaign.url).url == f"{campaign.url}party"
    assert owner_client.get(f"/ch/{draft}/").status_code == 200
    cast.do(gm, "start_session")
    assert owner_client.get(campaign.url).url == f"/ch/{draft}/"
    cast.make(owner)
    assert owner_client.get(campaign.url).url == f"{campaign.url}party"
    assert browser_of(spectator).get(campaign.url).url == f"{campaign.url}watch"


def test_a_character_made_alone_is_not_shown_a_gms_table(client, db):
    assert client.get(client.post("/solo").url.removesuffix("new")).url.endswith("/new")


def test_a_new_campaign_offers_both_links(campaign, gm_client):
    html = gm_client.get(campaign.url).text
    assert campaign.join_code in html and "Get a recovery link" in html


def test_the_table_takes_sixteen_queries_however_much_is_on_it(campaign, gm, owner, gm_client):
    def grow():
        hero = sheets.hero_north(owner)
        cast.act(owner, hero, "roll", move="Volley", faces=[4, 1, 4], signature=True)
        cast.act(owner, hero, "roll", move="Volley", faces=[1, 1])
        do(gm, "add_person", name="Elliot", in_scene=True, damage="d8", secrets=["He is afraid"])
        do(gm, "add_mission", name="The dig")
        do(gm, "add_scene", place_name=f"Pier {hero}", stage=True, keep_cast=True)
        do(gm, "write_scene_clue", scene=do(gm, "add_scene", place_name="The Heron").data["scene"], text="Boots")
        with CaptureQueriesContext(connection) as queries:
            assert gm_client.get(campaign.url).status_code == 200
        return len(queries)

    assert grow() == grow() == grow() <= 16


def test_a_tap_on_one_sheet_redraws_one_row(campaign, gm, owner, teammate, hero, gm_client):
    cast.make(teammate, name="Joe")
    catch_up = open_page(gm_client, gm, campaign.url)
    cast.act(owner, hero, "heal", amount=-17)
    assert redrawn(catch_up()) == {f"party-{hero}"}
    assert "is-down" in catch_up()
    cast.act(owner, hero, "write_gear", name="A charm")
    assert redrawn(catch_up()) == {f"party-{hero}", f"asks-{hero}"}


def test_a_character_who_comes_or_goes_redraws_the_party(campaign, gm, owner, hero, gm_client):
    catch_up = open_page(gm_client, gm, campaign.url)
    cast.make(owner, name="Joe")
    assert {"party", "asks"} <= redrawn(catch_up())
    catch_up = open_page(gm_client, gm, campaign.url)
    do(owner, "delete_character", character=hero)
    assert "party" in redrawn(catch_up()) and f"party-{hero}" not in catch_up()


def test_a_player_who_claims_to_be_on_the_table_page_gets_none_of_it(campaign, owner, hero, owner_client):
    catch_up = open_page(owner_client, owner, campaign.url)
    cast.act(owner, hero, "heal", amount=-1)
    assert "lost 1 HP" in catch_up() and not redrawn(catch_up())


def test_secret_dice_reach_no_player(campaign, gm_client, owner_client):
    gm_client.post(f"{campaign.url}secret-dice", {"dice": "3d4+70"}, headers={"HX-Request": "true"})
    assert "3d4+70" in gm_client.get(f"{campaign.url}log").text
    assert "3d4+70" not in owner_client.get(f"{campaign.url}log").text


def test_an_attack_throws_its_dice_and_counts_armor_and_piercing(gm, owner):
    target = cast.make(owner, gear=["trenchcoat"])
    npc = do(gm, "add_person", name="Elliot", damage="d4+4").subject_id
    entry = do(gm, "attack", subject=npc, character=target)
    rolled = int(re.search(r"hit for (\d)", entry.detail)[1])
    assert 5 <= rolled <= 8 and cast.sheet_of(gm, target).hp == 17 - (rolled - 1)
    do(gm, "undo", entry=entry.id)
    do(gm, "edit_person", subject=npc, piercing=1)
    do(gm, "attack", subject=npc, character=target, amount=5)
    assert cast.sheet_of(gm, target).hp == 12


def test_an_attack_names_its_attacker_only_once_revealed(campaign, gm, hero, owner_client):
    npc = do(gm, "add_person", name="Elliot", damage="d8").subject_id
    do(gm, "attack", subject=npc, character=hero, amount=2)
    seen = owner_client.get(f"{campaign.url}log").text
    assert "Something hit for 2" in seen and "Elliot" not in seen
    do(gm, "edit_person", subject=npc, revealed=True)
    assert "Elliot hit for 2" in do(gm, "attack", subject=npc, character=hero, amount=2).detail


def test_a_talent_that_is_owed_is_written_once_and_can_be_undone(campaign, gm, owner, hero, gm_client):
    cast.act(owner, hero, "roll", move="Defy Danger", stat="wis", faces=[6, 6])
    todo = Todo.objects.get(kind="talent")
    assert f"talent-{todo.id}" in gm_client.get(campaign.url).text
    entry = do(gm, "write_talent", todo=todo.id, text="Reads a room")
    with pytest.raises(Refusal, match="already done"):
        do(gm, "write_talent", todo=todo.id, text="Twice")
    assert [line.text for _, line in cast.sheet_of(gm, hero).talents] == ["Risky Parkour", "Reads a room"]
    assert f"talent-{todo.id}" not in gm_client.get(campaign.url).text
    do(gm, "undo", entry=entry.id)
    assert len(cast.sheet_of(gm, hero).talents) == 1 and not Todo.objects.get(pk=todo.id).done


def test_a_miss_leads_to_the_advice_for_that_characters_paths(campaign, owner, hero, gm_client, owner_client):
    way = f"{campaign.url}party/{hero}/miss"
    cast.act(owner, hero, "roll", move="Volley", faces=[6, 6])
    assert way not in gm_client.get(campaign.url).text
    cast.act(owner, hero, "roll", move="Volley", faces=[1, 1])
    assert way in gm_client.get(campaign.url).text and way not in owner_client.get(f"{campaign.url}log").text
    html = gm_client.get(way).text
    assert book().paths["umf/psychic"].on_a_miss[0] in html and book().paths["umf/vampire"].on_a_miss[0] not in html


def test_a_miss_with_nothing_to_offer_says_so(kult_gm, browser_of):
    do(kult_gm, "add_mission", name="Bed Fourteen")
    agent = cast.make(kult_gm, archetype="detective")
    assert "Any GM move will do" in browser_of(kult_gm).get(f"{kult_gm.campaign.url}party/{agent}/miss").text


def test_a_question_that_was_written_in_shows_once_in_the_log(kult_gm, browser_of):
    agent, asked = cast.make(kult_gm, archetype="detective"), {"weak~question1": "Who sent you?"}
    cast.act(kult_gm, agent, "roll", move="Read a Person", faces=[6, 5], answers=asked)
    log = browser_of(kult_gm).get(f"{kult_gm.campaign.url}log").text.partition('id="log"')[2].partition("</ol>")[0]
    assert log.count("Who sent you?") == 1


def test_the_gms_drawers_and_actions_are_refused_to_players(campaign, gm, owner, hero, gm_client, owner_client):
    npc = do(gm, "add_person", name="Elliot", damage="d8", revealed=True).subject_id
    blow = cast.act(owner, hero, "roll", move="Volley", faces=[6, 6]).id
    own = ("presence", "secret-dice", f"log/{blow}/deal", f"party/{hero}", f"party/{hero}/miss", "settings")
    own += ("start-session", "spectator-link", "view-as")
    for path in (*(campaign.url + one for one in own), f"{campaign.url}foes/{npc}/attack"):
        assert (gm_client.get(path).status_code, owner_client.get(path).status_code) == (200, 403), path
    before = Entry.objects.count()
    assert post(owner_client, campaign, "attack", subject=npc, character=hero).status_code == 403
    for kind in ("call_roll", "delete_campaign"):
        assert post(owner_client, campaign, kind).status_code == 403
    assert Entry.objects.count() == before


def test_the_end_page_puts_a_players_own_question_beside_their_ties(campaign, gm, teammate, hero, browser_of, owner):
    cast.make(teammate, name="Joe")
    do(gm, "end_session", answers=[True, False, False])
    page = f"{campaign.url}end-session?character={hero}"
    html = browser_of(owner).get(page).text
    assert "For Hero North" in html and ">Make rent</textarea>" in html
    assert "For Joe" in browser_of(teammate).get(page).text


def test_every_game_has_a_table(db, browser_of):
    gm = cast.gm("kult", "The Black Madonna")
    sheets.draft(cast.owner(gm.campaign))
    for path in ("", "start-session", "end-session", "settings"):
        response = browser_of(gm).get(gm.campaign.url + path)
        assert response.status_code == 200 and "downtime" not in response.text and "Manifest" not in response.text


def test_the_tables_log_leaves_out_housekeeping_when_drawn_live_and_paged(campaign, gm, owner, hero, gm_client):
    npc = do(gm, "add_person", name="Elliot", hp={"max": 30}).subject_id
    chores, play = [], []
    for _ in range(7):
        chores += [do(gm, "add_mission", name="A"), do(gm, "add_person", name="B")]
        chores.append(do(gm, "add_thread", text="C", secret=True))
        play += [do(gm, "harm_person", subject=npc, amount=1), cast.act(owner, hero, "dice", dice="d6")]
    chores.append(do(gm, "delete_person", subject=chores[1].subject_id))

    def listed(html):
        return {entry.id for entry in (*chores, *play) if f'id="entry-{entry.id}"' in html}

    table = gm_client.get(campaign.url).text
    older = gm_client.get(re.search(r'hx-get="([^"]*log/older[^"]*)"', table)[1].replace("&amp;", "&")).text
    assert listed(table) | listed(older) == {entry.id for entry in play}
    assert listed(gm_client.get(f"{campaign.url}log").text) > {chores[-1].id, chores[-2].id}
    catch_up = open_page(gm_client, gm, campaign.url)
    chores.append(do(gm, "add_mission", name="A"))
    play.append(do(owner, "add_thread", text="Who feeds the boiler?"))
    assert listed(catch_up()) == {play[-1].id}


def test_a_row_folds_extra_hold_into_a_count_and_the_dossier_has_it_all(campaign, gm, owner, hero, gm_client):
    for name in ("Nerve", "Favors", "Patience", "Grudges", "Coffee"):
        cast.act(owner, hero, "hold", name=name, amount=2)
    row = re.search(rf'<li id="party-{hero}".*?</li>', gm_client.get(campaign.url).text, re.DOTALL)[0]
    dossier = gm_client.get(f"{campaign.url}party/{hero}").text
    assert "+3<" in row and all(name in dossier for name in ("Nerve", "Coffee", "Use as a thread: Make rent"))


def test_yes_to_every_question_is_one_button(campaign, gm, hero, gm_client):
    do(gm, "start_session")
    post(gm_client, campaign, "end_session", all_yes="true", **{f"answers.{at}": "false" for at in range(3)})
    assert cast.sheet_of(gm, hero).state.xp == 3


def test_the_next_danger_is_that_of_the_mission_under_way(gm, campaign, gm_client):
    starter = next(iter(book().missions))
    do(gm, "drop_in_mission", source=starter)
    plan = board_for(gm).current
    assert str(escape(plan.next.text)) in gm_client.get(campaign.url).text


def test_a_game_with_no_ready_missions_takes_a_name_for_the_first(db, browser_of):
    gm = cast.gm("kult")
    assert 'value="add_mission"' in browser_of(gm).get(f"{gm.campaign.url}table/mission").text
