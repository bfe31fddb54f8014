"""Makes .venv, installs the pinned requirements if they have changed, and becomes `umf serve`.

`start.py --install FILE` installs those pins and stops. Any Python 3 can run this file, and it finds a newer one.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
CANDIDATES = [[sys.executable], *([f"python3.{minor}"] for minor in range(14, 10, -1)), ["py", "-3"], ["python"]]


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def works(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def new_enough_python() -> list[str]:
    for command in CANDIDATES:
        if works(*command, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"):
            return command
    sys.exit("umf: Python 3.11 or newer is needed, and none was found. Get it from https://www.python.org/downloads/")


def install(pins: str) -> None:
    wanted, installed = ROOT / pins, VENV / pins
    # A linked environment is someone else's to change.
    if VENV.is_symlink() or (PYTHON.exists() and installed.exists() and installed.read_bytes() == wanted.read_bytes()):
        return
    if not works(PYTHON, "-m", "pip", "--version"):
        python = new_enough_python()
        say(f"Making a private Python environment in {VENV}")
        if subprocess.call([*python, "-m", "venv", "--clear", str(VENV)]):
            sys.exit("umf: Couldn't make the environment. The lines above say why.")
    say(f"Installing the libraries in {pins}. This needs the internet, and takes a minute or two.")
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--requirement", wanted]
    # A person at a terminal sees each library arrive, and a log is spared that.
    if subprocess.call(pip if sys.stderr.isatty() else [*pip, "--quiet"], stdout=sys.stderr):
        sys.exit("umf: Couldn't install the libraries. Check the connection, and run this again.")
    shutil.copyfile(wanted, installed)


def serve(options: list[str]) -> None:
    command = [str(PYTHON), str(ROOT / "manage.py"), "serve", *options]
    if WINDOWS:
        # Windows can't replace a process, so this one waits. Ctrl-C reaches both, and is the server's to answer.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list[str]) -> None:
    if len(arguments) == 2 and arguments[0] == "--install":
        install(arguments[1])
    else:
        install("requirements.txt")
        serve(arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
