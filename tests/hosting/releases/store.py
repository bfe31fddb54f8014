"""`python -m tests.hosting.releases.store` keeps this release's files, for later releases' tests.

Run it once for each release, and never change the folder of one that is out. Its keys open nothing but these files.
"""

import json
import lzma
import os
import sqlite3
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from tests.hosting.releases.answers import record
from tests.hosting.releases.kept import RELEASES, unpack_database
from tests.support.servers import ROOT, Server


def store(release, data):
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(
        DJANGO_SETTINGS_MODULE="umfsite.settings", UMF_DATA_DIR=str(data), UMF_SECRET_KEY="only-for-tests"
    )
    import django

    django.setup()
    from django.apps import apps
    from django.core.management import call_command
    from django.db import connection

    from exchange.api.site import api
    from rules import seeding
    from tests.hosting.releases.tables import fill
    from umfsite.backups.save import save

    call_command("migrate", verbosity=0)
    seeding.seed()
    campaigns = fill()
    if empty := [model.__name__ for model in apps.get_models() if not model._base_manager.exists()]:
        sys.exit(f"Add a row of each of these to tests/hosting/releases/tables.py: {', '.join(empty)}.")
    release.mkdir()
    (release / "campaigns.json").write_text(json.dumps(campaigns, indent=1) + "\n")
    (release / "openapi.json").write_text(json.dumps(api.get_openapi_schema(), indent=1) + "\n")
    save(release / "backup.zip")
    connection.close()
    with closing(sqlite3.connect(data / "umf.sqlite3")) as database:
        database.execute("VACUUM")
    (release / "umf.sqlite3.xz").write_bytes(lzma.compress((data / "umf.sqlite3").read_bytes()))


def main():
    release = RELEASES / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    if release.exists():
        sys.exit(f"{release.name} is stored already. Delete its folder first, if it was never released.")
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch, "asked")) as server:
        store(release, Path(scratch))
        unpack_database(release, server)
        record(server.start(), release)


if __name__ == "__main__":
    main()
