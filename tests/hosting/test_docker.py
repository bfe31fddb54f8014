"""No container runs here. These run the files' own commands and settings outside one."""

import json
import re
import subprocess
import sys
import tomllib

import pytest
import yaml

from tests.hosting.tables import Table
from tests.support.servers import ROOT

DOCKERFILE = (ROOT / "Dockerfile").read_text()
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def defaults(service):
    return {name: re.sub(r"\$\{\w+:-(.*)\}", r"\1", value) for name, value in service["environment"].items()}


@pytest.mark.postgresql
def test_the_images_command_serves_and_its_health_check_follows_the_database(make_server, cluster):
    variables = defaults(SERVICES["app"])
    name = cluster.new_database().rpartition("/")[2]
    variables["DATABASE_URL"] = variables["DATABASE_URL"].replace("/var/run/postgresql/umf", f"{cluster.folder}/{name}")
    server = make_server(**variables, PGPORT=str(cluster.port))
    here = DOCKERFILE.replace("8000", str(server.port)).replace("0.0.0.0", "127.0.0.1")
    (python, *health_check), (umf, serve, *options) = map(json.loads, re.findall(r"CMD (\[.*\])", here))
    assert (python, umf, serve) == ("python", "umf", "serve")

    def is_healthy():
        return subprocess.run([sys.executable, *health_check], capture_output=True).returncode == 0

    assert Table(server.start(*options).url).write("It works").ok
    assert is_healthy()
    cluster.stop()
    try:
        assert not is_healthy()
    finally:
        cluster.start()


def test_the_build_is_given_all_that_the_wheel_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], *project["project"]["license-files"]}
    needed |= {project["project"].get("readme", "pyproject.toml"), "requirements.txt"}
    assert needed <= set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))


def test_the_database_with_no_password_has_no_network_and_only_caddy_is_trusted():
    assert SERVICES["db"]["network_mode"] == "none"
    caddy = SERVICES["caddy"]["networks"]["default"]["ipv4_address"]
    assert defaults(SERVICES["app"])["UMF_TRUSTED_PROXIES"] == caddy
