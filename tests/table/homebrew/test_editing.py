"""Writing, changing and deleting rules through the forms."""

import pytest

from campaigns.models import Todo
from rules.games import GAMES
from table.homebrew.forms.fields import Setting
from table.homebrew.forms.kinds import FORMS
from tests.support import cast
from tests.support.cast import post
from tests.support.factories import SeatFactory, TodoFactory
from tests.support.playtest import book
from tests.table.homebrew.verbs import (
    error,
    form_at,
    fresh,
    last_entry,
    move,
    named,
    own,
    rules,
    send,
    undo,
    upload,
    write,
)

SEANCE = {
    "name": "Seance",
    "trigger": "call on the dead",
    "stats": ["wis"],
    "strong.text": "Hold 3.",
    "strong.hold": "3",
    "weak.text": "Hold 1.",
    "weak.hold": "1",
    "hold_name": "Whispers",
    "spends": "Ask a name\r\n\r\nAsk a place",
    "bonuses.0.amount": "+2",
    "bonuses.0.move": "umf/basic/spout-lore",
}


def roll(seat, hero, move_id, *faces):
    return cast.act(fresh(seat), hero, "roll", move=move_id, faces=list(faces)).data["tray"]


def test_a_move_from_the_form_rolls_holds_and_gives_its_bonus(gm_client, campaign, owner):
    hero = cast.make(owner)
    seance = write(gm_client, campaign, "moves/new", {**SEANCE, "character": hero})
    assert seance.summary == "When you **call on the dead**, roll+WIS."
    assert seance.id.startswith("homebrew/moves/seance-")
    # Wisdom 16 is +2, and Intelligence 13 is +1.
    assert roll(owner, hero, seance.id, 4, 4)["total"] == 10
    (counter,) = cast.sheet_of(fresh(owner), hero).counters
    assert (counter.name, counter.value) == ("Whispers", 3)
    assert [step.text for step in counter.pool.menu] == ["Ask a name", "Ask a place"]
    assert roll(owner, hero, "umf/basic/spout-lore", 3, 3)["total"] == 9


@pytest.mark.parametrize(("starter", "band", "options"), [("pattern-a", "weak", 4), ("pattern-b", "strong", 3)])
def test_a_pattern_pays_the_niche_move_that_is_owed(gm_client, campaign, owner, starter, band, options):
    hero = cast.make(owner)
    todo = TodoFactory(campaign=campaign, kind="niche-move", text="Write a niche move", subject_id=hero)
    assert f"homebrew/moves/new?todo={todo.id}" in gm_client.get(campaign.url).text
    made = write(gm_client, campaign, f"moves/new?todo={todo.id}&starter={starter}", {"name": "Vamp", "stats": "con"})
    assert (getattr(made.roll, band).pick, len(made.options)) == (1, options)
    assert cast.sheet_of(fresh(owner), hero).moves[made.id].tag == "Granted"
    assert Todo.objects.get().done
    undo(gm_client, campaign)
    assert not (Todo.objects.get().done or named(campaign, "Vamp") or named(campaign, "Homebrew", "paths"))
    assert made.id not in cast.sheet_of(fresh(owner), hero).state.moves


def test_a_rename_keeps_the_id_and_the_hold(gm_client, campaign, owner):
    hero = cast.make(owner)
    seance = write(gm_client, campaign, "moves/new", {**SEANCE, "character": hero})
    roll(owner, hero, seance.id, 6, 6)
    assert "extra" not in {
        name for name, value in form_at(gm_client, campaign, f"moves/edit/{seance.id}").items() if any(value)
    }
    renamed = write(gm_client, campaign, f"moves/edit/{seance.id}", {"name": "Vigil", "hold_name": "Echoes"})
    assert renamed.id == seance.id
    assert [(one.name, one.value) for one in cast.sheet_of(fresh(owner), hero).counters] == [("Echoes", 3)]
    undo(gm_client, campaign)
    assert rules(campaign).moves[seance.id] == seance


def test_two_editors_changes_are_put_together(gm_client, owner_client, campaign):
    page = f"gear/edit/{write(owner_client, campaign, 'gear/new', {'name': 'Rope', 'text': 'Ten feet'}).id}"
    opened = form_at(owner_client, campaign, page)
    send(gm_client, campaign, page, {"text": "Fifty feet", "weight": 2})
    edit = {"uses": 3, "text": "Ten feet of silk", "was.text": "Ten feet", "changed": ["uses", "text"]}
    send(owner_client, campaign, page, edit, form=opened)
    rope = named(campaign, "Rope", "gear")
    assert (rope.text, rope.weight, rope.uses) == ("Fifty feet of silk", 2, 3)
    late = send(owner_client, campaign, page, {**edit, "text": "Six feet"}, form=opened)
    assert (late.status_code, late.json()["error"]["field"]) == (409, "text")


