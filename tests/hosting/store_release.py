"""`python -m tests.hosting.store_release` stores this release's data and OpenAPI document, for later releases' tests.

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

RELEASES = Path(__file__).parents[1] / "files" / "releases"


def filled(game):
    from campaigns.models import Campaign
    from campaigns.seats import seating
    from characters.queries import party
    from exchange.models import Webhook
    from tests.guards.access.world import World
    from tests.support.cast import act, do

    world = World(game).plant()
    gm, ids = world.gm, world.ids
    do(gm, "lend_sheet", subject=ids["ally"], seat=world.owner.id)
    do(gm, "end_session", answers=[True, False, True])
    do(gm, "start_session", away=[ids["ally"]])
    if game == "umf":
        act(world.owner, ids["hero"], "level_up", score="str", moves=["umf/ghost/poltergeist"])
        do(gm, "drop_in_mission", source="umf/the-revelation")
    else:
        do(gm, "rate_foe", subject=ids["npc"], area="Combat", rating=2)
    act(world.owner, ids["hero"], "xp", amount=1)
    # Its row is kept, but no server that opens these files may call Discord.
    Webhook.objects.update(stopped=True)
    ways_in = {
        name: {kind: seating.issue(getattr(world, name), kind) for kind in ("device", "link", "key")}
        for name in ("gm", "owner", "spectator", "revoked")
    }
    do(gm, "remove_seat", seat=world.revoked.id, replace_link=False)
    gm.campaign = Campaign.objects.get(pk=gm.campaign_id)
    sheets = {one.id: {"name": one.name, **one.sheet.summary()} for one in party(gm)}
    return {"ids": ids, "ways_in": ways_in, "sheets": sheets}


def store(folder, data):
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(DJANGO_SETTINGS_MODULE="umfsite.settings", UMF_DATA_DIR=data, UMF_SECRET_KEY="only-for-tests")
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection

    from exchange.api.site import api
    from rules import seeding
    from umfsite.backups.save import save

    call_command("migrate", verbosity=0)
    seeding.seed()
    folder.mkdir(parents=True)
    (folder / "campaigns.json").write_text(json.dumps([filled("umf"), filled("kult")], indent=1) + "\n")
    (folder / "openapi.json").write_text(json.dumps(api.get_openapi_schema(), indent=1) + "\n")
    save(folder / "backup.zip")
    connection.close()
    with closing(sqlite3.connect(Path(data, "umf.sqlite3"))) as database:
        database.execute("VACUUM")
    (folder / "umf.sqlite3.xz").write_bytes(lzma.compress(Path(data, "umf.sqlite3").read_bytes()))


if __name__ == "__main__":
    version = tomllib.loads((RELEASES.parents[2] / "pyproject.toml").read_text())["project"]["version"]
    if (RELEASES / version).exists():
        sys.exit(f"{version} is stored already. Delete its folder first, if it was never released.")
    with tempfile.TemporaryDirectory() as scratch:
        store(RELEASES / version, scratch)
