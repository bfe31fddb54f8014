"""A pytest plugin that decides which tier a test is in, and which database it runs on. See docs/dev/testing.md."""

import os
from pathlib import Path

import pytest
from django.db import connection

from tests.support import programs

TESTS = Path(__file__).parents[1]
BROWSER, HOSTING = TESTS / "browser", TESTS / "hosting"
# Each worker pays for a start-up of its own, so more would gain nothing.
MAX_WORKERS = 6


def seeds(count):
    """Parameters for a seeded test. The quick tier plays the first, and the second tier the others."""
    return [0, *(pytest.param(seed, marks=pytest.mark.extended) for seed in range(1, count))]


def pytest_addoption(parser):
    parser.addoption(
        "--tier",
        choices=("quick", "rest", "all"),
        default="all",
        help="which tests to run when no path, -k or -m names any",
    )
    parser.addoption(
        "--split-databases",
        action="store_true",
        help="this is one of two runs, on SQLite and on PostgreSQL: leave out what only the other need run",
    )


def names_tests(config):
    by_path = config.args_source == pytest.Config.ArgsSource.ARGS
    return bool(by_path or config.option.keyword or config.option.markexpr != "not slow")


def tier_asked_for(config):
    return "all" if names_tests(config) else config.option.tier


def is_quick(item):
    marked = any(item.get_closest_marker(name) for name in ("extended", "needs", "postgresql", "slow"))
    return not marked and not {BROWSER, HOSTING} & set(item.path.parents)


def databases_of(item):
    if marked := {name for name in ("sqlite", "postgresql") if item.get_closest_marker(name)}:
        return marked
    if item.get_closest_marker("on_strictest"):
        return {"postgresql"}
    queries = "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db")
    queries = queries or {"db", "transactional_db"} & set(item.fixturenames)
    if item.get_closest_marker("both_databases") or (queries and BROWSER not in item.path.parents):
        return {"sqlite", "postgresql"}
    return {"sqlite"}


def pytest_ignore_collect(collection_path, config):
    # None, unlike False, leaves pytest's own rules in force.
    return (tier_asked_for(config) == "quick" and collection_path in (BROWSER, HOSTING)) or None


def pytest_collection_modifyitems(config, items):
    tier = tier_asked_for(config)

    def wanted(item):
        in_tier = tier == "all" or is_quick(item) == (tier == "quick")
        return in_tier and (not config.option.split_databases or connection.vendor in databases_of(item))

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)


def pytest_runtest_setup(item):
    needed = [name for marker in item.iter_markers("needs") for name in marker.args]
    if "chromium" in item.fixturenames:
        needed.append("Chromium")
    if item.get_closest_marker("postgresql") or "cluster" in item.fixturenames:
        needed.append("PostgreSQL")
    if advice := programs.advice(*dict.fromkeys(needed)):
        pytest.skip(advice)


@pytest.hookimpl(tryfirst=True, optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    if names_tests(config):
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Tests of browsers and servers spend much of their time waiting.
    return min(cores if config.option.tier == "quick" else cores + 1, MAX_WORKERS)