def test_two_editors_lines_are_both_kept(gm_client, campaign):
    page = f"tables/edit/{write(gm_client, campaign, 'tables/new', {'name': 'Omens', 'rows': 'Crows'}).id}"
    opened = form_at(gm_client, campaign, page)
    for row in ("Fog", "Bells"):
        send(gm_client, campaign, page, {"rows": f"Crows\n{row}", "was.rows": "Crows", "changed": "rows"}, form=opened)
    assert [row.text for row in named(campaign, "Omens", "tables").rows] == ["Crows", "Fog", "Bells"]


@pytest.mark.extended
@pytest.mark.parametrize("game", GAMES)
def test_every_official_rule_survives_the_form(game):
    for section, kind in FORMS.items():
        for rule in book(game).sections[section].values():
            setting = Setting(rule.id, GAMES[game], book(game))
            assert kind.of(rule.as_data(), setting).as_rule(setting) == rule.as_data()


def test_an_edit_keeps_what_only_the_yaml_box_can_say(gm_client, campaign):
    extra = (
        "roll: {strong: {do: [{do: xp}]}}\npools: [{id: POOL, resets: sunset}]\neffects: [{effect: die, name: Bone}]"
    )
    opened = form_at(gm_client, campaign, "moves/new")
    send(gm_client, campaign, "moves/new", {**SEANCE, "extra": extra.replace("POOL", opened["pool"][0])}, form=opened)
    edited = write(gm_client, campaign, f"moves/edit/{named(campaign, 'Seance').id}", {"name": "S", "strong.hold": 2})
    assert [(operation.do, operation.amount) for operation in edited.roll.strong.do] == [("gain", 2), ("xp", 1)]
    assert (edited.pools[0].resets, [effect.effect for effect in edited.effects]) == ("sunset", ["bonus", "die"])


@pytest.mark.parametrize(
    ("page", "changes", "field", "words"),
    [
        ("moves/new", {"name": " "}, "name", "Give the move a name"),
        ("moves/new", {"stats": "wis"}, "strong.text", "on a 10+"),
        ("moves/new", {"extra": "effects: [{effect: luck}]"}, "extra", "Effect 1: there is no such kind as “luck”"),
        ("moves/new", {"extra": "name: Other"}, "extra", "both by the form"),
        ("moves/new", {"extra": "id: umf/basic/volley"}, "extra", "both by the form"),
        ("moves/new", {"extra": "- a list"}, "extra", "name: value"),
        ("moves/new", {"extra": "a: [\n"}, "extra", "isn't valid YAML"),
        ("moves/new", {"pool": "blood", "hold_name": "B"}, "hold_name", "“blood” is taken"),
        ("moves/new", {"button.heal": "lots"}, "button.heal", "can't use “lots”"),
        ("tables/new", {"rows": "a\nb", "die": "d6"}, "rows", "goes up to 6"),
        ("tables/new", {}, "rows", "needs filling in"),
        ("playbooks/new", {"looks": "Sharp, Icy"}, "looks", "heading and a colon"),
    ],
)
def test_a_fault_is_named_and_nothing_is_saved(gm_client, campaign, page, changes, field, words):
    at, message = error(send(gm_client, campaign, page, {"name": "X", **changes}))
    assert at == field and words in message
    assert own(campaign) == []


def test_the_preview_shows_the_draft_or_its_fault_and_saves_nothing(gm_client, campaign):
    assert "Ask a place" in send(gm_client, campaign, "moves/new", SEANCE, to="preview").text
    assert "Not ready yet" in send(gm_client, campaign, "moves/new", {"min_level": "11"}, to="preview").text
    assert own(campaign) == []


def brew_one_of_each(client, campaign, owner):
    gear = {"fixed_gear": "Cape (+1 armor, 1 weight)", "gear": "Pistol (near, 3 ammo, +1 damage)"}
    book = write(client, campaign, "playbooks/new", {"name": "Weird", "looks": "Eyes: Odd, Violet", **gear})
    path = write(client, campaign, "paths/new", {"name": "Medium", "playbook": book.id})
    made = {"playbooks": book, "paths": path}
    made["moves"] = write(client, campaign, "moves/new", {**SEANCE, "in_path": path.id})
    made["gear"] = write(client, campaign, "gear/new", {"name": "Planchette", "tags": "hand, eerie", "uses": 3})
    made["tables"] = write(client, campaign, "tables/new", {"name": "Omens", "rows": "1-5: Zugzwang\n6: Zugzwang"})
    return made, cast.make(fresh(owner), {"id": made["moves"].id}, playbook=book.id, gear=["pistol"])


