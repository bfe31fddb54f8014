"""What a vault's notes become: their kinds, names, facts and links."""

import json
import unicodedata

import pytest

from exchange.notebooks.notebook import Membership, Tie
from exchange.notebooks.vault.reader import MAX_NOTE_BYTES, VAULT
from tests.exchange.notebooks.reading import Read


def tagged(*tags):
    return f"---\ntags: {json.dumps(tags)}\n---\n"


@pytest.mark.parametrize(
    ("path", "text", "kind"),
    [
        ("World/NPCs/Hesper.md", "", "person"),
        ("03-WORLD/npcs/hesper.md", "", "person"),
        ("Misc/Hesper.md", tagged("#NPC", "#Character"), "person"),
        ("Misc/Hesper.md", tagged("faction/wardens", "location/weir", "npc/major"), "person"),
        ("Misc/Hesper.md", "#npc #alive\n\nShe keeps the lock.", "person"),
        ("Misc/Hesper.md", "---\ntags: npc, alive\n---\n", "person"),
        ("NPCs/Hesper.md", tagged("faction/wardens"), "person"),
        ("NPCs/Weir.md", tagged("location"), "place"),
        ("Campaign/Points of Interest/Weir.md", "", "place"),
        ("World/Locations/North/Weir.md", "", "place"),
        ("🏰 Cities/Weir.md", "", "place"),
        ("Misc/Weir.md", "---\ntype: City\n---\n", "place"),
        ("Campaign/Organizations/Wardens.md", "", "faction"),
        ("Party/The Wet Ones/Kit.md", "", "person"),
        ("Campaign/Parties/Session Notes/Party 1/Flood.md", "", "page"),
        ("01-CHARACTERS/sam-character/diary.md", tagged("character/sam"), "page"),
        ("Misc/S03.md", tagged("location/weir", "session/main"), "page"),
        ("NPCs/README.md", "", "page"),
        ("NPCs/NPCs.md", "", "page"),
        ("z_Templates/World/NPC.md", tagged("npc"), "left out"),
        ("99-CONFIG/templates/npc-template.md", tagged("npc"), "left out"),
    ],
)
def test_kind_goes_by_tags_and_then_by_folder(path, text, kind):
    assert Read(VAULT, {path: text, "Home.md": ""})[path].kind == kind


def test_keys_and_folders_leave_out_the_vaults_own_folder():
    files = {"Lore/Weir.md": "", "Home.md": "", ".trash/Old.md": "", "Forms/NPC.md": ""}
    files[".obsidian/templates.json"] = '{"folder": "Forms"}'
    for top in ("", "My Vault/"):
        read = Read(VAULT, {top + path: text for path, text in files.items()})
        assert {key: (item.kind, item.folder) for key, item in read.items.items()} == {
            "Lore/Weir.md": ("page", "Lore"),
            "Home.md": ("page", ""),
            "Forms/NPC.md": ("left out", "Forms"),
        }
    assert Read(VAULT, {"NPCs/Hesper.md": ""})["NPCs/Hesper.md"].kind == "person"


def test_a_template_that_a_note_links_to_is_a_page():
    files = {"Home.md": "[[Person]]", "Templates/Person.md": tagged("npc"), "Templates/Place.md": "[[Place]]"}
    assert [item.kind for item in Read(VAULT, files).items.values()] == ["page", "page", "left out"]


