"""Changing a rule that sheets use: who may, what it says beforehand and in the log, and what it does."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from campaigns.changes.perform import perform
from campaigns.models import Entry
from characters.sheet.actions import OnSheet
from exchange.archive.parsing.homebrew import sound
from rules import library
from rules.common.refusal import Refusal
from rules.games.kult.traits import WriteTrait
from rules.models import Move
from rules.packs import transfer
from tests.rules.kult.agent import write_trait
from tests.support import cast
from tests.support.cast import post
from tests.support.terms import unmarked
from tests.table.homebrew.verbs import error, form_at, fresh, last_entry, named, rules, send, undo, upload, write

SEANCE = {"name": "Seance", "stats": "wis", "strong.text": "Hold 3.", "strong.hold": "3", "weak.text": "Hold 1."}


def sheet(seat, hero):
    return cast.sheet_of(fresh(seat), hero)


def asked(client, campaign, section, rule):
    return " ".join(client.get(f"{campaign.url}homebrew/{section}/delete/{rule.id}").text.split())


def test_a_rule_is_changed_by_its_author_or_the_gm(gm_client, owner_client, teammate_client, campaign, teammate):
    made = write(owner_client, campaign, "moves/new", SEANCE)
    cast.make(fresh(teammate), {"id": made.id})
    page = f"moves/edit/{made.id}"
    opened = form_at(owner_client, campaign, page)
    assert teammate_client.get(f"{campaign.url}homebrew/{page}").status_code == 403
    assert send(teammate_client, campaign, page, {"name": "Mine"}, form=opened).status_code == 403
    assert (
        "whoever wrote it" in error(upload(teammate_client, campaign, {"moves": [{**made.as_data(), "name": "X"}]}))[1]
    )
    listed = [client.get(f"{campaign.url}homebrew").text for client in (gm_client, owner_client, teammate_client)]
    assert ["Edit Seance" in text for text in listed] == [True, True, False]
    for client, name in ((gm_client, "By the GM"), (owner_client, "By its author")):
        write(client, campaign, page, {"name": name})


def test_the_log_says_what_changed_and_the_gm_undoes_it(gm_client, owner_client, campaign):
    made = write(owner_client, campaign, "moves/new", SEANCE)
    changes = {"strong.hold": "9", "stats": "cha", "bonuses.0.kind": "armor", "bonuses.0.amount": "2"}
    write(owner_client, campaign, f"moves/edit/{made.id}", {"name": "Seance", **changes})
    assert last_entry(campaign).detail == (
        "Stats: “WIS” is now “CHA”. On a 10+: “Hold 3. (+3 Seance hold)” is now “Hold 3. (+9 Seance hold)”. "
        "Effects: added “+2 armor”."
    )
    undo(gm_client, campaign)
    assert named(campaign, "Seance") == made


def test_a_rule_with_no_author_is_the_gms_and_its_only_users(owner_client, gm_client, campaign, owner, teammate):
    made = write(gm_client, campaign, "moves/new", SEANCE)
    page = f"{campaign.url}homebrew/moves/edit/{made.id}"
    cast.make(fresh(owner), {"id": made.id})
    assert owner_client.get(page).status_code == 403
    Move.objects.filter(key=made.id).update(author="")
    assert owner_client.get(page).status_code == 200
    cast.make(fresh(teammate), {"id": made.id})
    assert [client.get(page).status_code for client in (owner_client, gm_client)] == [403, 200]


def test_a_secret_trait_with_no_author_does_not_show_whether_another_holds_it(kult_gm, browser_of):
    first, second = cast.owner(kult_gm.campaign), cast.teammate(kult_gm.campaign)
    marta, jonas = cast.make(first, archetype="agent"), cast.make(second, archetype="agent")
    trait = write_trait(kult_gm, marta, "Nerve", "disadvantage", text="Old words")
    Move.objects.filter(key=trait).update(author="")
    client, address = browser_of(first), f"/ch/{marta}/open/trait?key={trait}"
    alone = client.get(address).text
    cast.act(fresh(kult_gm), jonas, "take_trait", move=trait)
    assert "Ask the GM" in alone and client.get(address).text == alone


@pytest.mark.parametrize("kind", ["advantage", "disadvantage"])
def test_a_shared_trait_is_rewritten_by_its_author_or_the_gm(kult_gm, browser_of, kind):
    first, second = cast.owner(kult_gm.campaign), cast.teammate(kult_gm.campaign)
    marta, jonas = cast.make(first, archetype="agent"), cast.make(second, archetype="agent")
    trait = write_trait(kult_gm, marta, "Nerve", kind, text="Old words")
    cast.act(fresh(kult_gm), jonas, "take_trait", move=trait)

    def rewrite(seat, character):
        action = WriteTrait(move=trait, kind=kind, name="Nerve", text="New words")
        return perform(fresh(seat), OnSheet(character=character, action=action))

    with pytest.raises(Refusal, match="whoever wrote"):
        rewrite(second, jonas)
    drawer = browser_of(second).get(f"/ch/{jonas}/open/trait?key={trait}").text
    assert "<form" not in drawer and (first.name in drawer) == (kind == "advantage")
    entry = rewrite(first, marta)
    assert (entry.detail, entry.quiet) == ("Text: “Old words” is now “New words”.", False)
    assert Entry.objects.visible_to(second).filter(pk=entry.id).exists() == (kind == "advantage")
    cast.do(kult_gm, "undo", entry=entry.id)
    assert rules(kult_gm.campaign).moves[trait].text == "Old words"


def skipped_on_import(campaign):
    skipped = []
    sound(transfer.written(rules(campaign)), library.catalogue(campaign.game), skipped)
    return skipped


def test_undoing_a_rule_that_a_later_one_names_is_refused(gm_client, campaign):
    made = write(gm_client, campaign, "moves/new", SEANCE)
    entry = last_entry(campaign)
    write(gm_client, campaign, "gear/new", {"name": "Planchette", "move": made.id})
    assert "would break Planchette" in error(post(gm_client, campaign, "undo", entry=entry.id))[1]
    assert named(campaign, "Seance") and not skipped_on_import(campaign)
    undo(gm_client, campaign)
    assert post(gm_client, campaign, "undo", entry=entry.id).status_code == 200


def test_a_deleted_rule_does_not_come_back_without_what_it_names(gm_client, campaign):
    made = write(gm_client, campaign, "moves/new", SEANCE)
    gear = write(gm_client, campaign, "gear/new", {"name": "Planchette", "move": made.id})
    post(gm_client, campaign, "delete_rule", section="gear", id=gear.id)
    entry = last_entry(campaign)
    post(gm_client, campaign, "delete_rule", section="moves", id=made.id)
    assert post(gm_client, campaign, "undo", entry=entry.id).status_code == 409


def test_undoing_the_first_move_leaves_its_path_for_the_second(gm_client, campaign):
    write(gm_client, campaign, "moves/new", SEANCE)
    entry = last_entry(campaign)
    write(gm_client, campaign, "moves/new", {"name": "Vigil"})
    assert post(gm_client, campaign, "undo", entry=entry.id).status_code == 200
    assert (named(campaign, "Seance"), skipped_on_import(campaign)) == (None, [])
    assert named(campaign, "Vigil") and named(campaign, "Homebrew", "paths")


def test_deleting_a_playbook_says_what_it_costs_and_the_sheet_asks_for_another(gm_client, campaign, owner):
    made = write(gm_client, campaign, "moves/new", {**SEANCE, "kind": "signature"})
    fields = {"name": "The Weird", "base_hp": "8", "base_load": "9", "signature": made.id}
    book = write(gm_client, campaign, "playbooks/new", fields)
    hero = cast.make(fresh(owner), playbook=book.id)
    for page in ("", "build/playbook", "build/stats"):
        assert "The The" not in gm_client.get(f"/ch/{hero}/{page}").text.replace("</span>", "")
    before = sheet(owner, hero)
    # Constitution is 9, and Strength −1.
    assert "<b>Hero North</b> is asked to choose another playbook, loses Seance, goes from 17 to 9 maximum HP" in asked(
        gm_client, campaign, "playbooks", book
    )
    post(gm_client, campaign, "delete_rule", section="playbooks", id=book.id)
    assert "Choose another" in gm_client.get(f"/ch/{hero}/").text
    cast.act(fresh(owner), hero, "playbook", playbook="tough")
    assert sheet(owner, hero).state.scores == before.state.scores
    assert "Choose another" not in gm_client.get(f"/ch/{hero}/").text


def test_editing_gear_reaches_the_copies_and_keeps_what_their_owner_changed(gm_client, campaign, owner):
    gun = write(gm_client, campaign, "gear/new", {"name": "Gun", "damage": "1", "ammo": "3", "weight": "1"})
    hero = cast.make(owner)
    cast.act(fresh(owner), hero, "take_gear", item=gun.id)
    key = sheet(owner, hero).gear[-1][0]
    cast.act(fresh(owner), hero, "write_gear", key=key, name="Betsy")
    cast.act(fresh(owner), hero, "count_gear", key=key, what="ammo", amount=-1)
    page, changes = f"gear/edit/{gun.id}", {"name": "Rifle", "damage": "2", "ammo": "5"}
    assert "has the new version of Betsy" in send(gm_client, campaign, page, changes, to="preview").text
    write(gm_client, campaign, page, changes)

    def copy():
        gear = sheet(owner, hero).state.gear[key]
        return gear.name, gear.damage, gear.ammo, gear.max_ammo

    assert copy() == ("Betsy", 2, 4, 5)
    undo(gm_client, campaign)
    assert copy() == ("Betsy", 1, 2, 3)
    assert "The copies stay with Hero North." in asked(gm_client, campaign, "gear", gun)


def test_hold_follows_its_moves_name_and_goes_when_it_is_edited_out(gm_client, campaign, owner):
    hero = cast.make(owner)
    made = write(gm_client, campaign, "moves/new", {**SEANCE, "character": hero})
    cast.act(fresh(owner), hero, "roll", move=made.id, faces=[6, 5])
    page = f"moves/edit/{made.id}"
    write(gm_client, campaign, page, {"name": "Vigil"})
    assert [(one.name, one.value) for one in sheet(owner, hero).counters] == [("Vigil", 3)]
    changes = {"name": "Vigil", "strong.hold": "", "hold_name": ""}
    assert "new version of Vigil and loses 3 Vigil" in send(gm_client, campaign, page, changes, to="preview").text
    write(gm_client, campaign, page, changes)
    assert sheet(owner, hero).counters == []


def test_an_effect_shows_in_the_preview_on_the_card_in_the_drawer_and_on_paper(gm_client, campaign, owner):
    hero = cast.make(owner)
    fields = {"name": "Hide", "bonuses.0.kind": "armor", "bonuses.0.amount": "2", "bonuses.0.when": "In the dark"}
    preview = send(gm_client, campaign, "moves/new", fields, to="preview").text
    made = write(gm_client, campaign, "moves/new", {**fields, "character": hero})
    card = gm_client.get(f"/ch/{hero}/").text.partition('id="move-homebrew')[2].partition("</article>")[0]
    drawer = gm_client.get(f"/ch/{hero}/open/move?key={made.id}").text
    paper = " ".join(
        page.extract_text() for page in PdfReader(BytesIO(gm_client.get(f"/ch/{hero}/sheet.pdf").content)).pages
    )
    assert ["In the dark: +2 armor" in unmarked(text) for text in (preview, card, drawer, paper)] == [True] * 4


def test_a_playbooks_own_look_heading_shows_on_the_sheet(gm_client, campaign, owner):
    book = write(gm_client, campaign, "playbooks/new", {"name": "Weird", "looks": "Tell tale: Cold hands, A limp"})
    hero = cast.make(fresh(owner), playbook=book.id)
    cast.act(fresh(owner), hero, "describe", details={"clothing": "NYPD", "tell-tale": "Cold hands"})
    assert "NYPD clothing, tell tale: cold hands." in gm_client.get(f"/ch/{hero}/").text
    assert "A limp" in gm_client.get(f"/ch/{hero}/open/details?key=look").text
