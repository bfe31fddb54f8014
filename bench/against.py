"""This checkout against another commit. They take turns, so that whatever else the machine does slows both alike."""

import json
import os
import statistics
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.report import Row

ROOT = Path(__file__).resolve().parents[1]
LIMIT = 1
# Against a commit from before there were fights, whose table is to take half as long again.
FIGHT_LIMIT = 0.67
WARM_UP = 5
# The cases that must keep within the limit. Commits are matched by these words, so they never change.
SHEET, TABLE = "Whole sheet, straight after an edit", "GM's table, straight after a change"
TAP, ROLL = "An HP tap, with its fragments", "A roll, with its fragments"
FIGHT = "GM's table, with a staged fight"
LIMITED = (SHEET, TAP, ROLL, TABLE)

# Seconds, by case.
Round = dict[str, float]


class CannotCompare(Exception):
    pass


def unpack(commit: str, folder: Path, repository: Path = ROOT) -> Path:
    """The commit's files, in a new folder under `folder`."""
    archive, tree = folder / "commit.zip", folder / "commit"
    if _git(repository, "rev-parse", "--git-dir").returncode:
        raise CannotCompare(f"{repository} is not a Git clone, so it has no commit to compare with.")
    found = _git(repository, "rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}")
    if found.returncode:
        raise CannotCompare(f"This clone has no commit {commit!r}. If it is shallow, run `git fetch --unshallow`.")
    if (packed := _git(repository, "archive", f"--output={archive}", found.stdout.strip())).returncode:
        raise CannotCompare(f"Git couldn't read the files of {commit}: {packed.stderr.strip()}")
    with zipfile.ZipFile(archive) as files:
        if "bench/requests.py" not in files.namelist():
            raise CannotCompare(f"{commit} is older than the benchmark, so it can't be timed.")
        files.extractall(tree)
    return tree


def _git(repository: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(["git", *arguments], cwd=repository, capture_output=True, text=True)
    except FileNotFoundError:
        raise CannotCompare("Comparing with a commit needs Git, which is not installed.") from None


class Side:
    """One tree's server and client, in processes of their own."""

    def __init__(self, name: str, process: subprocess.Popen[str]) -> None:
        self.name, self.process = name, process
        self.rounds: list[Round] = []

    def play(self, number: int) -> None:
        assert self.process.stdin and self.process.stdout
        try:
            os.write(self.process.stdin.fileno(), b"%d\n" % number)
            self.rounds.append(json.loads(self.process.stdout.readline()))
        except (BrokenPipeError, json.JSONDecodeError):
            raise CannotCompare(
                f"The benchmark of {self.name} stopped with the error above. It ran on the packages installed now."
            ) from None


@contextmanager
def side(name: str, tree: Path, folder: Path, variables: dict[str, str]) -> Iterator[Side]:
    # Without -P the script's folder would be on the path, and bench/requests.py would hide the library of that name.
    command = [sys.executable, "-P", str(ROOT / "bench" / "rounds.py"), str(folder), json.dumps(variables)]
    environment = {**os.environ, "PYTHONPATH": str(tree)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=tree, env=environment, stdin=pipe, stdout=pipe, text=True) as process:
        yield Side(name, process)


def measure(ours: Side, theirs: Side, samples: int) -> list[Row]:
    for number in range(WARM_UP + samples):
        # Neither always goes first.
        for one in (ours, theirs) if number % 2 else (theirs, ours):
            one.play(number)
    return list(compare(ours.rounds[WARM_UP:], theirs.rounds[WARM_UP:]))


def compare(ours: list[Round], theirs: list[Round]) -> Iterator[Row]:
    """The limited cases, and then the others that both commits have."""
    shared = [case for case in ours[0] if case in theirs[0]]
    if lacking := [case for case in LIMITED if case not in shared]:
        raise CannotCompare(f"Only one of the commits times this case: {lacking[0]}.")
    for case in dict.fromkeys((*LIMITED, *shared)):
        now, then = (statistics.median(one[case] for one in rounds) for rounds in (ours, theirs))
        measured = _ratio(now, then)
        yield Row(case, measured, f"≤ {LIMIT}×", now <= LIMIT * then) if case in LIMITED else Row(case, measured)
    if FIGHT in ours[0] and FIGHT not in shared:
        now, then = statistics.median(one[FIGHT] for one in ours), statistics.median(one[TABLE] for one in theirs)
        holds = now <= FIGHT_LIMIT * then
        yield Row(f"{FIGHT}, against the table without one", _ratio(now, then), f"≤ {FIGHT_LIMIT}×", holds)


def _ratio(now: float, then: float) -> str:
    return f"{now / then:.2f}× ({now * 1000:.2f} ms against {then * 1000:.2f} ms)"
