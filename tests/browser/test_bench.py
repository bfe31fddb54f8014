"""The benchmark still fits the product, and notices when a reply is wrong. Nothing here is timed."""

import subprocess
import sys
import time

import pytest
from django.db import transaction

from bench import against, data, requests, tables
from bench.cases import neighbours, pages
from bench.client import Line, Tab, WrongReply
from campaigns.changes.locking import lock
from tests.support.servers import ROOT


def test_a_round_makes_every_request_that_the_table_reports(server):
    evening = requests.Evening(Line(server.port), data.usual.__wrapped__(1))
    assert {case for case, _ in evening.round(0)} == {requests.FLOOR, *requests.TARGETS} >= set(against.LIMITED)
    with pytest.raises(WrongReply, match="doesn't show"):
        evening.own.load().showing("Not on this sheet")
    with pytest.raises(WrongReply, match="answered 404"):
        Tab(evening.line, evening.own.seat, "/ch/nobody/").load()


def test_each_page_of_play_shows_what_it_is_timed_for(server):
    visits = pages.visits(Line(server.port), pages.USUAL)
    assert len({reply.body for _, reply in pages.play(visits, 0)}) == 13


def test_a_job_that_holds_a_neighbour_up_is_noticed(server):
    neighbour = neighbours.Neighbour(server)

    def hold_the_lock():
        began = time.perf_counter()
        with transaction.atomic():
            lock(neighbour.tab.seat.campaign_id)
            time.sleep(40 * neighbour.idle + 0.1)
        return began, time.perf_counter()

    row = neighbour.during("a long lock", hold_the_lock)
    assert row.holds is False and row.measured.endswith("; 0 failed")


@pytest.mark.slow
def test_the_cases_for_pictures_and_backups_run_at_a_small_size():
    command = [sys.executable, "-m", "bench", "pictures", "backups", "--size", "0.02"]
    table = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert table.count("| holds |") == 12


def test_the_crowd_counts_an_update_that_never_comes(server, monkeypatch):
    monkeypatch.setattr(tables, "PATIENCE", 2)
    with tables.Crowd(server.port, 6) as crowd:
        crowd.grow(1)
        deaf = crowd.tables[0][-1]
        crowd.selector.unregister(deaf.stream)
        with deaf.stream:
            crowd.play(0.5, rate=10)
            turns = len(crowd.turns)
            _, missed = crowd.finish()
        assert not deaf.shown
        assert missed >= turns > 0
        assert crowd.tables[0][4].shown
