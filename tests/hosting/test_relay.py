"""This process and a real server as two workers on one PostgreSQL."""

import os
import threading
from urllib.parse import urlsplit

import pytest
import requests
from django.db import connection, transaction

from campaigns.live import broadcast
from campaigns.live.broadcast import Event
from campaigns.seats import seating
from tests.support.servers import wait_for
from umfsite.server.relay import Relay


@pytest.mark.postgresql
@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs DATABASE_URL to name a PostgreSQL")
@pytest.mark.django_db(transaction=True)
def test_presence_events_and_a_dropped_seat_cross_between_processes(make_server, gm):
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{connection.settings_dict['NAME']}").geturl()
    address = f"{make_server(DATABASE_URL=url).start().url}{gm.campaign.url}stream"
    stream = requests.get(address, headers={"Authorization": f"Bearer {seating.issue(gm)}"}, stream=True, timeout=20)
    # Started after the stream, so that it has to ask who is there.
    relay = Relay(threading.Event())
    relay.start()
    try:
        assert wait_for(lambda: broadcast.connected(gm.campaign_id)) == {gm.id}
        long, twin = Event(gm.campaign_id, "1", "é" * 20_000), Event(gm.campaign_id, "", "the same twice")
        with transaction.atomic():
            broadcast.publish(Event(gm.campaign_id, "0", "rolled back"))
            transaction.set_rollback(True)
        with transaction.atomic():
            for event in (long, twin, twin):
                broadcast.publish(event)
        broadcast.drop_seat(gm.campaign_id, gm.id)
        assert stream.content == b": open\n\n" + long.encode() + twin.encode() * 2
        wait_for(lambda: not broadcast.connected(gm.campaign_id))
    finally:
        relay.stopping.set()
        relay.join()
