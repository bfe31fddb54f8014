"""No test falls between the tiers or the databases. A small made-up suite is sorted here."""

from types import SimpleNamespace

import pytest

from tests.support import programs, tiers

SUITE = """
from pytest import mark
def test_plain(): ...
def test_queries(db): ...
@mark.sqlite
def test_typeset(db): ...
@mark.extended
def test_sweep(db): ...
@mark.needs("Caddy")
def test_proxy(): ...
@mark.postgresql
def test_relay(db): ...
@mark.slow
def test_full_size(db): ...
"""
IN_BROWSER = """
from pytest import mark
def test_page(db): ...
@mark.both_databases
def test_live(db): ...
"""
QUICK = {"plain", "queries", "typeset"}
REST = {"sweep", "proxy", "relay", "page", "live", "server"}


@pytest.fixture
def run(pytester, pytestconfig, monkeypatch):
    """run(*arguments, on=DATABASE): the names of the tests that passed."""
    pytester.makeini("[pytest]\nmarkers =\n  " + "\n  ".join(pytestconfig.getini("markers")))
    pytester.makeconftest("import pytest\n@pytest.fixture\ndef db(): ...")
    files = {"test_app": SUITE, "browser/test_pages": IN_BROWSER, "hosting/test_servers": "def test_server(): ..."}
    pytester.makepyfile(**files)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setattr(tiers, "BROWSER", pytester.path / "browser")
    monkeypatch.setattr(tiers, "HOSTING", pytester.path / "hosting")
    monkeypatch.setattr(programs, "PROGRAMS", {"Caddy": (lambda: True, "caddy"), "PostgreSQL": (lambda: True, "pg")})

    def passed(*arguments, on="sqlite"):
        monkeypatch.setattr(tiers, "connection", SimpleNamespace(vendor=on))
        reports, _, _ = pytester.inline_run("-m", "not slow", *arguments, plugins=[tiers]).listoutcomes()
        return {report.nodeid.rpartition("::test_")[2] for report in reports}

    return passed


def test_each_test_is_in_one_tier(run):
    assert (run("--tier=quick"), run("--tier=rest"), run()) == (QUICK, REST, QUICK | REST)


def test_postgresql_repeats_only_what_can_differ(run):
    assert run("--split-databases") == (QUICK | REST) - {"relay"}
    assert run("--split-databases", on="postgresql") == {"queries", "sweep", "relay", "live"}


@pytest.mark.parametrize(
    ("named", "ran"),
    [
        (["browser"], {"page", "live"}),
        (["-k", "sweep or server"], {"sweep", "server"}),
        (["-m", "slow"], {"full_size"}),
    ],
)
def test_what_is_named_runs_whatever_its_tier(run, named, ran):
    assert run("--tier=quick", *named) == ran


def test_a_missing_program_skips_its_tests_and_says_what_to_install(run, capsys):
    programs.PROGRAMS["Caddy"] = (lambda: None, "caddy")
    assert run("--tier=rest", "-rs") == REST - {"proxy"}
    assert "apt install caddy" in capsys.readouterr().out
