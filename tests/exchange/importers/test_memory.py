"""A small file that asks for a great deal of memory is refused."""

import sys

import openpyxl
import pytest

from campaigns.jobs.child_process import run_bounded
from exchange.importers import grids
from exchange.importers.detect import read
from rules.common.refusal import Refusal
from tests.exchange.importers.files import saved


def test_a_sparse_workbook_is_stopped_where_the_system_sets_no_limit(monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["AF1048576"] = "Name", "Ada"
    statuses = []

    def run(*arguments, **limits):
        status, output = run_bounded(*arguments, **limits | {"seconds": 600})
        statuses.append(status)
        return status, output

    monkeypatch.setattr(grids, "_ADDRESS_SPACE", 2**40)
    monkeypatch.setattr(grids, "run_bounded", run)
    with pytest.raises(Refusal, match="unpacks to more"):
        read(saved(book), "npcs")
    assert statuses == [None]


def test_a_program_that_takes_too_long_is_stopped():
    assert run_bounded([sys.executable, "-c", "import time; time.sleep(60)"], b"", seconds=0.1, memory=2**30)[0] is None


def test_json_of_very_many_lists_is_refused_unread():
    with pytest.raises(Refusal, match="500,000 lists and objects"):
        read(b'{"name": "Ada", "items": [' + b"[[[]]]," * 200_000 + b"1]}", "npcs")
