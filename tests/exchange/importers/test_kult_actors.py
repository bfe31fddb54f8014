import pytest

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from campaigns.models import Entry, Profile, Subject
from campaigns.seats import seating
from characters.models import SheetNote
from exchange.importers.actions import Import, Plan
from exchange.importers.detect import read
from rules.common.refusal import Refusal
from rules.games.kult.traits import WriteTrait
from rules.models import Move
from tests.exchange.importers.files import as_file, item, nurse, porter
from tests.exchange.importers.test_foundry import import_from_foundry, rolled
from tests.support import cast


def sheet(seat, actor):
    character, skipped = import_from_foundry(seat, as_file(actor))
    seat.campaign.refresh_from_db()
    return cast.sheet_of(seat, character), character, skipped


def held(sheet, name):
    return next(one.move for one in sheet.moves.values() if one.move.name == name)


def test_a_version_6_character_plays_here(kult_gm):
    ines, character, _ = sheet(kult_gm, nurse())
    state = ines.state
    assert (state.playbook, ines.stability_name, state.xp, list(state.states)) == (
        "seeker",
        "Uneasy",
        1,
        ["guilt-ridden"],
    )
    assert [(one.severity, one.stabilized) for one in state.wounds.values()] == [("serious", False)]
    assert [one.option for one in state.advancements.values()] == ["Aware/any"]
    assert [(one.text, one.done) for one in state.hooks.values()] == [("Open the ward", True)]
    (_, pistol), (_, vest) = ines.gear
    assert (pistol.damage, pistol.ammo, pistol.max_ammo, pistol.tags) == (2, 1, 4, ["arm", "room"])
    assert "Empty it [3] [−2 Ammo]" in pistol.text and (vest.armor, ines.armor) == (1, 0)
    assert (list(state.pools.values()), list(state.gm_pools.values())) == ([1], [2])
    form = WriteTrait.of(held(ines, "Night Rounds"))
    assert (form.attribute, form.strong_tokens, form.weak_tokens, form.spends) == ("reason", 2, 1, ["Know the way."])
    assert sorted(Move.objects.filter(pack=kult_gm.campaign.pack).values_list("data__name", flat=True)) == [
        "Night Rounds",
        "Sleepless",
    ]
    # Reason +2, an open Serious Wound −1, and −1 ongoing.
    assert rolled(kult_gm, character, "Night Rounds", [8, 8])["public"]["roll"]["total"] == 16


def test_version_5_says_the_same_in_other_shapes(kult_gm):
    boxes = {f"advancement{name}": {"state": "checked"} for name in ("Exp1", "Exp2", "Aware11", "Aware12", "Aware31")}
    old = nurse(**boxes, advancementAware13={"state": "none"}, dramatichooks="<ul><li>Find the key.</li></ul>")
    old["items"] = [
        item("advantage", "Quick", type="active", attributemod="Soul", hasTokens=True, completesuccess="Get 2 Edges."),
        item("disadvantage", "Doomed", type="active", hasTokens=True, tokens=10, failure="Mark 2 Time."),
        item("weapon", "Knife", harm=None, range="bras/pièce", special="<ul><li>Cut [2] [&ndash;1 Ammo]</li></ul>"),
        item("relationship", "Friend", target="Ada Lind", strength="1"),
    ]
    ines, _, skipped = sheet(kult_gm, old)
    assert [one.option for _, one in ines.rows("advancements")] == ["Aware/active", "Aware/active", "Aware/any"]
    assert (ines.state.xp, ines.tier, WriteTrait.of(held(ines, "Quick")).strong_tokens) == (2, "Aware", 2)
    assert held(ines, "Quick").roll.stats == ["soul"]
    assert [(one.damage, one.tags) for _, one in ines.gear] == [(2, ["arm", "room"])]
    assert [(one.name, one.strength) for _, one in ines.rows("relations")] == [("Ada Lind", 1)]
    assert [one.text for _, one in ines.rows("hooks")] == ["Find the key."]
    assert "Doomed: 10 tokens" in SheetNote.objects.get(private=True).text
    assert any("archetype: The file names none" in line for line in skipped)


def test_other_players_read_nothing_private_and_one_undo_takes_it_back(kult_gm, browser_of):
    owner, teammate = cast.owner(kult_gm.campaign), cast.teammate(kult_gm.campaign)
    actor = nurse()
    actor["items"].append(item("darksecret", "The locked ward", description="You kept the key."))
    _, character, _ = sheet(owner, actor)
    secrets = ["Sleepless", "The locked ward", "The roof.", "bed nine"]
    table = f"/api/v1/campaigns/{owner.campaign_id}"
    for seat, expected in ((owner, secrets), (teammate, [])):
        key = {"Authorization": f"Bearer {seating.issue(seat)}"}
        seen = (
            browser_of(seat).get(f"/ch/{character}/").text + browser_of(seat).get(f"{table}/export", headers=key).text
        )
        assert [words for words in secrets if words in seen] == expected
    perform(owner, Undo(entry=Entry.objects.get(subject=character).id))
    assert not Move.objects.filter(pack=owner.campaign.pack).exists() and not Subject.objects.exists()


def test_a_known_advantage_is_shared_but_a_player_never_gets_anothers_disadvantage(kult_gm):
    first, _, _ = sheet(cast.owner(kult_gm.campaign), nurse())
    other = nurse()
    other["items"][2]["system"]["effect"] = "When you walk the cellars."
    teammate = cast.teammate(kult_gm.campaign)
    teammate.campaign.refresh_from_db()
    second, _, skipped = sheet(teammate, other)
    assert held(first, "Night Rounds").id == held(second, "Night Rounds").id
    assert held(first, "Sleepless").id != held(second, "Sleepless").id
    assert [line for line in skipped if "own wording" in line] == [
        "Ines Rask, Night Rounds: The campaign has its own wording, which is used. "
        "The file's is kept in the private notes."
    ]


def test_an_adventure_names_the_relations_and_lists_the_rest(kult_gm):
    adventure = {"name": "The Ward", "actors": [nurse(), porter()], "journal": [{"name": "Start", "pages": []}]}
    found = read(as_file(adventure), "characters")
    assert [one.name for one in found.characters[0].state.relations.values()] == ["The Porter"]
    assert {"The Porter", "The Ward"} <= {where for where, _ in found.skipped}


def test_in_another_game_an_npcs_ratings_are_words_and_a_character_is_refused(gm):
    perform(gm, Import(found=read(as_file(porter()), "npcs")))
    profile = Profile.objects.get()
    assert (profile.hp, profile.damage, profile.block) == (4, "2", {})
    assert all(words in profile.notes for words in ("Combat 2", "- Grunts.", "Jab [1]"))
    with pytest.raises(Refusal, match="needs a KULT campaign"):
        Plan(gm, read(as_file(nurse()), "characters"))


@pytest.mark.parametrize("raw", [b"\0!actors!a1" + bytes.fromhex("57fb808b247547db"), b"MANIFEST-000002\n"])
def test_a_pack_is_met_with_export_data(kult_gm, program_of, raw):
    for kind in ("npcs", "characters"):
        address = f"/api/v1/campaigns/{kult_gm.campaign_id}/{kind}/import"
        assert "choose Export Data" in program_of(kult_gm).post(address, raw, "application/octet-stream").text