def test_a_title_is_the_files_name_unless_the_note_gives_one():
    files = {
        "Weir & Mill 🌊.md": "# Overview",
        "weir-end.md": "# Weir's End\n",
        "a.md": "---\nheading: The Lock\n---\n# Other",
        "The Stranger.md": "---\nname: Lord Vane\naliases:\n  - Vane\n---\n",
        "b.md": "# Mill %%haunted%%",
    }
    read = Read(VAULT, files)
    assert [read[path].title for path in files] == ["Weir & Mill 🌊", "Weir's End", "The Lock", "Lord Vane", "b"]
    assert read["The Stranger.md"].aliases == ["Vane", "The Stranger"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("[[Weir End]]", "{Places/Weir End.md}"),
        ("[[weir end]]", "{Places/Weir End.md|weir end}"),
        ("[[Weir End|the weir]]", "{Places/Weir End.md|the weir}"),
        ("| [[Weir End\\|there]] |", "| {Places/Weir End.md|there} |"),
        ("[[Places/Weir End]]", "{Places/Weir End.md}"),
        ("[[Places/Weir End.md|there]]", "{Places/Weir End.md|there}"),
        ("[[Moved/Long Ago/Weir End]]", "{Places/Weir End.md}"),
        ("[[Weir End#At night]]", "{Places/Weir End.md|Weir End › At night}"),
        ("[[Weir End#^a1b2c3]]", "{Places/Weir End.md}"),
        ("[[#Later]]", "{Lore/Note.md|Later}"),
        ("![[Weir End]]", "{Places/Weir End.md}"),
        ("[[The Sluice]]", "{Places/Weir End.md|The Sluice}"),
        ("[there](Weir%20End.md)", "{Places/Weir End.md|there}"),
        ("[there](<../Places/Weir End.md> 'x')".replace("'", '"'), "{Places/Weir End.md|there}"),
        ("[there](obsidian://open?vault=V&file=Weir%20End)", "{Places/Weir End.md|there}"),
        ('<a href="Weir End.md">there</a>', "{Places/Weir End.md|there}"),
        ("[[Twin]] [[Places/Twin]]", "{Lore/Twin.md} {Places/Twin.md}"),
        ("[[Café]]", "{Café.md}"),
        ("[[Nobody]] [[Nobody|him]] [him](Nobody.md)", "[[Nobody]] [[Nobody|him]] [[Nobody.md|him]]"),
        ("[site](https://example.com/a.md) `[[Weir End]]`", "[site](https://example.com/a.md) `[[Weir End]]`"),
        ("![[map.png|cover hsmall]] ![[MAP.PNG|right|300]]", "!{Art/map.png} !{Art/map.png|300}"),
        ("![The weir](../Art/map.png) <img src='map.png'>", "!{Art/map.png|The weir} !{Art/map.png}"),
        ("[![Map](map.png)](Twin.md)", "!{Art/map.png|Map} {Lore/Twin.md|Map}"),
        ("![Far](https://example.com/a.png)", "[Far](<https://example.com/a.png>)"),
        ("![[Letter.pdf#page=2]]", "{Art/Letter.pdf|Letter › page=2}"),
    ],
)
def test_every_form_of_link(typed, read):
    files = {"Lore/Note.md": typed, "Places/Weir End.md": "---\naliases: The Sluice\n---\n"}
    others = ("Lore/Twin.md", "Places/Twin.md", "Art/map.png", "Art/Letter.pdf", "Templates/Weir End.md")
    files |= dict.fromkeys((*others, unicodedata.normalize("NFD", "Café.md")), "")
    assert Read(VAULT, files).text("Lore/Note.md") == read


