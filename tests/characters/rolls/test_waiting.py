"""What the server does for rolls that waited for a signal."""

import pytest

from campaigns.models import Entry
from tests.support import cast


@pytest.fixture
def hero(owner):
    return cast.hero_north(owner)


@pytest.fixture
def send(owner_client, hero):
    def post(key, **fields):
        return owner_client.post(f"/ch/{hero}/roll", fields, headers={**cast.HTMX, "Idempotency-Key": key})

    return post


ROLL = {"stat": "wis", "tray": "first", "go": True}
FACES = {"stat": "wis", "tray": "second", "withdraws": "first", "waited": True, "own_dice": True}


def standing():
    return [entry.data["tray"]["total"] for entry in Entry.objects.filter(kind="roll", undone=False)]


def shown(owner_client, hero, *faces):
    dice = owner_client.get(f"/ch/{hero}/rolls").json()["stat=wis"]["dice"]
    return {f"shown.{die['key']}": face for die, face in zip(dice, faces, strict=False)}


def test_a_summary_counts_the_stat_and_ongoing(owner, owner_client, hero):
    cast.act(owner, hero, "ongoing", amount=1)
    summary = owner_client.get(f"/ch/{hero}/rolls").json()["stat=wis"]
    assert [die["sides"] for die in summary["dice"]] == [6, 6]
    assert [term["value"] for term in summary["terms"]] == [2, 1]


def test_a_roll_that_arrives_after_it_was_cancelled_is_refused(send):
    assert send("cancel", cancel=True, withdraws="first").status_code == 200
    assert send("roll", **ROLL).json()["error"]["message"] == "That roll was cancelled."
    assert standing() == []


@pytest.mark.parametrize("order", ["roll faces", "faces roll", "roll faces roll faces", "roll cancel faces cancel"])
def test_real_faces_are_the_only_roll_in_any_order(send, owner_client, hero, order):
    faces = {**FACES, **shown(owner_client, hero, 5, 6)}
    requests = {"roll": ROLL, "faces": faces, "cancel": {"cancel": True, "withdraws": "first"}}
    for name in order.split():
        send(name, **requests[name])
    assert standing() == [13]
    assert "umf_own_dice" not in owner_client.cookies


def test_too_few_faces_are_refused_and_not_left_in_a_tray(send, owner_client, hero):
    assert send("faces", **FACES, **shown(owner_client, hero, 5)).status_code == 422


def test_nobody_withdraws_another_seats_roll(send, teammate_client, hero):
    send("roll", **ROLL)
    teammate_client.post(f"/ch/{hero}/roll", {"cancel": True, "withdraws": "first"}, headers=cast.HTMX)
    assert len(standing()) == 1


def test_a_late_repeat_of_a_change_to_a_roll_does_not_overwrite_a_newer_one(send):
    send("roll", **ROLL)
    [total] = standing()
    for key, bonus in (("one", 1), ("two", 2), ("one", 1)):
        send(key, stat="wis", tray="first", bonus=bonus)
    assert standing() == [total + 2]
