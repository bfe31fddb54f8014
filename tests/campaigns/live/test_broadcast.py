import json
import threading

import pytest
from django.db import connection, transaction

from campaigns.live import broadcast, hub
from campaigns.live.broadcast import Event


@pytest.fixture(autouse=True)
def streams(monkeypatch):
    fresh = hub.Hub()
    monkeypatch.setattr(broadcast, "hub", fresh)
    return fresh


def listen(seat, is_gm=False, campaign="c", replay=list, stream=None, presence=False):
    stream = stream or hub.Stream(lambda: None)
    token = hub.offered_stream.set(stream)
    try:
        stream.response = broadcast.stream_response(campaign, seat, is_gm, replay, presence)
    finally:
        hub.offered_stream.reset(token)
    return stream


@pytest.mark.parametrize(("audience", "reached"), [("all", "gm ana bo"), ("gm", "gm"), ("private", "gm ana")])
def test_an_event_reaches_only_its_audience_live_or_replayed(streams, audience, reached):
    event = Event("c", "1", "x", audience, "ana")
    live = {seat: listen(seat, seat == "gm") for seat in ("gm", "ana", "bo")}
    live["another table's GM"] = listen("gm", True, campaign="other")
    streams.deliver(event)
    assert [seat for seat, stream in live.items() if stream.take()] == reached.split()
    late = {seat: listen(seat, seat == "gm", replay=lambda: [event]) for seat in ("gm", "ana", "bo")}
    assert [seat for seat, stream in late.items() if stream.response.content] == reached.split()


def test_text_cannot_forge_a_field_with_any_line_ending():
    assert Event("c", "7", "a\r\nid: 9\rb\n").encode() == b"id: 7\ndata: a\ndata: id: 9\ndata: b\ndata: \n\n"
    assert Event("c", "", "a").encode() == b"data: a\n\n"


def test_events_during_the_replay_are_neither_lost_nor_doubled(streams):
    first, second = Event("c", "1", "both ways"), Event("c", "2", "too late for the replay")

    def replay():
        streams.deliver(first)
        streams.deliver(second)
        return [first]

    stream = listen("ana", replay=replay)
    assert stream.response.content + stream.take() == first.encode() + second.encode()


def test_a_reader_far_behind_is_cut_off_with_no_gap_in_what_it_gets(streams):
    stream = listen("ana")
    events = [Event("c", str(number), "x" * 100_000) for number in range(30)]
    for event in events:
        streams.deliver(event)
    queued = stream.take()
    streams.deliver(Event("c", "30", "after the gap"))
    assert stream.closed and not stream.take()
    assert len(queued) < 1.2 * hub.MAX_BACKLOG_BYTES
    assert b"".join(map(Event.encode, events)).startswith(queued)


def test_a_dropped_seat_loses_even_a_stream_that_was_being_authorised(streams):
    open_already, other, being_authorised = listen("ana"), listen("bo"), hub.Stream(lambda: None)
    streams.drop("c", "ana")
    listen("ana", stream=being_authorised)
    assert (open_already.closed, being_authorised.closed, other.closed) == (True, True, False)
    assert broadcast.connected("c") == {"bo"}


def test_no_stream_stays_open_while_events_cannot_arrive(streams):
    before = listen("ana")
    streams.pause()
    during = listen("ana")
    streams.resume()
    assert (before.closed, during.closed, listen("ana").closed) == (True, True, False)


def test_seats_on_another_process_count_until_it_falls_silent(streams, monkeypatch):
    listen("ana")
    streams.note_seats_elsewhere("two", {"c": ["bo"], "other": ["cy"]})
    assert broadcast.connected("c") == {"ana", "bo"}
    streams.forget_the_silent()
    assert broadcast.connected("c") == {"ana", "bo"}
    monkeypatch.setattr(hub, "PRESENCE_SECONDS", 0)
    streams.forget_the_silent()
    assert broadcast.connected("c") == {"ana"}


def test_a_gm_who_asks_hears_of_each_coming_and_going_on_any_process(streams, monkeypatch):
    table, others = listen("gm", True, presence=True), [listen("gm", True), listen("ana", presence=True)]
    # It hears of itself and of Ana. The GM's second device changes nothing, coming or going.
    streams.unsubscribe(listen("gm", True))
    assert table.take() == hub.CAME_OR_WENT * 2
    streams.unsubscribe(listen("bo"))
    assert table.take() == hub.CAME_OR_WENT * 2
    for seats in (["cy"], ["cy"], ["cy", "di"]):
        streams.note_seats_elsewhere("two", {"c": seats, "other": seats})
    assert table.take() == hub.CAME_OR_WENT * 2
    monkeypatch.setattr(hub, "PRESENCE_SECONDS", 0)
    streams.forget_the_silent()
    assert table.take() == hub.CAME_OR_WENT
    assert [other.take() for other in others] == [b"", b""]


def test_a_long_message_goes_in_distinct_pieces_that_postgresql_takes():
    message = {"data": "é" * 20_000}
    pieces = broadcast.pieces(message)
    assert max(len(piece.encode()) for piece in pieces) < 8000
    assert len({*pieces, *broadcast.pieces(message)}) == 2 * len(pieces)
    assert json.loads("".join(piece.split(" ", 2)[2] for piece in pieces)) == message


@pytest.mark.sqlite
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL orders notifications itself")
@pytest.mark.django_db(transaction=True)
def test_sqlite_delivers_in_commit_order_and_nothing_rolled_back():
    stream, committed, overtaken = listen("ana"), threading.Event(), threading.Event()

    def slow_writer():
        with transaction.atomic():
            transaction.on_commit(lambda: (committed.set(), overtaken.wait(0.2)))
            broadcast.publish(Event("c", "1", "first"))
        connection.close()

    with transaction.atomic():
        broadcast.publish(Event("c", "0", "rolled back"))
        transaction.set_rollback(True)
    thread = threading.Thread(target=slow_writer)
    thread.start()
    assert committed.wait(5)
    with transaction.atomic():
        broadcast.publish(Event("c", "2", "second"))
    overtaken.set()
    thread.join()
    assert stream.take() == b"id: 1\ndata: first\n\nid: 2\ndata: second\n\n"
