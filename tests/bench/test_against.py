"""Comparing with another commit: finding its files, and judging the times. Nothing here is timed."""

import subprocess

import pytest

from bench import against

pytestmark = pytest.mark.needs("Git")


@pytest.fixture
def clone(tmp_path):
    """Two commits, of which only the second has a benchmark, and then an edit that isn't committed."""
    root = tmp_path / "clone"
    (root / "bench").mkdir(parents=True)
    git = ["git", "-C", str(root), "-c", "user.name=UMF", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    subprocess.run([*git, "init", "-q"], check=True)
    for name in ("README.md", "bench/requests.py"):
        (root / name).write_text("committed")
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", name], check=True)
    (root / "bench/requests.py").write_text("edited")
    return root


def test_the_commit_is_unpacked_as_it_was_committed(clone, tmp_path):
    assert (against.unpack("HEAD", tmp_path, clone) / "bench/requests.py").read_text() == "committed"


@pytest.mark.parametrize(
    ("commit", "reason"),
    [("abc1234", "has no commit 'abc1234'"), ("--all", "has no commit"), ("", "has no commit"), ("HEAD~", "older")],
)
def test_a_commit_that_cannot_be_timed_is_refused_with_the_reason(clone, tmp_path, commit, reason):
    with pytest.raises(against.CannotCompare, match=reason):
        against.unpack(commit, tmp_path, clone)


def test_a_download_without_history_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    with pytest.raises(against.CannotCompare, match="not a Git clone"):
        against.unpack("HEAD", tmp_path, tmp_path)


def test_a_commit_whose_benchmark_fails_is_named(tmp_path):
    (tmp_path / "bench").mkdir()
    (tmp_path / "bench/__init__.py").write_text("raise SystemExit(1)")
    with against.side("abc1234", tmp_path, tmp_path, {}) as side, pytest.raises(against.CannotCompare, match="abc1234"):
        side.play(0)


def test_only_a_limited_case_over_the_limit_misses():
    then = {**dict.fromkeys(against.LIMITED, 4.0), "Search": 4.0}
    now = {**then, against.SHEET: 4.0, against.TAP: 4.1, "Search": 8.0, "New": 1.0}
    stalled = dict.fromkeys(now, 99.0)
    rows = {row.case: row for row in against.compare([now, stalled, now], [then] * 3)}
    assert {case: row.holds for case, row in rows.items()} == {
        against.SHEET: True,
        against.TAP: False,
        against.ROLL: True,
        against.TABLE: True,
        "Search": None,
    }
    assert rows["Search"].measured.startswith("2.00×")


@pytest.mark.parametrize(("seconds", "ratio", "holds"), [(2.6, "0.65×", True), (2.8, "0.70×", False)])
def test_a_staged_fight_is_held_to_two_thirds_of_the_table_of_a_commit_that_has_none(seconds, ratio, holds):
    then = {**dict.fromkeys(against.LIMITED, 1.0), against.TABLE: 4.0}
    *_, row = against.compare([{**then, against.FIGHT: seconds}], [then])
    assert row.case.startswith(against.FIGHT) and row.measured.startswith(ratio) and row.holds is holds


def test_a_limited_case_cannot_drop_out_of_the_comparison():
    with pytest.raises(against.CannotCompare, match=against.TAP):
        list(against.compare([dict.fromkeys(against.LIMITED, 1.0)], [{against.SHEET: 1.0}]))
