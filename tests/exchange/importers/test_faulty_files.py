"""Files that once came in wrongly. A value is used, or kept as words and listed."""

import base64
import json
from pathlib import Path

import pytest

from campaigns.changes.perform import perform
from campaigns.models import Profile, Subject
from characters.models import SheetNote
from exchange.importers.actions import Import
from exchange.importers.detect import read
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import add
from tests.exchange.importers.files import as_file, item, outcomes, ranger
from tests.exchange.importers.test_foundry import import_from_foundry
from tests.support.cast import do, sheet_of
from tests.table.homebrew.verbs import write as write_rule
from tests.table.journal.verbs import html, write


def faulty(name):
    return (Path(__file__).with_name("faulty") / name).read_bytes()


def character(seat, raw):
    """The sheet, its open and private notes, and what was listed."""
    character, skipped = import_from_foundry(seat, raw)
    seat.campaign.refresh_from_db()
    notes = dict(SheetNote.objects.values_list("private", "text"))
    return sheet_of(seat, character), notes[False], notes[True], "\n".join(skipped)


def npcs(seat, raw, encoding=""):
    found = read(raw, "npcs", encoding)
    perform(seat, Import(found=found))
    return list(Profile.objects.order_by("subject__name")), [where for where, _ in found.skipped]


def moves_of(sheet):
    return {held.move.name: held.move for held in sheet.moves.values()}


def test_each_games_own_result_keys_find_their_bands(gm):
    actor = json.loads(faulty("01-pbta-outcome-keys.json"))
    actor["items"][0]["system"]["moveResults"]["critical"] = {"label": "Triumph", "value": "They thank you."}
    actor["items"].append(item("move", "Wait", rollType="", moveResults=outcomes(success="It passes.")))
    sheet, _, _, skipped = character(gm, as_file(actor))
    queue, rota, wait = (moves_of(sheet)[name] for name in ("Work the Queue", "Read the Rota", "Wait"))
    assert [[step.text for step in (one.roll.strong, one.roll.weak, one.roll.miss)] for one in (queue, rota)] == [
        ["You get in unseen.", "You get in, and owe a favour.", "The clerk remembers your face."],
        ["Ask three questions.", "Ask one question.", "It is last week's."],
    ]
    assert "Triumph: They thank you." in queue.text and "Work the Queue, Triumph" in skipped
    assert wait.text == "Success: It passes."


@pytest.mark.parametrize(
    "raw", [faulty("02-monster-ignores-armor.json"), b"Name,Damage,Piercing\nWisp,d6,Ignores armour"]
)
def test_a_monster_ignores_armor(gm, raw):
    (wisp,), skipped = npcs(gm, raw)
    hero, _ = import_from_foundry(gm, as_file(ranger()))
    do(gm, "attack", subject=wisp.subject_id, character=hero, amount=4)
    assert (sheet_of(gm, hero).armor, sheet_of(gm, hero).hp, skipped) == (2, 11 - 4, [])


def test_gears_secret_and_long_texts_are_kept(gm):
    sheet, notes, private, skipped = character(gm, faulty("04-gear-text-lost.json"))
    (_, ring), (_, ledger) = sheet.gear
    assert (ring.text, private) == ("Warm to the touch.", "Bone ring: It counts your heartbeats.")
    assert ledger.text.endswith(" is…") and notes.endswith("The last page names the mayor.")
    assert "Bone ring" in skipped and "Ledger" in skipped


def test_a_moves_secret_part_is_kept_apart(gm):
    text = "<p>You hum.</p><section class=secret>It hums back.</section>"
    sheet, _, private, _ = character(gm, as_file({**ranger(), "items": [item("move", "Hum", description=text)]}))
    assert (moves_of(sheet)["Hum"].text, private) == ("You hum.", "Hum: It hums back.")


def test_gears_numbers(gm):
    sheet, _, _, skipped = character(gm, faulty("05-gear-numbers.json"))
    assert [(one.name, one.weight, one.ammo, one.max_ammo, one.max_uses) for _, one in sheet.gear] == [
        ("Flare ×4", 2, 0, 0, 0),
        ("Quiver", 1, 1, 3, 0),
        ("Drained flask ×0", 0, 0, 0, 0),
    ]
    assert sheet.load == 3 and "Drained flask" in skipped


def test_gears_odd_numbers_are_kept_as_words(gm):
    items = [item("equipment", "Chalk", weight="0,1", quantity=3, uses="a few")]
    sheet, _, _, skipped = character(gm, as_file({**ranger(), "items": items}))
    assert [(one.weight, one.text) for _, one in sheet.gear] == [(1, "Weight: 0.3\n\nUses: a few")]
    assert "It weighs 0.3, and counts as 1." in skipped and "Chalk, uses" in skipped


def test_gears_tags(gm):
    sheet, *_ = character(gm, faulty("06-gear-tags.json"))
    assert [(one.tags, one.piercing, one.armor) for _, one in sheet.gear] == [(["hand"], 2, 0), ([], 0, 1)]


def test_an_npcs_text(gm):
    (clerk,), _ = npcs(gm, faulty("08-npc-text.json"))
    assert clerk.moves.endswith("roll. Success: You pass. Partial: You pay a fee. Failure: You are filed.")
    assert clerk.notes == "Serves (a linked character). Bites for a nip (1d6) or 2d6.\n\nName | Owes\n\nPell | two keys"


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (faulty("09-no-header.csv"), "no column is headed “Name”"),
        (b"Mayor Quill,NPC,tall\nHeron,Monster,grey\n", "no column is headed “Name”"),
        (faulty("10-Hesper Crane.md"), "a Markdown note"),
        (faulty("10-sheet.toml"), "a file of settings"),
        (b"- name: Ada\n  look: tall\n", "a file of settings"),
        (b"moniker,truth\nAda,a spy\n", "has “moniker” and “truth”. If those are headings, rename one to Name"),
    ],
)
def test_what_is_no_list_of_people_is_refused(raw, words):
    with pytest.raises(Refusal, match=words):
        read(raw, "npcs")


