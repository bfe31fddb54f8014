import hashlib
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from campaigns.changes.perform import perform
from campaigns.jobs.purges import purge_receipts
from campaigns.models import Entry, Portrait, Receipt, Thread
from campaigns.people.actions import SetPortrait
from campaigns.threads.actions import AddThread
from characters.rolls.actions import RollInTray
from characters.sheet.actions import OnSheet
from rules.common.refusal import Refusal
from rules.games import GAMES
from tests.campaigns.people.verbs import add, picture
from tests.support.cast import make

SHEET = GAMES["umf"].actions


def upgrade():
    import_module("campaigns.migrations.0004_forget_old_digests").carry_over(apps, None)


def test_a_repeat_is_known_after_its_class_is_renamed(owner):
    class Renamed(AddThread):
        pass

    assert perform(owner, AddThread(text="A debt"), "k") == perform(owner, Renamed(text="A debt"), "k")
    assert Thread.objects.count() == 1


def test_a_repeat_of_what_the_first_release_did_counts_once(owner):
    first = perform(owner, AddThread(text="A debt"), "k")
    Receipt.objects.update(digest=hashlib.sha256(repr(AddThread(text="A debt")).encode()).hexdigest())
    upgrade()
    assert (perform(owner, AddThread(text="A debt"), "k"), Thread.objects.count()) == (first, 1)


@pytest.mark.parametrize(("kind", "amount"), [("heal", 2), ("xp", 1)])
def test_a_key_is_refused_for_another_sheet_action(owner, kind, amount):
    hero = make(owner)
    perform(owner, OnSheet(character=hero, action=SHEET["heal"](amount=1)), "k")
    with pytest.raises(Refusal, match="different request"):
        perform(owner, OnSheet(character=hero, action=SHEET[kind](amount=amount)), "k")


def test_a_picture_sent_twice_is_stored_once(gm):
    subject = add(gm, "Anna Forth").id
    first, second = (perform(gm, SetPortrait(subject=subject, image=picture()), "k") for _ in range(2))
    assert (first, Portrait.objects.count()) == (second, 1)


def test_a_tray_rolls_once_for_as_long_as_its_receipt_lasts(owner):
    action = RollInTray(character=make(owner), tray="one", roll=SHEET["roll"](move="umf/basic/volley"))
    first = perform(owner, action)
    assert perform(owner, action).amends == first
    Receipt.objects.update(created=timezone.now() - timedelta(days=31))
    purge_receipts()
    perform(owner, action)
    assert Entry.objects.filter(kind="roll").count() == 2


def test_a_tray_that_rolled_in_the_first_release_does_not_roll_again(owner):
    action = RollInTray(character=make(owner), tray="one", roll=SHEET["roll"](move="umf/basic/volley"))
    # That release named the entry after its tray, and kept no receipt.
    name = hashlib.sha256(f"{owner.id} one".encode()).hexdigest()[:16]
    Entry.objects.filter(pk=perform(owner, action).pk).update(id=name)
    Receipt.objects.all().delete()
    upgrade()
    assert perform(owner, action).amends_id == name
