from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Literal

import pytest
from django.db import connection
from django.http import JsonResponse, QueryDict
from django.utils import timezone

from campaigns.changes.perform import Action, perform
from campaigns.models import Campaign, Entry, Receipt, Seat, Subject, Thread
from campaigns.threads.actions import AddThread, DeleteThread, EditThread, RestoreThread, UseThread, UseUpThread
from campaigns.web.forms import parse
from exchange.api.calls import reply_once
from rules.common.inputs import Input, Line
from rules.common.refusal import Refusal
from rules.common.revising import Conflict
from tests.support.factories import SubjectFactory


def status_of(seat, action, idempotency_key=""):
    with pytest.raises(Refusal) as refusal:
        perform(seat, action, idempotency_key)
    return refusal.value.status


class Tally(Action):
    def apply(self, change):
        change.campaign.settings["n"] = change.campaign.settings.get("n", 0) + 1
        change.save(change.campaign)
        change.log("One more.")


def test_a_key_counts_once_for_a_seat_for_thirty_days(owner, teammate):
    first = perform(owner, AddThread(text="A debt"), "k")
    assert perform(owner, AddThread(text="A debt"), "k") == first
    assert status_of(owner, AddThread(text="Another"), "k") == 409
    perform(teammate, AddThread(text="A debt"), "k")
    assert Thread.objects.count() == 2
    Receipt.objects.update(created=timezone.now() - timedelta(days=31))
    assert perform(owner, AddThread(text="A debt"), "k") != first


def test_a_repeated_call_gets_the_first_reply(owner):
    def respond():
        return JsonResponse({"id": perform(owner, AddThread(text="A debt")).id}, status=201)

    first, second = (reply_once(owner, "k", b"body", respond) for _ in range(2))
    assert (second.status_code, second.content, Thread.objects.count()) == (201, first.content, 1)


def test_writers_at_once_lose_nothing_and_a_shared_key_counts_once(transactional_db, owner):
    def write(number):
        seat = Seat.objects.get(pk=owner.id)
        for key in ("shared", *(f"{number}-{n}" for n in range(5))):
            perform(seat, Tally(), key)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    assert Campaign.objects.get().settings == {"n": 21}


def test_spectators_and_seats_removed_meanwhile_never_write(owner, spectator):
    Seat.objects.filter(pk=owner.id).update(removed=True)
    assert [status_of(seat, Tally()) for seat in (spectator, owner)] == [403, 401]


def test_an_action_that_logs_nothing_changes_nothing(gm):
    class Silent(Action):
        def apply(self, change):
            change.create(Thread(text="Unlogged"))

    with pytest.raises(RuntimeError):
        perform(gm, Silent())
    assert not Thread.objects.exists()


def test_an_anonymous_action_leaves_no_trace_of_its_seat(owner):
    class Unsigned(Tally):
        anonymous = True

    perform(owner, Unsigned(), "k")
    assert list(Entry.objects.values_list("seat", "actor")) == [(None, "")]
    assert not Receipt.objects.exists()


def test_a_players_secret_thread_reaches_only_them_and_the_gm(gm, owner, teammate, spectator):
    perform(owner, AddThread(text="I did it", secret=True))
    for model in (Thread, Entry):
        assert [model.objects.visible_to(seat).count() for seat in (gm, owner, teammate, spectator)] == [1, 1, 0, 0]
    assert status_of(teammate, DeleteThread(thread=Thread.objects.get().id)) == 404


def test_a_thread_about_a_hidden_subject_is_hidden_until_the_reveal(gm, owner, campaign):
    mole = SubjectFactory(campaign=campaign, name="The mole")
    assert status_of(owner, AddThread(text="A guess", about=mole.id)) == 404
    perform(gm, AddThread(text="The mole listens", about=mole.id))
    assert [model.objects.visible_to(owner).count() for model in (Subject, Thread, Entry)] == [0, 0, 0]
    Subject.objects.update(revealed=True)
    assert Thread.objects.visible_to(owner).count() == 1


def test_a_thread_is_used_used_up_and_restored_by_the_gm(gm, owner, teammate):
    Campaign.objects.update(session=3)
    used, waiting = (perform(owner, AddThread(text=text)).data["thread"] for text in ("Used", "Waiting"))
    assert status_of(owner, UseThread(thread=used)) == status_of(teammate, DeleteThread(thread=used)) == 403
    perform(gm, UseThread(thread=used))
    order = Thread.objects.order_by(*Thread.LONGEST_UNUSED).values_list("id", "used_session")
    assert list(order) == [(waiting, None), (used, 3)]
    perform(gm, UseUpThread(thread=used))
    assert Thread.objects.get(pk=used).used_up == 3
    perform(gm, RestoreThread(thread=used))
    assert Thread.objects.get(pk=used).used_up is None


def test_a_stale_save_is_refused_with_the_other_text(gm, owner):
    perform(owner, AddThread(text="A debt"))
    thread = Thread.objects.get()
    perform(gm, EditThread(thread=thread.id, text="A blood debt", was={"text": thread.text}))
    with pytest.raises(Conflict) as stale:
        perform(owner, EditThread(thread=thread.id, text="A small debt", was={"text": thread.text}))
    assert stale.value.theirs == Thread.objects.get().text == "A blood debt"


class Pick(Input):
    id: str


class Sample(Input):
    faces: list[int] | None = None
    choices: dict[str, str | list[str]] = {}
    pick: Pick | None = None
    advantage: Literal[1, -1] | None = None
    bonus: int = 0
    look: Line | None = None
    shown: bool = True
    details: dict[str, Line] = {}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("faces=3&faces=4&faces=", {"faces": [3, 4]}),
        ("faces.0=3&faces.1=4", {"faces": [3, 4]}),
        ("choices.a=x&choices.b=y&choices.b=z&choices.c=", {"choices": {"a": "x", "b": ["y", "z"]}}),
        ("pick.id=x", {"pick": {"id": "x"}}),
        ("advantage=-1&bonus=&other=1", {"advantage": -1}),
        ("details.eyes=", {"details": {"eyes": ""}}),
        ("look=", {"look": ""}),
        ("shown=false", {"shown": False}),
        ("shown=false&shown=on", {"shown": True}),
    ],
)
def test_form_data_becomes_typed_input(query, expected):
    assert parse(Sample, QueryDict(query)).model_dump(exclude_unset=True) == expected


def test_bad_form_data_names_its_field():
    with pytest.raises(Refusal, match="whole number") as refusal:
        parse(Sample, QueryDict("bonus=two"))
    assert (refusal.value.status, refusal.value.field) == (422, "bonus")