@pytest.mark.parametrize(
    "body", ["# Cast\n\n- Ann: tall\n- Bob: short", "| Name | Look |\n|-|-|\n| Ann | tall |\n| Bob | short |"]
)
def test_a_note_that_is_only_a_list_is_read_without_its_properties(gm, body):
    people, skipped = npcs(gm, f"---\ntags: cast\n---\n{body}".encode())
    assert [one.subject.name for one in people] == ["Ann", "Bob"]
    assert "properties" in str(skipped)


@pytest.mark.parametrize(
    ("raw", "names"),
    [
        (faulty("11-name-column.csv"), ["Hesper Crane"]),
        (b"Town,Person\nWeir End,Ada\n", ["Ada"]),
        (b"Marta Voss: pawnbroker, tall, never blinks\n" * 2, ["Marta Voss"] * 2),
        (b"ada: the mayor\nbo: her clerk\n", ["ada", "bo"]),
    ],
)
def test_names_are_found(raw, names):
    assert [one.person.name for one in read(raw, "npcs").people] == names


@pytest.mark.parametrize("lines", [["Who took the $10,000?"], ["Who, when, and why?", "A key, a lock, a liar"]])
def test_a_thread_may_have_commas(lines):
    assert [one.text for one in read("\n".join(lines).encode(), "threads").threads] == lines


def test_a_k4lt_character_and_npc(kult_gm):
    dagny, notes, private, _ = character(kult_gm, faulty("13-k4lt-pc.json"))
    assert (dagny.state.stability, dagny.stability_name, dagny.attribute("intuition")) == (7, "Shaken", 3)
    assert [(one.severity, one.text, one.stabilized) for _, one in dagny.rows("wounds")] == [
        ("serious", "Cut palm", True)
    ]
    assert [(one.name, one.text) for _, one in dagny.rows("secrets")] == [("The locked ward", "You kept the key.")]
    assert "A night nurse." in private and not notes
    (porter,), _ = npcs(kult_gm, faulty("13-k4lt-npc.json"))
    assert (porter.hp, porter.hp_max, porter.moves) == (4, 5, "Swings a mop.\nBars the door.")
    assert porter.block == {"ratings": {"Combat": 2, "Influence": 1}, "harm_moves": "Grunts.\nSits down."}


def test_every_form_of_link_leads_there(gm):
    crane = add(gm, "Hesper Crane")
    assert html(gm, write(gm, "Links", faulty("14-note-links.md").decode())).count(f'href="{crane.url}"') == 5


@pytest.mark.parametrize(
    ("name", "die", "rows"),
    [
        ("15-table-00.txt", "d100", [("Crows", 1, 40), ("Fog", 41, 98), ("A stopped clock", 99, 100)]),
        ("15-table-tabs.txt", "", [("Crows", 1, 2), ("Fog", 3, 6)]),
        ("15-table-tabs.txt", "d6", [("Crows", 1, 2), ("Fog", 3, 6)]),
        ("15-table-d66.txt", "d66", [("Crows", 11, 36), ("Fog", 41, 66)]),
    ],
)
def test_a_tables_rows_as_books_print_them(gm_client, campaign, name, die, rows):
    table = write_rule(gm_client, campaign, "tables/new", {"name": "Omens", "die": die, "rows": faulty(name).decode()})
    assert [(row.text, span[0], span[-1]) for row, span in zip(table.rows, table.spans, strict=True)] == rows


def test_people_are_in_the_order_that_people_count(gm, gm_client):
    npcs(gm, faulty("16-order.csv"))
    page = gm_client.get(f"{gm.campaign.url}people").text
    names = ["Alice", "bob", "Émile", "Ghoul 2", "Ghoul 10", "Łukasz", "Zed"]
    assert sorted(names, key=lambda name: page.index(f">{name}<")) == names


def preview(client, campaign, raw, **more):
    sent = {"wanted": "npcs", "content": base64.urlsafe_b64encode(raw).decode(), **more}
    return client.post(f"{campaign.url}files/list/preview", sent, headers={"HX-Request": "true"}).text


def test_the_preview_shows_the_hp_that_is_stored(gm, gm_client):
    raw = b"Name,HP,Max HP\nBuffed,15,12"
    shown = preview(gm_client, gm.campaign, raw)
    (buffed,), skipped = npcs(gm, raw)
    assert (buffed.hp, buffed.hp_max, buffed.notes, skipped) == (15, 15, "Max HP: 12", ["Row 2, max HP"])
    assert "HP 15<" in shown


def test_a_cell_that_cannot_be_used_is_kept_in_the_notes(gm):
    (ada,), skipped = npcs(gm, b"Name,,Armor,HP,Piercing\nAda,stray,2 (kevlar),5000,-1")
    assert ada.notes.split("\n\n") == ["stray", "Armor: 2 (kevlar)", "HP: value 5000", "Piercing: -1"]
    assert skipped == ["Column 2", "Row 2, Armor", "Row 2, hp", "Row 2, piercing"]


def test_the_guessed_encoding_is_named_and_can_be_changed(gm, gm_client):
    raw = "Name\nŁukasz Żółć\n".encode("cp1250")
    shown = preview(gm_client, gm.campaign, raw)
    assert "Read as " in shown and 'value="cp1250"' in shown
    npcs(gm, raw, "cp1250")
    assert Subject.objects.get().name == "Łukasz Żółć"
