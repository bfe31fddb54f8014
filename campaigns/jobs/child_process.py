"""Running a program that may ask for any amount of memory. Windows and macOS can't limit that, so it is watched."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil

_LOOK_EVERY = 0.005


def run_bounded(
    command: list[str], given: bytes, *, seconds: float, memory: int, folder: Path | None = None
) -> tuple[int | None, bytes]:
    """The program's exit status and output. The status is None if it was stopped for passing a limit."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    deadline = time.monotonic() + seconds
    with psutil.Popen(command, cwd=folder, **pipes) as child, ThreadPoolExecutor(1) as thread:
        talk = thread.submit(child.communicate, given)
        while not wait([talk], _LOOK_EVERY).done:
            with suppress(psutil.Error):
                # In a virtual environment on Windows, the interpreter is a launcher's child.
                family = [child, *child.children()] if psutil.WINDOWS else [child]
                if time.monotonic() > deadline or sum(one.memory_info().rss for one in family) > memory:
                    for one in reversed(family):
                        one.kill()
                    return None, b""
        return child.returncode, talk.result()[0]
