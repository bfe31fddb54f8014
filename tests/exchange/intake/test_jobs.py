"""Bring in your notes, as its pages use it."""

import io
import json
import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from campaigns.models import Campaign, Note, Picture, Subject
from characters.queries import party
from exchange.delivery.progress import Progress
from exchange.intake import uploads, workers
from exchange.intake.detect import what_is
from exchange.models import ImportJob, PreviewLine, UploadPiece
from rules.common.refusal import Refusal
from rules.common.sizes import GB
from rules.games import GAMES
from tests.campaigns.people.verbs import picture
from tests.exchange.archive.tables import export
from tests.exchange.intake.verbs import VAULT, as_bytes, as_folder, bring, named, previewed, send, work, zipped
from tests.support import cast
from tests.support.cast import HTMX

pytestmark = pytest.mark.extended

PACK = "game: umf\ntables:\n  - {id: homebrew/weather, name: Weather, rows: [Rain, Fog]}\n"
ACTOR = {"name": "Ghoul", "type": "npc", "system": {"attributes": {"hp": {"value": 5, "max": 5}}}}


def press(client, job, what, **fields):
    response = client.post(f"{job.url}/{what}", fields, headers=HTMX)
    assert response.status_code == 200, response.content
    return response


def counts(client, job):
    found = re.findall(r"<b>(\d+)</b>\s+([\w ]+)", client.get(job.url).text)
    return {label.strip(): int(count) for count, label in found}


def test_the_preview_is_corrected_and_what_it_shows_is_stored(gm, gm_client):
    job = previewed(gm_client, zipped(VAULT), campaign=gm.campaign)
    assert counts(gm_client, job) == {"People": 2, "Place": 1, "Faction": 1, "Pages": 2, "Left out": 1, "Pictures": 2}
    assert not Subject.objects.exists() and "neither a note nor a picture" in gm_client.get(job.url).text
    press(gm_client, job, "choose", folder="Lore", kind="left out")
    press(gm_client, job, "choose", ref=PreviewLine.objects.get(title="Mother Eel").ref, kind="person")
    assert counts(gm_client, job) == {"People": 3, "Place": 1, "Faction": 1, "Left out": 2, "Picture": 1}
    for _ in range(2):
        press(gm_client, job, "go")
        work()
    assert named(gm, "Mother Eel").kind == "npc" and Subject.objects.count() == 5 and not Note.objects.exists()
    assert "You left it out." in gm_client.get(job.url).text


def test_a_large_preview_shows_a_folder_a_page_or_a_search_at_a_time(gm, gm_client):
    files = {f"V/{folder}/Day {day}.md": "Rain." for folder in ("Diary", "diary", "Diary/Old") for day in range(45)}
    job = previewed(gm_client, zipped(files), campaign=gm.campaign)

    def listed(query):
        return gm_client.get(f"{job.url}?{query}").text.count('id="note-')

    assert [listed(query) for query in ("", "folder=Diary", "folder=Diary&page=2", "q=day+44")] == [0, 39, 6, 3]
    press(gm_client, job, "choose", folder="Diary", kind="place")
    assert counts(gm_client, job) == {"Places": 90, "Pages": 45}


def test_a_folder_that_came_before_as_a_zip_can_be_skipped_updated_or_copied(gm, gm_client):
    bring(gm, VAULT)
    files = {**VAULT, "Tidewater/Lore/Mother Eel.md": "Seen twice."}
    job = previewed(gm_client, as_folder(files), "Tidewater", gm.campaign, files=len(files))
    assert counts(gm_client, job) == {"Left out": 1, "Here already": 6}
    press(gm_client, job, "choose", existing="copy")
    assert counts(gm_client, job)["People"] == 2
    press(gm_client, job, "choose", existing="update")
    assert counts(gm_client, job) == {"Left out": 1, "Updated": 1, "Here already": 5}
    press(gm_client, job, "go")
    work()
    assert Note.objects.get(title="Mother Eel").text == "Seen twice."


@pytest.mark.parametrize("game", GAMES)
def test_notes_start_a_campaign_for_the_browser_that_sent_them(db, client, settings, game):
    settings.CREATE_KEY = "open"
    assert client.post("/imports/begin", {"size": 9}).status_code == 403
    job = previewed(client, zipped(VAULT), create_key="open")
    assert Client().get(job.url).status_code == 404 and job.url in client.get("/import", follow=True).text
    assert "Your recovery link" in press(client, job, "go", name="Tidewater", game=game).text
    work()
    assert Subject.objects.filter(campaign__game=game).count() == 4 and "notes are in" in client.get(job.url).text


def test_a_silent_worker_is_replaced_and_can_no_longer_store_anything(gm, gm_client):
    job = previewed(gm_client, zipped(VAULT), campaign=gm.campaign)
    press(gm_client, job, "go")
    first = workers.claim()
    assert workers.claim() is None
    ImportJob.objects.update(heard_at=timezone.now() - 2 * workers.SILENCE)
    second = workers.claim()
    workers.work_on(first, Progress())
    assert not Subject.objects.exists()
    # The purge may have taken the preview's pictures by now.
    Picture.objects.all().delete()
    workers.work_on(second, Progress())
    assert Subject.objects.count() == 4 and named(gm, "Hesper Crane").portrait_version


@pytest.mark.parametrize("mishap", ["cancelled", "demoted", "cut off too often"])
def test_a_job_that_must_not_finish_stores_nothing(gm, gm_client, mishap):
    job = previewed(gm_client, zipped(VAULT), campaign=gm.campaign)
    press(gm_client, job, "go")
    ImportJob.objects.update(attempts=workers.MAX_ATTEMPTS * (mishap == "cut off too often"))
    claimed = workers.claim()
    if mishap == "cancelled":
        press(gm_client, job, "drop")
    elif mishap == "demoted":
        type(gm).objects.update(role="player")
    workers.work_on(claimed, Progress())
    assert not Subject.objects.exists()
    assert ImportJob.objects.get().state == ("dropped" if mishap == "cancelled" else "failed")


