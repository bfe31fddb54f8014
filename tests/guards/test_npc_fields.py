"""Every field of an NPC's profile is declared, and each one that is declared reaches every feature."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from campaigns.changes.perform import perform
from campaigns.models import Profile, Subject
from campaigns.people.fields import FIELDS, SINGLE_FIELDS, TEXT_FIELDS
from campaigns.people.search import matching
from exchange.archive.actions import import_campaign
from exchange.archive.export import as_json, campaign_file
from exchange.archive.format import CampaignFile
from exchange.archive.parsing.parse import read
from exchange.exporters.spreadsheets import npcs_csv
from exchange.exporters.vault.contents import write_vault
from exchange.importers import detect
from exchange.importers.actions import Import
from table.search.queries import find
from tests.support.cast import do

SAMPLES = {"damage": "3d8", "block": {"harm_moves": "Limps"}, "hp": 871, "hp_max": 872}


def sample(field):
    if field.name in SAMPLES:
        return SAMPLES[field.name]
    if field.is_text:
        return f"zq{field.name.replace('_', '')}"
    return True if field.is_flag else 900 + FIELDS.index(field)


FILLED = {field.name: sample(field) for field in FIELDS}


def stored(**where):
    return Profile.objects.values(*FILLED).get(**where)


@pytest.fixture
def npc(gm):
    subject = do(gm, "add_person", name="Anna Forth", revealed=True).subject_id
    values = {field.name: sample(field) for field in SINGLE_FIELDS}
    do(gm, "edit_person", subject=subject, hp={"value": 871, "max": 872}, **values)
    return subject


def test_every_column_is_declared():
    columns = {column.name for column in Profile._meta.concrete_fields} - {"id", "campaign", "subject"}
    assert columns == {field.name for field in FIELDS}, "Declare it in campaigns/people/fields.py."


def test_each_is_stored(npc):
    assert stored(subject=npc) == FILLED


def test_each_text_is_searched_by_the_gm_alone(gm, owner, npc):
    for word in (sample(field) for field in TEXT_FIELDS if field.searched):
        for seat, expected in ((gm, ["Anna Forth"]), (owner, [])):
            assert [one.name for one in matching(seat, Subject.objects.visible_to(seat), word)] == expected, word
            assert [hit.title for hit in find(seat, word) if hit.kind == "npc"] == expected, word


def test_each_fills_a_blank_in_a_merge(gm, npc):
    kept = do(gm, "add_person", name="Anna Forth", revealed=True).subject_id
    do(gm, "merge_people", subject=npc, into=kept)
    assert stored(subject=kept) == FILLED


def test_no_text_is_lost_in_a_merge(gm, npc):
    own = {field.name: "2d4" for field in TEXT_FIELDS}
    kept = do(gm, "add_person", name="Anna Forth", revealed=True, **own).subject_id
    do(gm, "merge_people", subject=npc, into=kept)
    merged = stored(subject=kept)
    for field in TEXT_FIELDS:
        assert "2d4" in merged[field.name]
        assert sample(field) in merged[field.name] + merged["notes"]


def test_each_survives_a_campaigns_file(gm, npc):
    file, skipped = read(CampaignFile, as_json(campaign_file(gm)))
    assert (stored(campaign=import_campaign(file).campaign), skipped) == (FILLED, [])


def test_each_survives_a_spreadsheet(gm, stranger, npc):
    found = detect.read(npcs_csv(gm), "npcs")
    perform(stranger, Import(found=found))
    assert (stored(campaign=stranger.campaign), found.skipped) == (FILLED, [])


def test_each_is_in_the_vault(gm, npc):
    write_vault(gm, file := BytesIO())
    note = ZipFile(file).read("Night Shift/People/Anna Forth.md").decode()
    for field in FIELDS:
        if field.name != "in_scene":
            shown = "Limps" if field.name == "block" else f"{field.name}: true" if field.is_flag else sample(field)
            assert str(shown) in note, field.name


def test_each_has_a_control_on_the_gms_page(gm_client, owner_client, npc):
    gms, players = (client.get(f"/people/{npc}?edit=all").text for client in (gm_client, owner_client))
    for field in FIELDS:
        if not field.own_control:
            assert f'name="{field.name}"' in gms
            assert field.is_flag or str(sample(field)) in gms
            assert f'name="{field.name}"' not in players
    assert not [field.name for field in TEXT_FIELDS if field.searched and sample(field) in players]


def test_each_that_is_offered_is_in_the_api(gm, owner, program_of):
    offered = {field.name: sample(field) for field in SINGLE_FIELDS if field.in_api}
    address = f"/api/v1/npcs/{do(gm, 'add_person', name='Anna Forth', revealed=True).subject_id}"
    reply = program_of(gm).patch(address, json.dumps(offered), content_type="application/json").json()
    players = program_of(owner).get(address).json()
    assert {name: reply[name] for name in offered} == offered
    assert {players[name] for name in offered} == {None}
