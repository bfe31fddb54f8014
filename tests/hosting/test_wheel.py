"""The package as people install it, away from the checkout."""

import html
import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.hosting.tables import CSRF
from tests.support.servers import ROOT

UV = str(Path(sys.executable).with_name("uv"))


def wheel(folder):
    subprocess.run([UV, "build", "--quiet", "--wheel", "--system-certs", "--out-dir", folder, ROOT], check=True)
    return str(next(folder.glob("*.whl")))


def git_url(folder):
    """It holds what is committed, and nothing that is only in the work tree."""
    return f"git+{ROOT.as_uri()}"


@pytest.mark.slow
@pytest.mark.needs("Git")
@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_serves_the_demo_with_its_pictures_and_map(make_server, tmp_path, source):
    server = make_server(PYTHONPATH="")
    uvx = [UV, "tool", "run", "--quiet", "--system-certs", "--python", sys.executable]
    server.command = [*uvx, "--from", source(tmp_path), "umf"]
    server.start()
    where = server.run("shell", "-v0", "-c", "import rules; print(rules.__file__)")
    assert "site-packages" in where.stdout, where.stderr

    gm = requests.Session()
    gm.cookies["csrftoken"] = CSRF
    table = gm.post(f"{server.url}/demo", headers={"X-CSRFToken": CSRF})
    city = gm.get(f"{table.url}city")
    (city_map,) = re.findall(r'data-map="\w+"[^>]*data-picture="([^"]+)"', city.text)
    pictures = {city_map, *re.findall(r'"(/pictures/[^" ]+)"', table.text)}
    assert len(pictures) > 1
    for address in pictures:
        assert gm.get(server.url + html.unescape(address)).headers["Content-Type"] == "image/webp"
    files = set(re.findall(r'/static/[^"# ]+', table.text + city.text))
    assert any("leaflet" in address for address in files)
    assert {gm.get(server.url + address).status_code for address in files} == {200}
    assert server.run("backup", tmp_path / "backup.zip").returncode == 0
