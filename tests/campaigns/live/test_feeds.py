"""A page's stream carries what the page would have asked for, and says only "ask" when it can't."""

import threading

import pytest
from django.db import OperationalError, transaction

from campaigns.changes.announcing import event_for
from campaigns.live import broadcast, feeds, hub
from campaigns.models import Credential
from campaigns.web.address import url
from tests.campaigns.live.test_pages import open_page
from tests.support.cast import act, do, hero_north
from tests.support.servers import wait_for
from tests.support.streams import updates_in


@pytest.fixture(autouse=True)
def streams(monkeypatch):
    monkeypatch.setattr(broadcast, "hub", hub.Hub())
    return broadcast.hub


@pytest.fixture
def follow(streams, monkeypatch, django_capture_on_commit_callbacks):
    """follow(client, seat, path) gives a function that makes a change, and returns what the stream then carries."""
    # Another thread would have another connection, which can't see this test's rows.
    monkeypatch.setattr(hub.Workers, "add", lambda self, campaign, jobs: [job() for job in jobs])
    # Nor does PostgreSQL notify anyone of a transaction that never commits.
    monkeypatch.setattr(broadcast, "_send", lambda message: transaction.on_commit(lambda: broadcast.receive(message)))

    def open_stream(client, seat, path):
        stream, cursor = hub.Stream(lambda: None), open_page(client, path)["UMF-Cursor"]
        offered = hub.offered_stream.set(stream)
        client.get(f"{seat.campaign.url}stream", {"seat": seat.id, "page": path, "after": cursor})
        hub.offered_stream.reset(offered)

        def after(change, *arguments, **fields):
            with django_capture_on_commit_callbacks(execute=True):
                after.entry = change(*arguments, **fields)
            return stream.take()

        return after

    return open_stream


@pytest.fixture
def hero(owner):
    return hero_north(owner)


def notice(entry):
    return event_for(entry).notice()


def test_updates_follow_on_from_each_other_and_equal_a_poll(follow, gm, gm_client, owner, hero):
    headers, after = open_page(gm_client, gm.campaign.url), follow(gm_client, gm, gm.campaign.url)
    for amount in (-1, -2):
        (update,) = updates_in(after(act, owner, hero, "heal", amount=amount))
        polled = gm_client.get(f"{gm.campaign.url}refresh", headers=headers)
        assert (update["after"], update["html"]) == (headers["UMF-Cursor"], polled.text)
        assert update["headers"]["UMF-Entries"] == polled["UMF-Entries"] == after.entry.id and hero in polled.text
        headers["UMF-Cursor"] = after.entry.id


def test_a_seats_own_change_is_not_drawn_twice_and_a_secret_sends_nothing(follow, gm, owner, owner_client, hero):
    after = follow(owner_client, owner, f"/ch/{hero}/")
    assert after(act, owner, hero, "heal", amount=-1) == notice(own := after.entry)
    assert after(do, gm, "add_thread", text="The butler", secret=True) == b""
    (update,) = updates_in(after(act, gm, hero, "heal", amount=-1))
    assert update["after"] == own.id and "butler" not in update["html"]


def test_only_a_plain_addition_says_what_is_unread(follow, gm, owner, hero, teammate, teammate_client):
    after = follow(teammate_client, teammate, f"{gm.campaign.url}log")
    (update,) = updates_in(after(act, owner, hero, "heal", amount=-1))
    assert update["headers"]["UMF-Unread"] == after.entry.id
    (undone,) = updates_in(after(do, gm, "undo", entry=after.entry.id))
    letter = do(gm, "write_handout", title="A note", text="Run").data["thing"]
    (found,) = updates_in(after(do, gm, "reveal", id=letter, to="all"))
    assert "UMF-Unread" not in {**undone["headers"], **found["headers"]}


def test_nothing_is_drawn_for_a_revoked_device_though_its_stream_is_still_open(follow, gm, owner, owner_client):
    after = follow(owner_client, owner, f"{gm.campaign.url}log")
    Credential.objects.filter(seat=owner).delete()
    assert after(do, gm, "add_thread", text="They have gone") == notice(after.entry)


