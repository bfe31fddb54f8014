"""A file is read while the table plays on: the campaign is locked only to store it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.changes import locking
from characters.models import Character
from exchange.archive import actions as archive_actions
from exchange.importers import detect
from tests.exchange.archive.tables import export, sent
from tests.exchange.importers.files import as_file, ranger

ONCE = {"Idempotency-Key": "upload"}


@pytest.fixture
def steps(monkeypatch):
    """Lists each reading of a file and each taking of the lock, in order."""
    seen = []

    def note(module, name, step):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args: (seen.append(step), real(*args))[1])

    note(locking, "lock", "lock")
    note(archive_actions, "read", "read")
    note(detect, "decode", "read")
    return seen


@pytest.mark.parametrize("headers", [{}, ONCE])
@pytest.mark.parametrize("kind", ["ours", "foundry", "npcs"])
def test_a_file_is_read_before_the_lock_is_taken(api, gm, table, hero, steps, kind, headers):
    files = {"ours": sent(export(gm, hero.rpartition("/")[2])), "foundry": as_file(ranger()), "npcs": b"Name\nOtto"}
    steps.clear()
    api(gm).call("POST", f"{table}/{'npcs' if kind == 'npcs' else 'characters'}/import", files[kind], 201, headers)
    assert steps[0] == "read" and set(steps[1:]) == {"lock"}


def test_a_repeated_upload_counts_once(api, owner, owner_client, campaign, table, hero):
    file = export(owner, hero.rpartition("/")[2])
    player = api(owner)
    first, again = (player.call("POST", f"{table}/characters/import", sent(file), 201, ONCE) for _ in range(2))
    assert first == again and Character.objects.count() == 2
    for _ in range(2):
        upload = {"file": SimpleUploadedFile("hero.json", sent(file))}
        assert (
            owner_client.post(f"{campaign.url}files/character", upload, headers={"Idempotency-Key": "page"}).status_code
            == 303
        )
    assert Character.objects.count() == 3


@pytest.mark.parametrize("path", ["/threads", "/npcs/import", "/characters/import"])
def test_no_key_is_asked_for_in_the_same_way(api, table, path):
    response = api().send("POST", table + path, {}, ONCE)
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
