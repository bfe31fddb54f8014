"""The real `umf` command, in a process of its own on loopback."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=20):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.02)
    return value


class Server:
    """Keeps its data and its log under `folder`. Keywords are environment variables; the default is a new SQLite."""

    def __init__(self, folder, **variables):
        folder.mkdir(parents=True, exist_ok=True)
        self.data, self.log_file = folder / "data", folder / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, str(ROOT / "manage.py")]
        self.process = None
        ours = ("UMF_", "DATABASE_URL", "DJANGO_")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = {**inherited, "UMF_DATA_DIR": str(self.data), "UMF_RATE_LIMITS": "off", **variables}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def log(self):
        return self.log_file.read_text()

    def run(self, *arguments):
        """Another `umf` command with the same settings, run to its end."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=180)

    def launch(self, *options):
        command = [*self.command, "serve", "--port", str(self.port), *options]
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.log_file.parent, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def start(self, *options):
        return self.launch(*options).wait_until_up()

    def wait_until_up(self):
        try:
            wait_for(self._answers, seconds=180)
        except BaseException:
            self.kill()
            raise
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(20)

    def kill(self):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
