import re
import subprocess
import venv

import pytest
import requests

from tests.support.servers import ROOT


@pytest.mark.slow
def test_the_installed_command_serves_outside_the_checkout(make_server, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", "--quiet", "--no-compile", ROOT], check=True)
    server = make_server(XDG_CACHE_HOME=str(tmp_path / "cache"), PYTHONPATH="")
    server.command = [tmp_path / "venv/bin/umf"]
    server.start()

    home = requests.get(server.url)
    assert home.status_code == 200
    links = re.findall(r'"(/static/[^"#]+)', home.text)
    assert {requests.get(server.url + link).status_code for link in links} == {200}
    assert server.run("backup", tmp_path / "backup.zip").returncode == 0
    where = server.run("shell", "-v0", "-c", "from rules.models import Move; import rules; print(rules.__file__)")
    assert where.stdout.startswith(str(tmp_path / "venv")), where.stderr
    seeded = server.run("shell", "-v0", "-c", "from rules.models import Move; print(Move.objects.count())")
    assert int(seeded.stdout) > 100
