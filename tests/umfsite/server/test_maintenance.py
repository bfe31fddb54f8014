import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, connections, transaction

from campaigns.jobs import schedule
from tests.support.servers import wait_for
from umfsite.server import maintenance
from umfsite.server.relay import Relay

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def runs(monkeypatch):
    done = []
    monkeypatch.setattr(schedule, "jobs", {})
    monkeypatch.setattr(maintenance, "FIRST_RUN_SECONDS", 0)
    schedule.register("count", lambda: done.append(threading.get_ident()), timedelta(hours=1))
    yield done
    connection.close()


def test_a_job_runs_when_due_and_one_that_fails_stops_no_other(runs, caplog):
    schedule.register("broken", lambda: 1 / 0, timedelta(hours=1))
    schedule.register("often", lambda: runs.append("often"), timedelta(0))
    worker = maintenance.Maintenance(threading.Event())
    worker.run_due_jobs()
    worker.run_due_jobs()
    assert runs == [threading.get_ident(), "often", "often"]
    assert caplog.text.count("The job 'broken' failed") == 1


def test_a_committed_write_wakes_its_job_at_once_and_a_rolled_back_one_does_not(runs):
    stopping, ran = threading.Event(), threading.Semaphore(0)
    schedule.register("deliver", ran.release, timedelta(hours=1))
    threads = [maintenance.Maintenance(stopping), *([Relay(stopping)] if connection.vendor == "postgresql" else [])]
    for thread in threads:
        thread.start()
    try:
        assert ran.acquire(timeout=10)
        with transaction.atomic():
            schedule.wake("deliver")
            transaction.set_rollback(True)
        assert not ran.acquire(timeout=0.2)
        with transaction.atomic():
            schedule.wake("deliver")
        assert ran.acquire(timeout=2)
    finally:
        stopping.set()
        for thread in threads:
            thread.join()


@pytest.mark.postgresql
@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one process")
def test_one_server_runs_the_jobs_until_it_dies_and_then_another(runs):
    first, second = (maintenance.Maintenance(threading.Event()) for _ in range(2))
    with ThreadPoolExecutor(1) as elsewhere:
        elsewhere.submit(first.run_due_jobs).result()
        second.run_due_jobs()
        assert len(runs) == 1 and runs[0] != threading.get_ident()
        elsewhere.submit(connections.close_all).result()
    assert wait_for(lambda: second.run_due_jobs() or runs[1:]) == [threading.get_ident()]
