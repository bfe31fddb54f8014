import json
import re

import pytest

from exchange.notebooks.kanka.reader import KANKA, KANKA_MARKDOWN
from exchange.notebooks.notebook import Membership, Tie
from tests.exchange.notebooks.kanka import entity, export, town
from tests.exchange.notebooks.reading import Read


@pytest.fixture(scope="module")
def read():
    return Read(KANKA, {f"weir_20260820/{path}": data for path, data in town().items()})


def test_a_character_keeps_her_facts_and_each_id_finds_the_right_thing(read):
    hesper = read["kanka/1"]
    assert (hesper.kind, hesper.role, hesper.status, hesper.look) == (
        "person",
        "Lock keeper",
        "Missing",
        "Hair: Tarred",
    )
    assert (hesper.aliases, hesper.tags, hesper.portrait) == (["The Heron"], ["river"], "weir_20260820/gallery/aa.png")
    assert (read[hesper.home].title, read[read[hesper.home].home].title) == ("The Lock", "Weir End")
    assert hesper.memberships == [Membership("kanka/5", "Clerk"), Membership("kanka/6", private=True)]
    assert read["kanka/2"].memberships == [Membership("kanka/5", "HUSHROLE", private=True)]
    assert read.shared("kanka/1") == "- **Age:** 41\n\n## Appearance\n\n- **Hair:** Tarred"
    assert read.shared("kanka/12").startswith("- **Instigator:** {kanka/1}\n\n## {kanka/1} · Giver")
    assert (read.notebook.name, read.notebook.skipped) == ("The Weir", [])


def test_a_doubled_or_mirrored_tie_comes_once_and_as_private_as_any_copy(read):
    assert read["kanka/1"].ties == [Tie("kanka/2", "sibling", True), Tie("kanka/5", "HUSHHATES", True)]
    assert read["kanka/2"].ties == []


def test_mentions_attributes_posts_and_pictures(read):
    text = read.shared("kanka/9")
    assert text.startswith(
        "{kanka/1} owes {kanka/2|her brother}, {kanka/2}, {kanka/2} and {kanka/2}."
        " {kanka/1|The Heron} is {kanka/1|Lock keeper}, not {kanka/1}."
        " See {kanka/9|Rumour}, {kanka/9} and (not in the export). It is Nine feet and (hidden)."
        "\n\n!{weir_20260820/gallery/bb.png}\n"
    )
    assert "- **Depth:** Nine feet\n- [x] Flooded" in text
    assert re.findall("^## (.*)", text, re.MULTILINE) == ["Attributes", "Rumour", "Gossip"]
    assert read["kanka/9"].folder == "Notes/Lore"
    assert [item.title for item in read.items.values() if item.kind == "handout"] == ["Spare"]


def test_all_that_was_private_is_kept_and_none_of_it_is_where_players_could_read_it(read):
    for key, item in read.items.items():
        joins = [one for one in (*item.ties, *item.memberships) if not one.private]
        names = [] if item.private else [item.title, item.aliases, item.role, read.shared(key), item.portrait]
        assert not re.search(r"HUSH|cc\.png", str([item.look, item.folder, item.tags, joins, names])), key
    assert {item.title for item in read.items.values() if item.private} == {"HUSHBROTHER", "HUSHPLOT"}
    assert set(re.findall(r"HUSH\w+", str(read.notebook))) == set(re.findall(r"HUSH\w+", str(town()))) - {"HUSHPICTURE"}
    assert "cc.png" in read.hidden("kanka/4") and "cc.png" in read.hidden("kanka/9")


def test_an_older_export_has_its_fields_at_the_top():
    old = {"entry": "<p>Gone.</p>", "type": "NPC", "is_dead": 1, "location_id": 2}
    read = Read(
        KANKA,
        export(
            entity("characters", 2, 1, "Tam", old, type_id=None),
            entity("locations", 1, 2, "Mill", {"location_id": 1}, type_id=None),
            entity("locations", 3, 1, "Weir", type_id=None),
            entity("organisations", 4, 1, "Wardens", {"pivotLocations": [{"location_id": 1}]}, type_id=None),
        ),
    )
    tam = read["kanka/2"]
    assert (tam.kind, tam.text, tam.role, tam.status) == ("person", "Gone.", "NPC", "Dead")
    assert [read[f"kanka/{pk}"].home for pk in (2, 1, 4)] == ["kanka/1", "kanka/3", "kanka/3"]


def test_oddities_are_named_and_the_rest_arrives():
    ship = {"entity": {"id": 5, "type_id": 31, "name": "Gull", "entry": "&#xFDD0;Afloat \ud83d\ude00", "status_id": 40}}
    files = export(
        entity("characters", 1, 1, "[Character name]"),
        entity("notes", 2, 1, "Egg", parent_id=3),
        entity("notes", 3, 2, "Hen", parent_id=2),
        {
            "tallShips_31/gull_5.json": json.dumps(ship),
            "notes/cut_6.json": '{"entity": {"id"',
            "notes/odd_7.json": "[]",
        },
    )
    read = Read(KANKA, files)
    assert [(item.kind, item.folder) for item in read.items.values()] == [
        ("left out", "Characters"),
        ("page", "Notes/Hen"),
        ("page", "Notes/Egg"),
        ("page", "Tall ships"),
    ]
    assert read["kanka/5"].text == "Afloat 😀"
    assert [one.where for one in read.notebook.skipped] == [
        "notes/cut_6.json",
        "notes/odd_7.json",
        "tallShips_31/gull_5.json",
    ]


def test_the_markdown_export_is_hidden_whole_since_it_marks_nothing():
    files = {"campaign.md": "# Weir", "index.md": "", "notes/legend_9.md": "# Legend\n\n## The truth\n\nHUSH"}
    read = Read(KANKA_MARKDOWN, files)
    assert (read["notes/legend_9.md"].title, read.shared("notes/legend_9.md")) == ("Legend", "")
    assert "HUSH" in read.hidden("notes/legend_9.md")
    assert not KANKA_MARKDOWN.recognises(files | {"notes/My own.md": b""})
