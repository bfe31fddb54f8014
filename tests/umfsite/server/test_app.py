import subprocess
import sys

from tests.support.servers import ROOT


def test_a_new_worker_can_import_the_application_before_django_is_set_up():
    command = [sys.executable, "-c", "import umfsite.server.app"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
