import json

import pytest

from campaigns.models import Note, Passage, Profile
from exchange.notebooks.foundry import FOUNDRY
from exchange.notebooks.notebook import link, picture
from rules.common.refusal import Refusal
from tests.exchange.importers.files import as_file, item, nurse, porter, troll
from tests.support import cast


def page(name, html, sort=0, **more):
    return {
        "_id": name.lower(),
        "name": name,
        "type": "text",
        "sort": sort,
        "text": {"format": 1, "content": html},
    } | more


def weir():
    secret = "<p>Deep.</p><section class='secret'><p>Roll [[/r 1d6]]{the tide}.</p></section>"
    links = "@UUID[JournalEntry.weir.JournalEntryPage.night#top]{dusk} @UUID[.night] "
    links += "@UUID[Scene.aB3dE6gH9jK2mN5p]{the pier}"
    return {"_id": "weir", "name": "The Weir", "pages": [page("Night", secret, "200000"), page("Day", links, 1)]}


def book(*records, **others):
    files = {f"{place}.json": as_file(record) for place, record in enumerate(records)} | others
    assert FOUNDRY.recognises(files)
    return FOUNDRY.read(files)


def test_each_page_is_a_note_and_the_entry_lists_them_in_order():
    entry, day, night = book(weir()).items
    assert [(one.title, one.folder, one.kind) for one in (day, night)] == [
        ("Day", "The Weir", "page"),
        ("Night", "The Weir", "page"),
    ]
    assert entry.text == f"1. {link(day.key, 'Day')}\n1. {link(night.key, 'Night')}"
    assert day.text == f"{link(night.key, 'dusk')} {link(night.key)} the pier"
    assert night.text == "Deep.\n\n> [!secret]\n> Roll the tide (1d6)."


def test_a_copied_entry_links_to_its_own_pages():
    *_, day, night = book(weir(), weir() | {"_id": "copy"}).items
    assert link(night.key) in day.text and "copy" in night.key


def test_old_entries_and_markdown_pages():
    old = {"name": "Tolls", "content": "<h1>Tolls</h1>@JournalEntry[Fares]{fares}", "pages": []}
    text = {"format": 2, "markdown": "A *secret* [[/r d6]]", "content": ""}
    tolls, fares = book(old, {"name": "Fares", "pages": [page("Fares", "", text=text)]}).items
    assert (tolls.text, fares.text) == (f"# Tolls\n\n{link(fares.key, 'fares')}", "A *secret* d6")


def test_pictures_come_if_they_are_beside_the_export_and_are_listed_if_not():
    pages = [
        page("Map", "", type="image", src="worlds/w/old%20map.png"),
        page("Deed", "", type="pdf", src="worlds/w/deed.pdf"),
        page("Both", '<img src="a/old map.png"><img src="gone.png" alt="A gull">'),
    ]
    found = book({"name": "Props", "pages": pages}, **{"art/old map.png": b""})
    _, chart, deed, both = found.items
    assert (chart.kind, chart.portrait, deed.kind) == ("handout", "art/old map.png", "left out")
    assert "deed.pdf" in deed.reason and both.text == f"{picture('art/old map.png')}A gull"
    assert found.removed == {"pictures that the export doesn't hold": 1}


def test_a_page_kept_from_the_entrys_readers_is_private():
    entry = weir() | {"ownership": {"default": 2}}
    entry["pages"][0]["ownership"] = {"default": 0}
    contents, day, night = book(entry).items
    assert (day.private, night.private, "Night" in contents.text) == (False, True, False)


def test_nothing_of_an_adventure_is_dropped_silently():
    found = book(
        {
            "name": "High Water",
            "folders": [{"_id": "a", "name": "Act 1/2", "folder": "b"}, {"_id": "b", "name": "Plot", "folder": "a"}],
            "journal": [{"name": "Start", "folder": "a", "pages": [page("Start", "Ask @UUID[Actor.porter]{him}.")]}],
            "actors": [porter(), nurse(), troll() | {"name": "Orc", "_stats": {"systemId": "dnd5e"}}],
            "items": [item("gear", "Key", description="Bent.")],
            "scenes": [{"name": "Pier"}],
        }
    )
    start, npc, ines, key = found.items
    assert (found.name, start.folder, start.text) == (
        "High Water",
        "High Water/Plot/Act 1-2",
        f"Ask {link(npc.key, 'him')}.",
    )
    assert [one.kind for one in (npc, ines, key)] == ["person", "left out", "left out"]
    assert npc.profile == {"hp": 4, "hp_max": 5, "damage": "2", "moves": "Swings a mop."} and "Combat 2" in npc.text
    assert "Import a character" in ines.reason and "Swing [2]" in npc.text
    assert [where for where, _ in found.skipped] == ["Orc", "High Water, Pier"]


def test_it_knows_a_journal_however_it_was_saved_and_nothing_else():
    text = json.dumps(weir(), indent=2)
    assert all(FOUNDRY.recognises({"weir.txt": text.encode(how)}) for how in ("utf-8-sig", "utf-16"))
    others = [
        {"troll.json": as_file(troll())},
        {"a.md": b"", "b.md": b"", "weir.json": as_file(weir())},
        {"a.md": b"", ".obsidian/weir.json": as_file(weir())},
        {"a.csv": b'Name,"content"\n'},
    ]
    assert not any(map(FOUNDRY.recognises, others))


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"packs/lore/000005.ldb": b"\0", "packs/lore/CURRENT": b"", "README.md": b""}, "choose Export Data"),
        ({"weir.json": as_file(weir())[:-9]}, "JSON is damaged"),
    ],
)
def test_a_refusal_says_what_to_do(files, words):
    assert FOUNDRY.recognises(files)
    with pytest.raises(Refusal, match=words):
        FOUNDRY.read(files)


def bring(gm, program, raw):
    return program.post(f"/api/v1/campaigns/{gm.campaign_id}/import", raw, "application/octet-stream")


def test_an_adventure_arrives_secret_with_its_passages_and_its_people(kult_gm, program_of):
    reply = bring(
        kult_gm,
        program_of(kult_gm),
        as_file({"name": "High Water", "journal": [weir()], "actors": [porter(), nurse()]}),
    ).json()
    assert (reply["made"]["notes"], reply["made"]["npcs"]) == (3, 1) and "Ines Rask" in str(reply["skipped"])
    profile = Profile.objects.get()
    assert (profile.hp, profile.hp_max, profile.damage, profile.moves) == (4, 5, "2", "Swings a mop.")
    assert Note.objects.get(title="Night").text == "Deep." and "the tide" in Passage.objects.get().text
    assert not Note.objects.visible_to(cast.owner(kult_gm.campaign)).exists()


def test_a_packs_own_file_is_met_with_export_data(gm, program_of):
    assert "choose Export Data" in bring(gm, program_of(gm), b"\0!journal!a" + bytes.fromhex("57fb808b247547db")).text