def test_links_in_properties_become_homes_memberships_and_ties():
    hesper = """---
occupation: [Lock keeper, Smuggler]
condition: Missing
location: weir
organization:
  - "[[Wardens]]"
sister: [[Tam]]
secret-lover: "[[Tam]]"
religion: "[[The Eel]]"
owes: "Ten crowns to [[Tam]]"
art: Art/hesper.png
number: 007
fears:
---
"""
    wardens = '---\nleader: "[[Tam]]"\n---\n'
    files = {"NPCs/Hesper.md": hesper, "NPCs/Tam.md": "", "Weir.md": "", "Wardens.md": wardens, "The Eel.md": ""}
    read = Read(VAULT, files | {"Art/hesper.png": ""})
    item = read["NPCs/Hesper.md"]
    assert (item.role, item.status, item.portrait) == ("Lock keeper, Smuggler", "Missing", "Art/hesper.png")
    assert (item.home, item.memberships) == ("Weir.md", [Membership("Wardens.md")])
    assert (read["Weir.md"].kind, read["Wardens.md"].kind) == ("place", "faction")
    assert read["NPCs/Tam.md"].memberships == [Membership("Wardens.md", "Leader")]
    tam = "NPCs/Tam.md"
    assert item.ties == [Tie(tam, "sister"), Tie(tam, "secret lover", private=True), Tie(tam, "owes")]
    assert read.text("NPCs/Hesper.md").split("\n") == [
        "> [!info] Properties",
        "> - **religion:** {The Eel.md}",
        "> - **owes:** Ten crowns to {NPCs/Tam.md}",
        "> - **number:** 007",
    ]


def test_facts_in_the_body_count_but_not_placeholders_or_hidden_ones():
    tam = "> [!infobox]\n> ![[tam.png]]\n\n- **Occupation**: Ferryman\n- **Status**: [To be decided]"
    tam += "\n**Location:** [[Weir]]"
    kit = "> [!secret]\n> ![[tam.png]]\n\n%%\n**Role**: Spy\n%%"
    files = {"NPCs/Tam.md": tam, "NPCs/Kit.md": kit, "Places/Weir.md": "", "Places/Weir/Mill.md": "", "tam.png": ""}
    read = Read(VAULT, files)
    facts = [(one.role, one.status, one.home, one.portrait) for one in (read["NPCs/Tam.md"], read["NPCs/Kit.md"])]
    assert facts == [("Ferryman", "", "Places/Weir.md", "tam.png"), ("", "", "", "")]
    assert read["Places/Weir/Mill.md"].home == "Places/Weir.md"


def test_what_cannot_be_read_is_named_and_the_rest_arrives():
    bomb = "a: &a [x, x]\n" + "".join(
        f"k{n}: &a{n} [*a{n - 1 if n else ''}, *a{n - 1 if n else ''}]\n" for n in range(60)
    )
    files = {
        "Bad.md": "---\nmotto: a: b\n---\nBody",
        "Bomb.md": f"---\n{bomb}---\n",
        "Drawing.md": "---\nexcalidraw-plugin: parsed\n---\n",
        "Binary.md": bytes(range(256)),
        "Notepad.md": "Zoë".encode("cp1252"),
        "Huge.md": b"x" * (MAX_NOTE_BYTES + 1),
        "Broken.canvas": "{",
        "Shows.md": "![[gone.png|cover]]",
    }
    read = Read(VAULT, files)
    assert {one.where for one in read.notebook.skipped} == {*files, "Shows.md: gone.png"} - {"Shows.md"}
    assert set(read.items) == {"Bad.md", "Bomb.md", "Shows.md"}
    assert read.shared("Bad.md") == "Body" and "motto: a: b" in read.hidden("Bad.md")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_note_from_windows_reads_the_same(encoding):
    item = Read(VAULT, {"a.md": "---\r\ntags: [npc]\r\nname: Zoë\r\n---\r\nOne\r\nTwo".encode(encoding)})["a.md"]
    assert (item.kind, item.title, item.text) == ("person", "Zoë", "One\nTwo")


def test_a_canvas_keeps_its_cards_and_arrows():
    nodes = [{"id": "b", "y": 9, "file": "Weir.md"}, {"id": "a", "y": 1, "text": "Who did it?"}]
    canvas = json.dumps({"nodes": nodes, "edges": [{"fromNode": "a", "toNode": "b", "label": "ask at"}]})
    text = Read(VAULT, {"Plot.canvas": canvas, "Weir.md": ""}).text("Plot.canvas")
    assert text == "Who did it?\n\n{Weir.md}\n\n- Who did it? → {Weir.md}: ask at"