def test_homebrew_shows_wherever_official_rules_do(gm_client, owner_client, stranger_client, campaign, owner, stranger):
    made, hero = brew_one_of_each(gm_client, campaign, owner)
    sheet = cast.sheet_of(fresh(owner), hero)
    assert [(g.name, g.armor_bonus, g.ammo, g.damage) for _, g in sheet.gear] == [
        ("Cape", 1, 0, 0),
        ("Pistol", 0, 3, 1),
    ]
    for url, words in {
        f"{campaign.url}new/playbooks": "Weird",
        f"/ch/{hero}/build/look": "Violet",
        f"/ch/{hero}/build/moves": "Seance",
        f"/ch/{hero}/add-move": "Medium",
        f"/ch/{hero}/": "call on the dead",
        f"/ch/{hero}/open/add-gear": "Planchette",
        f"/ch/{hero}/open/found-moves?key=seance": "Seance",
        f"{campaign.url}homebrew": "In use by Hero North",
    }.items():
        assert words in owner_client.get(url).text, url
    assert "Omens" in gm_client.get(f"{campaign.url}generators").text
    assert "Zugzwang" in gm_client.get(f"{campaign.url}generators/roll", {"table": made["tables"].id}).text
    for section, rule in made.items():
        reader = gm_client if section == "tables" else owner_client
        assert f"homebrew-rule/{rule.id}" in reader.get(f"{campaign.url}search/hits", {"q": rule.name}).text
        assert f"<h1>{rule.name}</h1>" in reader.get(f"{campaign.url}homebrew-rule/{rule.id}").text
        assert rule.id not in stranger_client.get(f"{stranger.campaign.url}search/hits", {"q": rule.name}).text


def test_deleting_what_a_sheet_uses_warns_breaks_no_page_and_can_be_undone(gm_client, campaign, owner):
    made, hero = brew_one_of_each(gm_client, campaign, owner)
    roll(owner, hero, made["moves"].id, 6, 6)
    refused = post(gm_client, campaign, "delete_rule", section="playbooks", id=made["playbooks"].id)
    assert error(refused)[1] == "Weird is part of Medium. Take it out of there first."
    for section in ("paths", "playbooks", "moves"):
        assert post(gm_client, campaign, "delete_rule", section=section, id=made[section].id).status_code == 200
        assert last_entry(campaign).detail == "It was in use by Hero North."
        steps = [f"build/{step.id}" for step in GAMES["umf"].build_steps]
        urls = [f"/ch/{hero}/{page}" for page in ("", "add-move", "level-up", *steps)]
        for url in (*urls, *(campaign.url + page for page in ("", "party", "log", "homebrew"))):
            assert gm_client.get(url, follow=True).status_code == 200, (section, url)
    assert cast.sheet_of(fresh(owner), hero).counters == []
    undo(gm_client, campaign)
    assert [one.value for one in cast.sheet_of(fresh(owner), hero).counters] == [3]


def test_who_may_do_what(owner_client, gm_client, stranger_client, browser_of, spectator, campaign, owner, teammate):
    mine, theirs = cast.make(owner), cast.make(teammate)
    opened = form_at(owner_client, campaign, "moves/new")
    assert send(owner_client, campaign, "moves/new", {**SEANCE, "character": theirs}).status_code == 403
    assert send(browser_of(spectator), campaign, "moves/new", SEANCE, form=opened).status_code == 403
    assert send(stranger_client, campaign, "moves/new", SEANCE, form=opened).status_code in (401, 404)
    made = write(owner_client, campaign, "moves/new", {**SEANCE, "character": mine, "min_level": 6})
    assert cast.sheet_of(fresh(owner), mine).moves[made.id].pending
    assert post(owner_client, campaign, "delete_rule", section="moves", id=made.id).status_code == 403
    assert "Seance" in browser_of(spectator).get(f"{campaign.url}homebrew").text
    undo(gm_client, campaign)
    assert named(campaign, "Seance") is None


def test_a_kult_disadvantage_is_known_only_to_its_holder_and_the_gm(kult_gm, browser_of):
    campaign, keeper = kult_gm.campaign, browser_of(kult_gm)
    holder, other = (SeatFactory(campaign=campaign, name=name) for name in ("Holder", "Other"))
    hero, mine, theirs = cast.make(holder, archetype="doll"), browser_of(holder), browser_of(other)
    page = "moves/new?starter=disadvantage"
    assert error(send(mine, campaign, page, {"name": "Stalker"}))[0] == "character"
    made = write(mine, campaign, page, {"name": "Stalker", "character": hero})
    roll(holder, hero, made.id, 1, 1)
    assert [one.gm_value for one in cast.sheet_of(fresh(holder), hero).counters] == [3]
    for page in ("homebrew", "homebrew/pack.yaml", "search/hits?q=stalk", "homebrew/gear/new"):
        seen = ["Stalker" in client.get(campaign.url + page).text for client in (keeper, mine, theirs)]
        assert seen == [True, True, False], page
    for page in (f"homebrew-rule/{made.id}", f"homebrew/moves/edit/{made.id}"):
        assert [client.get(campaign.url + page).status_code for client in (mine, theirs)] == [200, 404]
    assert "Stalker" not in theirs.get(f"{campaign.url}log").text
    assert "Only the GM" in error(upload(theirs, campaign, {"moves": [move("X", id=made.id)]}))[1]


@pytest.mark.parametrize("section", FORMS)
def test_kult_has_every_form(kult_gm, browser_of, section):
    fields = {"name": "Veil", "rows": "One", **({"playbook": "agent"} if section == "concepts" else {})}
    made = write(browser_of(kult_gm), kult_gm.campaign, f"{section}/new", fields)
    assert made.id.startswith("homebrew")
