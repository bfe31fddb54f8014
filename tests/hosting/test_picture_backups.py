"""Pictures in backups: inside a whole one, and once beside the automatic ones."""

import shutil
import zipfile
from datetime import timedelta

import pytest
import requests
from django.db import connection
from django.utils import timezone

from campaigns.models import Picture
from tests.campaigns.people.verbs import picture
from tests.hosting.stored import every_row
from tests.hosting.test_backups import succeed
from tests.support.factories import PictureFileFactory
from umfsite.backups import automatic


def furnish(server):
    """A campaign with a portrait and two handouts, the first of which is kept at two sizes."""
    made = requests.post(f"{server.url}/api/v1/campaigns", json={"name": "Night Shift"}).json()
    gm = requests.Session()
    gm.headers["Authorization"] = f"Bearer {made['key']}"
    campaign = f"{server.url}/api/v1/campaigns/{made['id']}"
    anna = gm.post(f"{campaign}/npcs", json={"name": "Anna"}).json()["id"]
    assert gm.post(f"{server.url}/people/{anna}/portrait/new", files={"image": picture()}).ok
    for title, size in (("Tunnel plan", (600, 100)), ("Morgue card", (30, 40))):
        assert gm.post(f"{campaign}/handouts", picture(size), params={"title": title}).status_code == 201


def backed_up_and_restored(old, tmp_path):
    """Every row of a server, which comes back the same from a whole backup."""
    furnish(old.start())
    succeed(old, "backup", tmp_path / "whole.zip")
    old.stop()
    rows = every_row(old)
    assert (len(rows["campaigns_picturefile"]), len(rows["campaigns_portrait"])) == (3, 1)
    assert "missing" not in succeed(old, "restore", tmp_path / "whole.zip", "--replace")
    assert every_row(old) == rows
    return rows


@pytest.mark.slow
@pytest.mark.postgresql
def test_pictures_come_back_on_postgresql(make_server, tmp_path):
    server = make_server("postgresql", used=True)
    backed_up_and_restored(server, tmp_path)
    assert len(list(server.data.glob("backups/pictures/*.webp"))) == 3


@pytest.mark.sqlite
def test_an_automatic_backup_takes_its_pictures_from_beside_it_and_names_those_it_lacks(make_server, tmp_path):
    old, new = make_server(used=True), make_server()
    rows = backed_up_and_restored(old, tmp_path)
    (taken,) = old.data.glob("backups/before-restore-*.zip")
    alone = shutil.copy(taken, tmp_path / "alone.zip")
    assert not [name for name in zipfile.ZipFile(alone).namelist() if name.endswith(".webp")]
    said = succeed(new, "restore", alone)
    assert "missing or damaged: 2" in said
    assert said.endswith("  Night Shift: the handout “Morgue card”\n  Night Shift: the handout “Tunnel plan”\n")
    assert every_row(new) == {**rows, "campaigns_picturefile": []}

    copied = shutil.copytree(old.data / "backups/pictures", tmp_path / "pictures")
    largest = max(copied.iterdir(), key=lambda path: path.stat().st_size)
    largest.write_bytes(largest.read_bytes()[:-1] + b"?")
    said = succeed(new, "restore", alone, "--replace")
    assert "Tunnel plan" in said and "Morgue card" not in said
    assert len(every_row(new)["campaigns_picturefile"]) == 2


@pytest.mark.sqlite
@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite is backed up unasked")
@pytest.mark.django_db(transaction=True)
def test_a_picture_is_kept_once_and_goes_with_the_last_backup_that_names_it(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, start = tmp_path, timezone.now()
    monkeypatch.setattr(automatic, "KEPT", 2)
    lasting, passing = PictureFileFactory.create_batch(2)

    def on_day(day, **options):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=day))
        automatic.keep("daily", **options)
        return {path.stem: path.stat().st_ino for path in tmp_path.glob("backups/pictures/*")}

    first = on_day(0)
    assert set(first) == {lasting.id, passing.id}
    (oldest,) = tmp_path.glob("backups/*.zip")
    Picture.objects.filter(pk=passing.picture_id).delete()
    assert on_day(1) == first
    assert on_day(2, sparing=oldest) == first and oldest.exists()
    (tmp_path / "backups/pictures/copied-in.webp").write_bytes(b"RIFF")
    assert set(on_day(3)) == {lasting.id, "copied-in"}
