import csv
import io

import pytest

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from campaigns.models import Entry, Profile, Secret, Subject, Thread
from campaigns.people.actions import AddPerson
from campaigns.people.tie_actions import EditSecret
from campaigns.threads.actions import AddThread
from characters.sheet import actions as sheet_actions
from characters.sheet.tie_actions import AddWish
from exchange.exporters.spreadsheets import npcs_csv, threads_csv
from exchange.importers.actions import Import
from exchange.importers.detect import read
from rules.common.refusal import Refusal
from tests.exchange.importers.files import as_file, pilot, ranger, workbook
from tests.support.cast import make

CAST = [["Name", "HP", "Revealed", "Secrets"], ["Ada", 6, "yes", "A ghoul"], ["Bo", "many"]]


def send(program, campaign, raw, **headers):
    url = f"/api/v1/campaigns/{campaign.id}/npcs/import?filename=cast.csv"
    return program.post(url, raw, "application/octet-stream", headers=headers)


def test_the_content_decides_and_one_undo_takes_all_back(gm, campaign, program_of):
    program, raw = program_of(gm), workbook(Cast=CAST)
    reply = send(program, campaign, raw, **{"Idempotency-Key": "1"})
    assert reply.status_code == 201
    ada, bo = reply.json()["items"]
    assert (ada["hp"], ada["revealed"], ada["secrets"][0]["revealed"]) == ({"value": 6, "max": 6}, True, False)
    assert (bo["hp"], bo["revealed"], reply.json()["skipped"][0]["where"]) == (None, False, "Row 3, HP")
    assert send(program, campaign, raw, **{"Idempotency-Key": "1"}).json() == reply.json()
    entry = Entry.objects.get()
    assert (entry.audience, entry.text, entry.data) == ("all", "NPCs are imported.", {})
    perform(gm, Undo(entry=entry.id))
    assert not Subject.objects.exists() and not Secret.objects.exists()


def test_a_long_list_and_its_undo_take_few_queries(gm, django_assert_max_num_queries):
    found = read(b"Name,HP,Secrets\n" + b"Ada,3,A ghoul\n" * 501, "npcs")
    with django_assert_max_num_queries(60):
        entry = perform(gm, Import(found=found))
    assert Secret.objects.count() == 501
    with django_assert_max_num_queries(175):
        perform(gm, Undo(entry=entry.id))
    assert not Subject.objects.exists()


def test_players_hear_nothing_of_a_secret_import_and_can_make_none(gm, owner, stranger, campaign, program_of):
    assert [send(program_of(seat), campaign, b"Ada").status_code for seat in (owner, stranger, gm)] == [403, 404, 201]
    assert not Entry.objects.visible_to(owner).exists() and not Subject.objects.visible_to(owner).exists()


def test_a_refusal_part_of_the_way_through_leaves_nothing(gm, monkeypatch):
    monkeypatch.setattr(sheet_actions, "MAX_CHARACTERS", 1)
    with pytest.raises(Refusal, match="at most"):
        perform(gm, Import(found=read(as_file([ranger(), pilot()]), "characters")))
    gm.campaign.refresh_from_db()
    assert not Subject.objects.exists() and gm.campaign.pack is None


@pytest.fixture
def prepared(gm):
    texts = {
        "look": "+1 tall",
        "role": "@home",
        "moves": '- Bite\n- Say "no"; leave',
        "notes": "'=quoted",
        "tags": "a, b",
    }
    numbers = {"hp": {"value": 0, "max": 9}, "armor": 2, "damage": "b[2d8]+1", "piercing": 1, "block": {"magic": 3}}
    perform(gm, AddPerson(name="=SUM(A1)", revealed=True, secrets=["no", "Two\nlines", "-3"], **texts, **numbers))
    perform(gm, EditSecret(secret=Secret.objects.get(position=1).id, revealed=True))
    docks = perform(
        gm, AddPerson(name="Док 東京", kind="place", in_scene=True, status="'Tis", impulse="---")
    ).subject_id
    perform(gm, AddThread(text="=1+1", about=docks))
    perform(gm, AddThread(text="Hidden, for now", secret=True))
    perform(gm, AddWish(character=make(gm), kind="dread", text="Deep water"))


def test_our_own_csv_reads_back_unchanged(prepared, gm, stranger):
    make(stranger)
    for write, wanted in ((npcs_csv, "npcs"), (threads_csv, "threads")):
        found = read(write(gm), wanted)
        perform(stranger, Import(found=found))
        assert write(stranger) == write(gm) and found.skipped == []
    copy = Profile.objects.get(campaign=stranger.campaign, subject__name="=SUM(A1)")
    assert (copy.notes, copy.hp, copy.block) == ("'=quoted", 0, {"magic": 3})
    assert Secret.objects.get(subject=copy.subject, revealed=True).text == "Two\nlines"


def test_no_cell_starts_as_a_formula_does(prepared, gm):
    text = (npcs_csv(gm) + threads_csv(gm)).decode()
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert {"'=SUM(A1)", "'=1+1"} <= set(cells) and not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_a_players_csv_holds_what_they_see(prepared, owner_client, campaign):
    npcs, threads = (owner_client.get(f"{campaign.url}files/{what}.csv").text for what in ("npcs", "threads"))
    assert npcs.splitlines()[1:] == ['"\'=SUM(A1)","npc","yes","\'+1 tall","1","Two', 'lines"']
    assert threads.splitlines()[1:] == ['"Deep water","no","dread","Hero North","","no"']


def test_a_thread_about_someone_missing_stays_secret(prepared, gm, stranger):
    perform(stranger, Import(found=read(threads_csv(gm), "threads")))
    assert Thread.objects.get(campaign=stranger.campaign, text="=1+1").secret