def test_pieces_count_once_and_an_abandoned_upload_is_cleared(gm, gm_client, monkeypatch):
    monkeypatch.setattr(uploads, "SENT_AT_ONCE", 4)
    monkeypatch.setattr(uploads, "_ROW", 2)
    url = gm_client.post(f"{gm.campaign.url}imports/begin", {"filename": "A.md", "size": 10}).json()["url"]
    sent = [(0, "It r"), (0, "It r"), (8, "d."), (4, "ai"), (4, "aine")]
    statuses = [gm_client.post(f"{url}/pieces/{at}", data, "text/plain").status_code for at, data in sent]
    assert statuses == [204, 204, 422, 422, 204] and UploadPiece.objects.count() == 4
    uploads.sweep()
    assert UploadPiece.objects.count() == 4
    ImportJob.objects.update(heard_at=F("heard_at") - timedelta(hours=2))
    uploads.sweep()
    assert not (UploadPiece.objects.exists() or ImportJob.objects.exists())


def test_uploads_with_no_campaign_share_one_bound_and_are_cleared_after_a_day(gm, gm_client, monkeypatch):
    monkeypatch.setattr(uploads, "largest_archive", lambda: 5)
    previewed(Client(), b"It rained.", "A.md")
    url = (stranger := Client()).post("/imports/begin", {"size": 1}).json()["url"]
    assert stranger.post(f"{url}/pieces/0", "A", "text/plain").status_code == 429
    assert previewed(gm_client, b"It rained.", "A.md", gm.campaign).state == "ready"
    ImportJob.objects.update(created=timezone.now() - timedelta(hours=25))
    uploads.sweep()
    assert not (UploadPiece.objects.exists() or ImportJob.objects.exists())


@pytest.mark.parametrize(
    ("fields", "words"), [({"size": GB + 2**26}, "1 GB"), ({"size": 9, "files": 20_001}, "20,000")]
)
def test_too_much_is_refused_before_it_is_sent(gm, gm_client, fields, words):
    response = gm_client.post(f"{gm.campaign.url}imports/begin", fields, headers=HTMX)
    assert response.status_code == 413 and words in response.text and not ImportJob.objects.exists()


def test_a_zip_that_is_cut_short_fails_with_the_reason(gm, gm_client):
    job = previewed(gm_client, zipped(VAULT)[:-40], campaign=gm.campaign)
    assert "cut short" in gm_client.get(job.url).text


@pytest.mark.parametrize(
    ("content", "name", "holds"),
    [
        ("Name;Look\nTom;Tall\nAnna;Short", "", "list"),
        ("Name\nTom", "cast.csv", "list"),
        (json.dumps(ACTOR), "ghoul.md", "list"),
        ("# Cast\n\n| Name | Look |\n|---|---|\n| Tom | Tall |", "", "notes"),
        ("---\nmoves: [Bite]\n---\nA ghoul.", "", "notes"),
        ("It rained, and then it stopped.", "diary.txt", "notes"),
        (picture(), "map.txt", "notes"),
        (zipped(VAULT), "cast.xlsx", "notes"),
        (PACK, "", "pack"),
    ],
    ids=range(9),
)
def test_the_content_decides(content, name, holds):
    assert what_is(io.BytesIO(as_bytes(content)), name) == holds


@pytest.mark.parametrize("content", [zipped({"word/document.xml": ""}), b"<!DOCTYPE html><p>Hi"], ids=["docx", "html"])
def test_a_document_is_named_as_one(content):
    with pytest.raises(Refusal, match="document"):
        what_is(io.BytesIO(content), "notes")


def test_a_spreadsheet_a_pack_and_a_character_go_on_to_their_own_importers(gm, gm_client, stranger):
    job = previewed(gm_client, b"Thread,Secret\nWho paid?,yes", "hooks.csv", gm.campaign)
    assert 'id="as-threads" class="btn btn-primary"' in gm_client.get(job.url).text
    assert "Who paid?" in press(gm_client, job, "list", wanted="threads").text
    job = previewed(gm_client, PACK.encode(), "pack.yaml", gm.campaign)
    assert "Weather" in gm_client.get(job.url).text
    assert "Weather" in gm_client.get(press(gm_client, job, "go")["HX-Redirect"]).text
    job = previewed(gm_client, export(stranger, cast.make(stranger)), "hero.json", gm.campaign)
    assert "Hero North" in gm_client.get(job.url).text
    assert press(gm_client, job, "go")["HX-Redirect"] == press(gm_client, job, "go")["HX-Redirect"]
    assert [one.name for one in party(gm)] == ["Hero North"]


@pytest.mark.parametrize("is_opened", [True, False])
def test_an_archive_makes_a_campaign_that_is_opened_once_or_else_cleared(gm, gm_client, client, is_opened):
    bring(gm, VAULT)
    job = send(client, b"".join(gm_client.get(f"{gm.campaign.url}files/archive").streaming_content))
    work()
    assert "Night Shift" in client.get(job.url).text
    press(client, job, "go")
    work()
    assert Subject.objects.filter(name="Hesper Crane").count() == 2
    if is_opened:
        assert "Your recovery link" in press(client, job, "open").text
        assert client.post(f"{job.url}/open").status_code == 404
    ImportJob.objects.update(created=timezone.now() - timedelta(days=8))
    uploads.sweep()
    assert Campaign.objects.count() == 1 + is_opened