def test_a_page_whose_subject_is_deleted_is_told_to_ask(follow, gm, owner, owner_client):
    person = do(gm, "add_person", name="Sam Vance", revealed=True)
    after = follow(owner_client, owner, url("person", person.subject_id))
    sent = after(do, gm, "delete_person", subject=person.subject_id)
    assert b"data: changed" in sent and not updates_in(sent)


def test_a_fault_of_the_database_leaves_the_page_to_ask(follow, gm, owner, owner_client, monkeypatch):
    def fail(*_):
        raise OperationalError

    after, closed = follow(owner_client, owner, f"{gm.campaign.url}log"), []
    monkeypatch.setattr(feeds, "update_since", fail)
    monkeypatch.setattr(feeds, "close_old_connections", lambda: closed.append(True))
    assert after(do, gm, "add_thread", text="A key") == notice(after.entry) and closed


def test_a_stream_opens_with_what_its_page_missed_if_it_names_a_page_and_a_seat_that_it_has(gm, owner, owner_client):
    path = f"{gm.campaign.url}log"
    asked = {"seat": owner.id, "page": path, "after": open_page(owner_client, path)["UMF-Cursor"]}
    missed = [do(gm, "add_thread", text=text) for text in ("A key", "A lock")]

    def opening(**instead):
        return owner_client.get(f"{gm.campaign.url}stream", {**asked, **instead})

    (update,) = updates_in(opening().content)
    assert update["headers"]["UMF-Entries"].split() == [entry.id for entry in missed]
    assert opening(page="").content == opening(page="/ch/\x00/").content == event_for(missed[1]).encode()
    assert opening(seat=gm.id).status_code == 401


def test_an_update_names_the_cursor_that_it_was_drawn_from_though_another_overtook_it(
    follow, gm, owner, owner_client, monkeypatch
):
    path, draw = f"{gm.campaign.url}log", feeds.update_since
    cursor, after = open_page(owner_client, path)["UMF-Cursor"], follow(owner_client, owner, path)

    def overtaken(*arguments):
        monkeypatch.setattr(feeds, "update_since", draw)
        arguments[0].feed(hub.Event(gm.campaign_id, "another", ""))
        return draw(*arguments)

    monkeypatch.setattr(feeds, "update_since", overtaken)
    (update,) = updates_in(after(do, gm, "add_thread", text="A key"))
    assert update["after"] == cursor


def test_a_long_update_is_left_for_the_page_to_fetch_compressed(follow, gm, owner, owner_client):
    note = do(gm, "add_note", title="The ledger", shared=True).data["note"]
    after = follow(owner_client, owner, url("note", gm.campaign_id, note))
    assert updates_in(after(do, gm, "edit_note", note=note, text="A short line."))
    assert after(do, gm, "edit_note", note=note, text="*Long* line. " * 3800) == notice(after.entry)


def page_stream(streams, campaign, draw):
    stream = hub.Stream(lambda: None)
    stream.draw = draw
    streams.subscribe(stream, campaign, "ana", False)
    return stream


def test_a_slow_page_holds_up_no_other_table_and_draws_a_burst_once(streams):
    began, go_on, drawn = threading.Event(), threading.Event(), []

    def slowly(event):
        began.set()
        assert go_on.wait(20)
        drawn.append(event.cursor)
        return b"drawn"

    slow, quick = page_stream(streams, "slow", slowly), page_stream(streams, "quick", lambda event: b"drawn")
    for cursor in "12345":
        streams.deliver(hub.Event("slow", cursor, ""))
        assert began.wait(20)
    streams.deliver(hub.Event("quick", "1", ""))
    assert wait_for(quick.take) == b"drawn" and slow.owed() == b"id: 5\ndata: changed\n\n"
    go_on.set()
    wait_for(lambda: not slow.owed())
    assert drawn == ["1", "5"]


def test_a_reader_who_has_stalled_and_a_page_that_fails_get_notices(streams, caplog):
    stalled, failing = page_stream(streams, "c", lambda event: b"drawn"), page_stream(streams, "c", lambda event: 1 / 0)
    stalled.put("", backlog := bytes(hub.MAX_DRAWN_BYTES + 1))
    streams.deliver(event := hub.Event("c", "1", ""))
    wait_for(lambda: "ZeroDivisionError" in caplog.text and not stalled.owed())
    assert (stalled.take(), failing.take()) == (backlog + event.notice(), event.notice())
